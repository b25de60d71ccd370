#pragma once

#include <QByteArray>
#include <QString>

namespace pragmascope {

/// Replaces the file whole or not at all, on any thread. Throws std::runtime_error that names the file and the cause.
void writeOutputFile(const QString& path, const QByteArray& content);

/// Throws InputError if `writeOutputFile` is bound to fail, so that a typo is caught before a long run. Leaves the
/// file as it is.
void requireWritable(const QString& path);

} // namespace pragmascope
