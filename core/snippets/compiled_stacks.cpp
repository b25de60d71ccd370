// The snippets for Go, SQLx and Qt are functions that take the user's own data source, options or connection.

#include "core/snippets/snippet_parts.h"
#include "core/support/spelling.h"

namespace pragmascope::snippet {
namespace {

/// Returns the DSN parameters that go before the user's own. The driver takes the first of each name, and `_journal`
/// over `_journal_mode`. The hook would set the journal mode only after the user's was tried, and perhaps refused.
std::string goParametersOf(const AdvisedSettings& advised) {
    return (advised.journalMode ? "_journal=" + *advised.journalMode + "&" : "") +
           (advised.beginImmediate ? "_txlock=immediate&" : "");
}

std::vector<Setting> goHookSettingsOf(const AdvisedSettings& advised) {
    std::vector<Setting> settings = timeoutAndSettingsOf(advised);
    std::erase_if(settings, [](const Setting& setting) { return setting.name == "journal_mode"; });
    return settings;
}

void goImports(Text& text, const AdvisedSettings& advised) {
    text.line("import (\n\t\"database/sql\"");
    if (advised.checkpointer) {
        text.line("\t\"log\"");
    }
    if (!goParametersOf(advised).empty()) {
        text.line("\t\"strings\"");
    }
    if (advised.checkpointer) {
        text.line("\t\"time\"");
    }
    text.line("\n\t{}\"github.com/mattn/go-sqlite3\"\n)\n", goHookSettingsOf(advised).empty() ? "_ " : "");
}

void goOpener(Text& text, const AdvisedSettings& advised) {
    text.line("func openTuned(dsn string) (*sql.DB, error) {{");
    if (advised.beginImmediate) {
        text.line("\t// _txlock makes every Begin IMMEDIATE: give transactions that only read a pool without it.");
    }
    if (const std::string parameters = goParametersOf(advised); !parameters.empty()) {
        text.line("\tname, query, _ := strings.Cut(dsn, \"?\")\n\tdsn = name + \"?{}\" + query", parameters);
    }
    const std::string open =
        fmt::format(R"(sql.Open("{}", dsn))", goHookSettingsOf(advised).empty() ? "sqlite3" : "sqlite3-tuned");
    if (advised.keepConnectionsOpen) {
        text.line(R"go(	db, err := {}
	if err == nil {{
		// Keep connections open: open this pool once. By default it closes all but two idle ones.
		db.SetMaxIdleConns(100)
	}}
	return db, err
}})go",
                  open);
    } else {
        text.line("\treturn {}\n}}", open);
    }
}

void goHook(Text& text, const std::vector<Setting>& settings) {
    text.gap();
    text.line(R"go(// The hook reaches every connection of the pool, where db.Exec would reach one.
func init() {{
	sql.Register("sqlite3-tuned", &sqlite3.SQLiteDriver{{
		ConnectHook: func(conn *sqlite3.SQLiteConn) error {{
			_, err := conn.Exec(`)go");
    for (const auto& [name, value] : settings) {
        text.line("\t\t\t\tPRAGMA {} = {};", name, value);
    }
    text.line("\t\t\t`, nil)\n\t\t\treturn err\n\t\t}},\n\t}})\n}}");
}

void goCheckpointer(Text& text, const AdvisedSettings::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"go(// Start this once, in one process, when the database is open: go checkpointForever(dsn)
func checkpointForever(dsn string) {{
	db, err := openTuned(dsn)
	if err != nil {{
		log.Print(err)
		return
	}}
	for range time.Tick({} * time.Millisecond) {{
		if _, err := db.Exec("PRAGMA busy_timeout = {}; PRAGMA wal_checkpoint(TRUNCATE)"); err != nil {{
			log.Print(err)
		}}
	}}
}})go",
              checkpointer.interval.count(), checkpointer.busyTimeout.count());
}

// Every path is written in full, since a `use` would clash with one that the user's module has.
std::string sqlxCallOf(const Setting& setting) {
    if (setting.name == "busy_timeout") {
        return fmt::format("busy_timeout(std::time::Duration::from_millis({}))", setting.value);
    }
    if (setting.name == "journal_mode") {
        return fmt::format("journal_mode(sqlx::sqlite::SqliteJournalMode::{})", capitalised(setting.value));
    }
    if (setting.name == "synchronous") {
        return fmt::format("synchronous(sqlx::sqlite::SqliteSynchronous::{})", capitalised(setting.value));
    }
    return fmt::format(R"(pragma("{}", "{}"))", setting.name, setting.value);
}

void sqlxCheckpointer(Text& text, const AdvisedSettings::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"rs(// Start this once, in one process, when the pool is open: tokio::spawn(checkpoint_forever(options))
async fn checkpoint_forever(options: sqlx::sqlite::SqliteConnectOptions) {{
    let options = tuned(options).busy_timeout(std::time::Duration::from_millis({}));
    let pool = sqlx::SqlitePool::connect_lazy_with(options);
    loop {{
        tokio::time::sleep(std::time::Duration::from_millis({})).await;
        if let Err(error) = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&pool).await {{
            eprintln!("checkpoint: {{error}}");
        }}
    }}
}})rs",
              checkpointer.busyTimeout.count(), checkpointer.interval.count());
}

