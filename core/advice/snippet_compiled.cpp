// Go, SQLx and Qt.

#include "core/advice/snippet_parts.h"
#include "core/support/spelling.h"

#include <cctype>

namespace pragmascope::snippet {
namespace {

/// go-sqlite3 has no parameter for these, and db.Exec would reach only one connection of the pool.
bool needsGoHook(const Setting& setting) {
    return setting.name == "mmap_size" || setting.name == "wal_autocheckpoint";
}

std::string goHookOf(const Prescription& prescription) {
    std::string statements;
    for (const Setting& setting : settingsOf(prescription)) {
        if (needsGoHook(setting)) {
            statements += fmt::format("{}PRAGMA {} = {}", statements.empty() ? "" : "; ", setting.name, setting.value);
        }
    }
    return statements;
}

std::string goSourceOf(const Prescription& prescription) {
    std::string query;
    const auto add = [&](std::string_view name, const auto& value) {
        query += fmt::format("{}_{}={}", query.empty() ? '?' : '&', name, value);
    };
    if (prescription.busyTimeout) {
        add("busy_timeout", prescription.busyTimeout->count());
    }
    for (const Setting& setting : settingsOf(prescription)) {
        if (!needsGoHook(setting)) {
            add(setting.name, setting.value);
        }
    }
    if (prescription.beginImmediate) {
        add("txlock", "immediate");
    }
    return "file:app.db" + query;
}

void goImports(Text& text, const Prescription& prescription, bool namesDriver) {
    text.line("import (\n\t\"database/sql\"");
    if (prescription.checkpointer) {
        text.line("\t\"log\"\n\t\"time\"");
    }
    text.line("\n\t{}\"github.com/mattn/go-sqlite3\"\n)", namesDriver ? "" : "_ ");
}

void goCheckpointer(Text& text, const Prescription& prescription) {
    // With the mode: a connection that only checkpoints never notices that the file has changed to WAL.
    const Prescription own{.journalMode = prescription.journalMode,
                           .synchronous = prescription.synchronous,
                           .busyTimeout = prescription.checkpointer->busyTimeout};
    text.gap();
    text.line(
        R"go(// One for the application, on a connection of its own. Start it as a goroutine once the database is open.
func checkpointForever() {{
	db, err := sql.Open("sqlite3", "{}")
	if err != nil {{
		log.Fatal(err)
	}}
	for range time.Tick({} * time.Millisecond) {{
		if _, err := db.Exec("PRAGMA wal_checkpoint(TRUNCATE)"); err != nil {{
			log.Print(err)
		}}
	}}
}})go",
        goSourceOf(own), prescription.checkpointer->interval.count());
}

std::string sqlxCallOf(const Setting& setting) {
    if (setting.name == "journal_mode") {
        return fmt::format("journal_mode(SqliteJournalMode::{})", capitalised(setting.value));
    }
    if (setting.name == "synchronous") {
        return fmt::format("synchronous(SqliteSynchronous::{})", capitalised(setting.value));
    }
    return fmt::format(R"(pragma("{}", "{}"))", setting.name, setting.value);
}

void sqlxImports(Text& text, const Prescription& prescription) {
    text.line("use sqlx::sqlite::{{SqliteConnectOptions, {}SqlitePool{}}};",
              prescription.journalMode ? "SqliteJournalMode, " : "",
              prescription.synchronous ? ", SqliteSynchronous" : "");
    if (prescription.busyTimeout || prescription.checkpointer) {
        text.line("use std::time::Duration;");
    }
}

void sqlxCheckpointer(Text& text, const Prescription::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"rs(// One for the application, on a connection of its own.
let checkpointer = SqlitePool::connect_with(options.busy_timeout(Duration::from_millis({}))).await?;
tokio::spawn(async move {{
    loop {{
        tokio::time::sleep(Duration::from_millis({})).await;
        if let Err(error) = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&checkpointer).await {{
            eprintln!("checkpoint: {{error}}");
        }}
    }}
}});)rs",
              checkpointer.busyTimeout.count(), checkpointer.interval.count());
}

