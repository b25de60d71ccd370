// The snippets for Python and better-sqlite3 are functions for connections that the user's own code opens.

#include "core/snippets/snippet_parts.h"

namespace pragmascope::snippet {
namespace {

void pythonTuner(Text& text, const AdvisedSettings& advised) {
    text.line("def tune_sqlite(db):");
    const bool needsNoTransaction = advised.journalMode || advised.synchronous;
    if (needsNoTransaction) {
        text.line(R"py(    # With autocommit=False a transaction is always open, and SQLite refuses some pragmas in one.
    always_in_transaction = getattr(db, "autocommit", None) is False
    if always_in_transaction:
        db.autocommit = True)py");
    }
    for (const auto& [name, value] : timeoutAndSettingsOf(advised)) {
        text.line(R"(    db.execute("PRAGMA {} = {}"))", name, value);
    }
    if (needsNoTransaction) {
        text.line("    if always_in_transaction:\n        db.autocommit = False");
    }
    if (advised.beginImmediate) {
        // Setting isolation_level where it is None would leave the user's writes uncommitted.
        text.line(R"py(    # This covers the BEGIN that Python adds before a first write, unless you set autocommit.
    if db.isolation_level is not None:
        db.isolation_level = "IMMEDIATE")py");
    }
    text.line("    return db");
}

void pythonThreadConnection(Text& text, const AdvisedSettings& advised) {
    text.gap();
    text.line(R"py(_kept_open = threading.local()

# Keep connections open: pass your function that opens one, and do not close what this returns.
def thread_connection(connect):
    if not hasattr(_kept_open, "db"):
        _kept_open.db = {}
    return _kept_open.db)py",
              setsConnectionsUp(advised) ? "tune_sqlite(connect())" : "connect()");
}

void pythonCheckpointer(Text& text, const AdvisedSettings::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"py(# Call this once at start-up, in one process, with your function that opens a connection.
def start_checkpointer(connect):
    def checkpoint_forever():
        db = tune_sqlite(connect())
        db.execute("PRAGMA busy_timeout = {}")
        while True:
            time.sleep({})
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    tune_sqlite(connect()).close()  # The thread must not race another connection to set the file up.
    threading.Thread(target=checkpoint_forever, daemon=True).start())py",
              checkpointer.busyTimeout.count(), secondsIn(checkpointer.interval));
}

// import() works in CommonJS and in a module. A worker made from text has no folder of its own to find packages from.
void nodeCheckpointer(Text& text, const AdvisedSettings& advised) {
    text.gap();
    text.line(R"js(// Call this once, in one process, after tuneSqlite(db). A worker waits, so the event loop does not.
async function startCheckpointer(db) {{
  if (db.memory) return;
  const {{ Worker }} = await import("node:worker_threads");
  const workerData = {{ file: db.pragma("database_list")[0].file, paths: [process.argv[1] ?? ".", "."] }};
  const worker = new Worker(`
    const {{ file, paths }} = require("node:worker_threads").workerData;
    const Database = require(require.resolve("better-sqlite3", {{ paths }}));
    const db = new Database(file, {{ fileMustExist: true }});)js");
    if (advised.synchronous) {
        text.line(R"(    db.pragma("synchronous = {}");)", *advised.synchronous);
    }
    text.line(R"js(    db.pragma("busy_timeout = {}");
    setInterval(() => db.pragma("wal_checkpoint(TRUNCATE)"), {});
  `, {{ eval: true, workerData }});
  worker.on("error", console.error).unref();
}})js",
              advised.checkpointer->busyTimeout.count(), advised.checkpointer->interval.count());
}

} // namespace

std::string python(const AdvisedSettings& advised) {
    Text text("#", advised);
    if (setsConnectionsUp(advised)) {
        text.comment("Paste this above your code that opens the database, and pass it each new connection:");
        text.example("db = tune_sqlite(sqlite3.connect(...))");
        if (advised.beginImmediate) {
            text.comment("Then edit your own code: a transaction that reads before it writes must start with");
            text.example(R"(db.execute("BEGIN IMMEDIATE"))");
        }
    } else {
        text.comment(advised.keepConnectionsOpen ? "Paste this above your code that opens the database."
                                                 : "Python needs no new code.");
    }
    text.pageSizeSteps(advised);
    if (advised.checkpointer || advised.keepConnectionsOpen) {
        text.line("import threading{}\n", advised.checkpointer ? "\nimport time" : "");
    }
    text.cannotPoll(advised, "Python");
    if (setsConnectionsUp(advised)) {
        pythonTuner(text, advised);
    }
    if (advised.keepConnectionsOpen) {
        pythonThreadConnection(text, advised);
    }
    if (advised.checkpointer) {
        pythonCheckpointer(text, *advised.checkpointer);
    }
    return text.str();
}

std::string betterSqlite3(const AdvisedSettings& advised) {
    Text text("//", advised);
    if (setsConnectionsUp(advised)) {
        text.comment("Paste this into the module that opens the database, and pass it each new connection:");
        text.example("const db = tuneSqlite(new Database(...));");
    } else {
        text.comment("better-sqlite3 needs no new code.");
    }
    text.pageSizeSteps(advised);
    if (advised.keepConnectionsOpen) {
        text.comment(
            "Keep connections open: create one Database when your module loads, and use it for every request.");
        text.gap();
    }
    text.cannotPoll(advised, "better-sqlite3");
    if (setsConnectionsUp(advised)) {
        text.line("function tuneSqlite(db) {{");
        for (const auto& [name, value] : timeoutAndSettingsOf(advised)) {
            text.line(R"(  db.pragma("{} = {}");)", name, value);
        }
        if (advised.beginImmediate) {
            text.line(R"js(  // Transactions now begin IMMEDIATE. For one that only reads, call its .deferred().
  const transaction = db.transaction.bind(db);
  db.transaction = (work) => transaction(work).immediate;)js");
        }
        text.line("  return db;\n}}");
    }
    if (advised.checkpointer) {
        nodeCheckpointer(text, advised);
    }
    return text.str();
}

} // namespace pragmascope::snippet