void qtTuner(Text& text, const AdvisedSettings& advised) {
    text.line("inline bool tuneSqlite(const QSqlDatabase& db) {{\n    QSqlQuery query(db);");
    std::string calls;
    for (const auto& [name, value] : timeoutAndSettingsOf(advised)) {
        calls += fmt::format(" &&\n           query.exec(\"PRAGMA {} = {}\")", name, value);
    }
    text.line("    return db.isOpen(){};\n}}", calls);
}

void qtCheckpointer(Text& text, const AdvisedSettings::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"qt(// Start this once, in one process, when the database is open:
//   QThread::create(checkpointUntilInterrupted, db.connectionName())->start();
inline void checkpointUntilInterrupted(const QString& connectionName) {{
    QSqlDatabase db = QSqlDatabase::cloneDatabase(connectionName, connectionName + "-checkpointer");
    if (!db.open() || !tuneSqlite(db)) {{
        qWarning("The checkpointer could not open the database");
        return;
    }}
    QSqlQuery query(db);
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

std::string go(const AdvisedSettings& advised) {
    Text text("//", advised);
    const bool hasCode = setsConnectionsUp(advised) || advised.keepConnectionsOpen;
    text.comment(hasCode ? "Paste this below the package line of a new Go file, and call openTuned(dsn) in place of "
                           "sql.Open(\"sqlite3\", dsn). Your DSN keeps its other parameters."
                         : "Go needs no new code.");
    text.pageSizeSteps(advised);
    if (!hasCode) {
        return text.str();
    }
    goImports(text, advised);
    text.cannotPoll(advised, "go-sqlite3");
    goOpener(text, advised);
    if (const std::vector<Setting> settings = goHookSettingsOf(advised); !settings.empty()) {
        goHook(text, settings);
    }
    if (advised.checkpointer) {
        goCheckpointer(text, *advised.checkpointer);
    }
    return text.str();
}

std::string sqlx(const AdvisedSettings& advised) {
    Text text("//", advised);
    if (setsConnectionsUp(advised)) {
        text.comment("Paste this into the module that opens your pool, and pass it your options or your parsed URL:");
        text.example("SqlitePool::connect_with(tuned(url.parse()?)).await?");
    } else {
        text.comment("SQLx needs no new code.");
    }
    text.pageSizeSteps(advised);
    if (advised.keepConnectionsOpen) {
        text.comment("Keep connections open: create one SqlitePool at start-up, and clone it for each request.");
        text.gap();
    }
    if (advised.beginImmediate) {
        text.comment(
            "No option makes it the default, so start each transaction that writes (SQLx 0.8.4 or later) with:");
        text.example(R"(let mut tx = pool.begin_with("BEGIN IMMEDIATE").await?;)");
        text.gap();
    }
    text.cannotPoll(advised, "SQLx");
    if (setsConnectionsUp(advised)) {
        text.line("fn tuned(options: sqlx::sqlite::SqliteConnectOptions) -> sqlx::sqlite::SqliteConnectOptions {{\n"
                  "    options");
        for (const Setting& setting : timeoutAndSettingsOf(advised)) {
            text.line("        .{}", sqlxCallOf(setting));
        }
        text.line("}}");
    }
    if (advised.checkpointer) {
        sqlxCheckpointer(text, *advised.checkpointer);
    }
    return text.str();
}

std::string qt(const AdvisedSettings& advised) {
    Text text("//", advised);
    text.comment(setsConnectionsUp(advised) ? "Paste this below the includes of the file that opens the database, "
                                              "and call tuneSqlite(db) after each db.open()."
                                            : "Qt needs no new code.");
    text.pageSizeSteps(advised);
    if (advised.keepConnectionsOpen) {
        text.comment("Keep connections open: open one for each thread, and get it again with "
                     "QSqlDatabase::database(name) in place of closing it.");
        text.gap();
    }
    if (setsConnectionsUp(advised)) {
        text.line("#include <QSqlDatabase>\n#include <QSqlQuery>{}\n",
                  advised.checkpointer ? "\n#include <QThread>" : "");
        text.cannotPoll(advised, "Qt");
        qtTuner(text, advised);
    }
    if (advised.beginImmediate) {
        text.gap();
        text.line(
            R"(// db.transaction() is always deferred: start each one that writes with this, and end it with db.commit().
inline bool beginWrite(const QSqlDatabase& db) {{
    return QSqlQuery(db).exec("BEGIN IMMEDIATE");
}})");
    }
    if (advised.checkpointer) {
        qtCheckpointer(text, *advised.checkpointer);
    }
    return text.str();
}

} // namespace pragmascope::snippet
