// Rails, Django, Python and better-sqlite3.

#include "core/advice/snippet_parts.h"

namespace pragmascope::snippet {
namespace {

using namespace std::chrono_literals;

double secondsIn(std::chrono::milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

std::string railsValueOf(const Setting& setting) {
    if (setting.value == "off") {
        return "\"off\""; // Bare, it is YAML's false.
    }
    if (setting.value == "extra") {
        return "full # The sqlite3 gem refuses extra, and this is the nearest.";
    }
    return setting.value;
}

void railsNotes(Text& text, const Prescription& prescription) {
    if (prescription.pollInterval == 1ms) {
        text.comment("With a timeout Rails polls every 1 ms. PRAGMA busy_timeout would replace its handler.");
    } else if (prescription.pollInterval) {
        text.line("# Rails cannot be set to poll every {} ms. Nearest: with a timeout it polls every 1 ms.",
                  prescription.pollInterval->count());
    }
    if (prescription.beginImmediate) {
        text.comment("Rails starts its transactions with BEGIN IMMEDIATE already.");
    }
}

void railsCheckpointer(Text& text, const Prescription::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"rb(# This file cannot hold a checkpointer. Run one as a process of its own, with bin/rails runner:
#   db = ActiveRecord::Base.lease_connection.raw_connection
#   db.busy_handler_timeout = {}
#   loop {{ sleep {}; db.execute("PRAGMA wal_checkpoint(TRUNCATE)") }})rb",
              checkpointer.busyTimeout.count(), secondsIn(checkpointer.interval));
}

void djangoOptions(Text& text, const Prescription& prescription) {
    if (prescription.busyTimeout) {
        text.line(R"(            "timeout": {},  # Seconds.)", secondsIn(*prescription.busyTimeout));
    }
    if (prescription.beginImmediate) {
        text.line(R"(            "transaction_mode": "IMMEDIATE",  # Also for an atomic() that only reads.)");
    }
    const std::vector<Setting> settings = settingsOf(prescription);
    if (settings.empty()) {
        return;
    }
    text.line(R"(            "init_command": ()");
    for (const auto& [name, value] : settings) {
        text.line(R"(                "PRAGMA {} = {};")", name, value);
    }
    text.line("            ),");
}

void djangoCheckpointer(Text& text, const Prescription::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"py(# Not in settings.py: call this from a management command, as a process of its own.
def checkpoint_forever():
    import time
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = {}")
        while True:
            time.sleep({})
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())py",
              checkpointer.busyTimeout.count(), secondsIn(checkpointer.interval));
}

std::string pythonArguments(const Prescription& prescription) {
    std::string arguments = R"("app.db")";
    if (prescription.busyTimeout) {
        arguments += fmt::format(", timeout={}", secondsIn(*prescription.busyTimeout));
    }
    if (prescription.beginImmediate) {
        arguments += R"(, isolation_level="IMMEDIATE")";
    }
    return arguments;
}

void pythonCheckpointer(Text& text, const Prescription::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"py(# One for the application, on a connection of its own.
def checkpoint_forever():
    db = connect()
    db.execute("PRAGMA busy_timeout = {}")
    while True:
        time.sleep({})
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

connect().close()  # So that the thread does not race another connection to set the file up.
threading.Thread(target=checkpoint_forever, daemon=True).start())py",
              checkpointer.busyTimeout.count(), secondsIn(checkpointer.interval));
}

void nodeCheckpointer(Text& text, const Prescription& prescription) {
    text.gap();
    text.line(R"js(// One for the application, in a worker so that its waiting does not stop the event loop.
const {{ Worker }} = require("node:worker_threads");
new Worker(`
  const db = require("better-sqlite3")("app.db", {{ timeout: {} }});)js",
              prescription.checkpointer->busyTimeout.count());
    if (prescription.synchronous) {
        text.line(R"(  db.pragma("synchronous = {}");)", *prescription.synchronous);
    }
    text.line(R"js(  setInterval(() => db.pragma("wal_checkpoint(TRUNCATE)"), {});
`, {{ eval: true }}).unref();)js",
              prescription.checkpointer->interval.count());
}

} // namespace

std::string rails(const Prescription& prescription) {
    Text text("#");
    text.comment("config/database.yml, Rails 8.0 or later. Add to the entry that you have.");
    text.comment("Unless that says otherwise, Rails itself sets WAL, NORMAL, a 2,000-page cache and a 128 MiB map.");
    text.introduce(prescription);
    railsNotes(text, prescription);
    text.line("production:\n  adapter: sqlite3\n  database: app.db");
    if (prescription.busyTimeout) {
        text.line("  timeout: {}", prescription.busyTimeout->count());
    }
    const std::vector<Setting> settings = settingsOf(prescription);
    if (!settings.empty()) {
        text.line("  pragmas:");
    }
    for (const Setting& setting : settings) {
        text.line("    {}: {}", setting.name, railsValueOf(setting));
    }
    if (prescription.checkpointer) {
        railsCheckpointer(text, *prescription.checkpointer);
    }
    return text.str();
}

std::string django(const Prescription& prescription) {
    Text text("#");
    text.comment("settings.py, Django 5.1 or later.");
    text.introduce(prescription);
    text.cannotPoll(prescription, "Django");
    text.line(R"(DATABASES = {{
    "default": {{
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": BASE_DIR / "app.db",
        "OPTIONS": {{)");
    djangoOptions(text, prescription);
    text.line("        }},\n    }}\n}}");
    if (prescription.checkpointer) {
        djangoCheckpointer(text, *prescription.checkpointer);
    }
    return text.str();
}

std::string python(const Prescription& prescription) {
    Text text("#");
    text.line("import sqlite3");
    if (prescription.checkpointer) {
        text.line("import threading\nimport time");
    }
    text.introduce(prescription);
    text.cannotPoll(prescription, "Python");
    if (prescription.beginImmediate) {
        text.comment("Python begins only at the first write: to read and then write, execute BEGIN IMMEDIATE first.");
    }
    text.line("def connect():\n    db = sqlite3.connect({})", pythonArguments(prescription));
    for (const auto& [name, value] : settingsOf(prescription)) {
        text.line(R"(    db.execute("PRAGMA {} = {}"))", name, value);
    }
    text.line("    return db");
    if (prescription.checkpointer) {
        pythonCheckpointer(text, *prescription.checkpointer);
    }
    return text.str();
}

std::string betterSqlite3(const Prescription& prescription) {
    Text text("//");
    text.line(R"(const Database = require("better-sqlite3");)");
    text.introduce(prescription);
    text.cannotPoll(prescription, "better-sqlite3");
    text.line(R"(const db = new Database("app.db"{});)",
              prescription.busyTimeout ? fmt::format(", {{ timeout: {} }}", prescription.busyTimeout->count()) : "");
    for (const auto& [name, value] : settingsOf(prescription)) {
        text.line(R"(db.pragma("{} = {}");)", name, value);
    }
    if (prescription.beginImmediate) {
        text.gap();
        text.comment("No option makes BEGIN IMMEDIATE the default: run each transaction that writes through this.");
        text.line("const write = (work) => db.transaction(work).immediate();");
    }
    if (prescription.checkpointer) {
        nodeCheckpointer(text, prescription);
    }
    return text.str();
}

} // namespace pragmascope::snippet
