#include "core/user_files/output_file.h"

#include "core/support/errors.h"

#include <QFileInfo>
#include <QSaveFile>

namespace pragmascope {
namespace {

std::string failureOf(const QString& path, const QFileDevice& file) {
    return QString("cannot write %1: %2").arg(path, file.errorString()).toStdString();
}

// A pipe or a device, such as /dev/stdout, cannot be replaced by renaming.
bool isStream(const QString& path) {
    const QFileInfo info(path);
    return info.exists() && !info.isFile() && !info.isDir();
}

} // namespace

void writeOutputFile(const QString& path, const QByteArray& content) {
    if (isStream(path)) {
        QFile stream(path);
        if (!stream.open(QIODevice::WriteOnly) || stream.write(content) != content.size() || !stream.flush()) {
            throw std::runtime_error(failureOf(path, stream));
        }
        return;
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush() || !file.commit()) {
        throw std::runtime_error(failureOf(path, file));
    }
}

void requireWritable(const QString& path) {
    if (QSaveFile file(path); !isStream(path) && !file.open(QIODevice::WriteOnly)) {
        throw InputError(failureOf(path, file));
    }
}

} // namespace pragmascope