void qtOpener(Text& text, const Prescription& prescription) {
    text.line(R"(QSqlDatabase openDatabase(const QString& connectionName) {{
    QSqlDatabase db = QSqlDatabase::addDatabase("QSQLITE", connectionName);
    db.setDatabaseName("app.db");)");
    if (prescription.busyTimeout) {
        text.line(R"(    db.setConnectOptions("QSQLITE_BUSY_TIMEOUT={}");)", prescription.busyTimeout->count());
    }
    const std::vector<Setting> settings = settingsOf(prescription);
    if (settings.empty()) {
        text.line("    db.open();");
    } else {
        text.line("    if (db.open()) {{\n        QSqlQuery query(db);");
        for (const auto& [name, value] : settings) {
            text.line(R"(        query.exec("PRAGMA {} = {}");)", name, value);
        }
        text.line("    }}");
    }
    text.line("    return db;\n}}");
}

void qtCheckpointer(Text& text, const Prescription::Checkpointer& checkpointer) {
    text.gap();
    text.line(
        R"qt(// One for the application, on a connection of its own. Start it with QThread::create() once the database is open.
void checkpointUntilInterrupted() {{
    QSqlQuery query(openDatabase("checkpointer"));
    query.exec("PRAGMA busy_timeout = {}");
    while (!QThread::currentThread()->isInterruptionRequested()) {{
        QThread::msleep({});
        query.exec("PRAGMA wal_checkpoint(TRUNCATE)");
        query.finish();
    }}
}})qt",
        checkpointer.busyTimeout.count(), checkpointer.interval.count());
}

} // namespace

std::string go(const Prescription& prescription) {
    const std::string hook = goHookOf(prescription);
    Text text("//");
    goImports(text, prescription, !hook.empty());
    text.introduce(prescription);
    text.cannotPoll(prescription, "go-sqlite3");
    if (prescription.beginImmediate) {
        text.comment(
            "_txlock makes every Begin a BEGIN IMMEDIATE: give transactions that only read a pool without it.");
    }
    text.line("func openDatabase() (*sql.DB, error) {{\n\treturn sql.Open(\"{}\", \"{}\")\n}}",
              hook.empty() ? "sqlite3" : "sqlite3-tuned", goSourceOf(prescription));
    if (!hook.empty()) {
        text.gap();
        text.line(R"(// The hook reaches every connection of the pool, where db.Exec would reach one.
func init() {{
	sql.Register("sqlite3-tuned", &sqlite3.SQLiteDriver{{
		ConnectHook: func(conn *sqlite3.SQLiteConn) error {{
			_, err := conn.Exec("{}", nil)
			return err
		}},
	}})
}})",
                  hook);
    }
    if (prescription.checkpointer) {
        goCheckpointer(text, prescription);
    }
    return text.str();
}

std::string sqlx(const Prescription& prescription) {
    std::string calls = R"(    .filename("app.db"))";
    if (prescription.busyTimeout) {
        calls += fmt::format("\n    .busy_timeout(Duration::from_millis({}))", prescription.busyTimeout->count());
    }
    for (const Setting& setting : settingsOf(prescription)) {
        calls += "\n    ." + sqlxCallOf(setting);
    }
    Text text("//");
    sqlxImports(text, prescription);
    text.introduce(prescription);
    text.cannotPoll(prescription, "SQLx");
    text.line("let options = SqliteConnectOptions::new()\n{};", calls);
    text.line("let pool = SqlitePool::connect_with(options{}).await?;", prescription.checkpointer ? ".clone()" : "");
    if (prescription.beginImmediate) {
        text.gap();
        text.comment(
            "No option makes it the default, so start each transaction that writes (SQLx 0.8.4 or later) with:");
        text.comment(R"(  let mut tx = pool.begin_with("BEGIN IMMEDIATE").await?;)");
    }
    if (prescription.checkpointer) {
        sqlxCheckpointer(text, *prescription.checkpointer);
    }
    return text.str();
}

std::string qt(const Prescription& prescription) {
    Text text("//");
    text.line("#include <QSqlDatabase>\n#include <QSqlQuery>");
    if (prescription.checkpointer) {
        text.line("#include <QThread>");
    }
    text.introduce(prescription);
    text.cannotPoll(prescription, "Qt");
    qtOpener(text, prescription);
    if (prescription.beginImmediate) {
        text.gap();
        text.line(
            R"(// db.transaction() is always deferred: start each one that writes with this, and end it with db.commit().
bool beginWrite(const QSqlDatabase& db) {{
    return QSqlQuery(db).exec("BEGIN IMMEDIATE");
}})");
    }
    if (prescription.checkpointer) {
        qtCheckpointer(text, *prescription.checkpointer);
    }
    return text.str();
}

} // namespace pragmascope::snippet
