#include "core/history/database.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>

#include <atomic>
#include <utility>

namespace pragmascope {
namespace {

constexpr int applicationId = 0x50726773; // "Prgs"
constexpr int sqliteCorrupt = 11;
constexpr int sqliteNotADatabase = 26;

[[noreturn]] void fail(const QSqlError& error) {
    const int primaryCode = error.nativeErrorCode().toInt() & 0xff;
    const std::string message = (error.databaseText().isEmpty() ? error.text() : error.databaseText()).toStdString();
    if (primaryCode == sqliteCorrupt || primaryCode == sqliteNotADatabase) {
        throw DamagedDatabase(message);
    }
    throw std::runtime_error(message);
}

QString unusedName() {
    static std::atomic<int> connections = 0;
    return "history " + QString::number(++connections);
}

} // namespace

Database::Database(const QString& file) : name_(unusedName()) {
    QSqlError error;
    {
        QSqlDatabase connection = QSqlDatabase::addDatabase("QSQLITE", name_);
        connection.setDatabaseName(file);
        connection.setConnectOptions("QSQLITE_BUSY_TIMEOUT=5000");
        if (connection.open()) {
            return;
        }
        error = connection.lastError();
    }
    QSqlDatabase::removeDatabase(name_);
    fail(error);
}

Database::~Database() {
    QSqlDatabase::removeDatabase(name_);
}

void Database::migrate(std::span<const Migration> migrations) {
    if (checkedVersion(migrations.size()) == std::ssize(migrations)) {
        return;
    }
    run("BEGIN IMMEDIATE");
    // Another copy of the program may have got there first.
    for (const Migration& migration : migrations.subspan(checkedVersion(migrations.size()))) {
        for (const char* statement : migration) {
            run(statement);
        }
    }
    run(QString("PRAGMA application_id = %1").arg(applicationId));
    run(QString("PRAGMA user_version = %1").arg(migrations.size()));
    run("COMMIT");
}

qint64 Database::checkedVersion(std::size_t newest) {
    // One statement reads all three, so that they are of one moment.
    const QVariantList state = run("SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
                                   "FROM pragma_user_version, pragma_application_id")
                                   .at(0);
    const qint64 version = state[0].toLongLong();
    if (std::cmp_greater(version, newest)) {
        throw std::runtime_error(QString("it has version %1, from a newer Pragmascope, and was left untouched. This "
                                         "one knows version %2")
                                     .arg(version)
                                     .arg(newest)
                                     .toStdString());
    }
    const bool blank = version == 0 && state[2].toInt() == 0;
    if (!blank && (version < 1 || state[1].toInt() != applicationId)) {
        throw DamagedDatabase("it is some other database");
    }
    return version;
}

std::vector<QVariantList> Database::run(const QString& sql, const QVariantList& parameters) {
    QSqlQuery query(QSqlDatabase::database(name_));
    query.setForwardOnly(true);
    if (!query.prepare(sql)) {
        fail(query.lastError());
    }
    for (const QVariant& parameter : parameters) {
        query.addBindValue(parameter);
    }
    if (!query.exec()) {
        fail(query.lastError());
    }
    std::vector<QVariantList> rows;
    const int columns = query.record().count();
    while (query.next()) {
        QVariantList& row = rows.emplace_back();
        for (int column = 0; column < columns; ++column) {
            row.push_back(query.value(column));
        }
    }
    if (query.lastError().isValid()) {
        fail(query.lastError());
    }
    return rows;
}

qint64 Database::number(const QString& sql, const QVariantList& parameters) {
    const std::vector<QVariantList> rows = run(sql, parameters);
    return rows.empty() ? 0 : rows.front().at(0).toLongLong();
}

} // namespace pragmascope
