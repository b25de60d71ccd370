#pragma once

#include <QString>
#include <QVariant>

#include <span>
#include <stdexcept>

namespace pragmascope {

/// The file is no database, is not ours, or has pages that make no sense.
class DamagedDatabase : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One connection through Qt Sql, to be used only on the thread that made it. Whatever fails throws std::runtime_error
/// with SQLite's message.
class Database {
public:
    /// The statements that take the schema from one version to the next.
    using Migration = std::vector<const char*>;

    explicit Database(const QString& file);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    /// Rolls back a transaction that is still open.
    ~Database();

    /// Brings the schema up to version `migrations.size()`, all the way or not at all. A later version is refused, and
    /// nothing is written to it.
    void migrate(std::span<const Migration> migrations);

    std::vector<QVariantList> run(const QString& sql, const QVariantList& parameters = {});
    /// Returns the first column of the first row, or 0 if there is no row.
    qint64 number(const QString& sql, const QVariantList& parameters = {});

private:
    qint64 checkedVersion(std::size_t newest);

    QString name_;
};

} // namespace pragmascope
