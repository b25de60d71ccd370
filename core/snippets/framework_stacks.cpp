// Rails and Django open connections themselves, so their snippets hook into that and need no call.

#include "core/snippets/snippet_parts.h"

namespace pragmascope::snippet {
namespace {

using namespace std::chrono_literals;

void railsBusyHandler(Text& text, std::chrono::milliseconds timeout, std::chrono::milliseconds interval) {
    text.line(R"rb(
    # Try for a lock every {} ms, for up to {} ms. Sleeping in Ruby lets the lock's holder run.
    deadline = nil
    db.busy_handler do |count|
      now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      deadline = now + {} if count.zero?
      next false if now >= deadline
      sleep {}
      true
    end)rb",
              interval.count(), timeout.count(), secondsIn(timeout), secondsIn(interval));
}

// Active Record calls configure_connection for each new connection, and 7.1 has no `pragmas` in its configuration.
void railsConfigure(Text& text, const AdvisedSettings& advised) {
    text.line(R"rb(  private def configure_connection
    paths = [SqliteTuning.config&.database, @config[:database]]
    return super unless paths.map {{ |path| File.expand_path(path.to_s, Rails.root) }}.uniq.one?
)rb");
    if (advised.journalMode) {
        text.line(
            R"rb(    # Rails must not first switch to another journal mode, which fails while the database is in use.
    pragmas = @config.fetch(:pragmas, {{}}).stringify_keys.merge("journal_mode" => "{}")
    @config = @config.merge(pragmas: pragmas))rb",
            *advised.journalMode);
    }
    text.line("    super\n    db = @raw_connection || @connection");
    if (advised.busyTimeout) {
        railsBusyHandler(text, *advised.busyTimeout, advised.pollInterval.value_or(1ms));
    }
    text.gap();
    for (const auto& [name, value] : settingsOf(advised)) {
        // Rails 7.1 always turns WAL on, and leaving it would fail whenever another connection is open.
        const bool leavesWal = name == "journal_mode" && value != "wal";
        text.line(R"(    db.execute("PRAGMA {} = {}"){})", name, value,
                  leavesWal ? R"( unless db.get_first_value("PRAGMA journal_mode") == "wal")" : "");
    }
    if (advised.beginImmediate) {
        text.gap();
        text.line(R"rb(    # Before version 8, Rails begins deferred transactions through this method.
    def db.transaction(mode = nil)
      super(mode || :immediate)
    end)rb");
    }
    text.close("  end");
}

void railsCheckpointer(Text& text, const AdvisedSettings::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"rb(  # Run one such process beside the application:
  #   bin/rails runner SqliteTuning.checkpoint_forever
  def self.checkpoint_forever
    ActiveRecord::Base.establish_connection(config)
    ActiveRecord::Base.connection_pool.with_connection do |connection|
      db = connection.raw_connection
      db.busy_timeout = {}
      loop do
        sleep {}
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
      end
    end
  end)rb",
              checkpointer.busyTimeout.count(), secondsIn(checkpointer.interval));
}

void djangoOptions(Text& text, const AdvisedSettings& advised) {
    text.line("if _sqlite_alias:");
    if (advised.keepConnectionsOpen) {
        text.line(R"py(    # Keep connections open between requests. Django advises against this under ASGI.
    if not DATABASES[_sqlite_alias].get("CONN_MAX_AGE"):
        DATABASES[_sqlite_alias]["CONN_MAX_AGE"] = None)py");
    }
    if (advised.journalMode || advised.beginImmediate) {
        // The options are copied, since several aliases may share one dictionary.
        text.line(R"py(    _sqlite_options = dict(DATABASES[_sqlite_alias].get("OPTIONS", {{}}))
    DATABASES[_sqlite_alias]["OPTIONS"] = _sqlite_options)py");
    }
    if (advised.journalMode) {
        text.line(
            R"py(    # Django must not first switch to another journal mode, which fails while the database is in use.
    if "init_command" in _sqlite_options:
        _sqlite_options["init_command"] = ";".join(
            sql for sql in _sqlite_options["init_command"].split(";") if "journal_mode" not in sql.lower()
        ))py");
    }
    if (advised.beginImmediate) {
        text.line(R"py(    if django.VERSION >= (5, 1):
        _sqlite_options["transaction_mode"] = "IMMEDIATE")py");
    }
}

// The signal comes after the user's own init_command, and Django has it in every version.
void djangoReceiver(Text& text, const AdvisedSettings& advised) {
    text.line(R"py(def _tune_sqlite(connection, **kwargs):
    if connection.alias != _sqlite_alias or connection.vendor != "sqlite":
        return)py");
    for (const auto& [name, value] : timeoutAndSettingsOf(advised)) {
        text.line(R"(    connection.connection.execute("PRAGMA {} = {}"))", name, value);
    }
    if (advised.beginImmediate) {
        text.line(R"py(    if django.VERSION < (5, 1):  # These versions have no option for it.
        connection._start_transaction_under_autocommit = lambda: connection.cursor().execute("BEGIN IMMEDIATE"))py");
    }
    text.line("\nconnection_created.connect(_tune_sqlite, weak=False)");
}

// The function's name is in capitals because only such names can be reached through django.conf.settings.
void djangoCheckpointer(Text& text, const AdvisedSettings::Checkpointer& checkpointer) {
    text.gap();
    text.line(R"py(# Run one such process beside the application:
#   python manage.py shell -c "from django.conf import settings; settings.CHECKPOINT_FOREVER()"
def CHECKPOINT_FOREVER():
    import time
    from django.db import connections

    with connections[_sqlite_alias].cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = {}")
        while True:
            time.sleep({})
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())py",
              checkpointer.busyTimeout.count(), secondsIn(checkpointer.interval));
}

} // namespace

std::string rails(const AdvisedSettings& advised) {
    Text text("#", advised);
    if (setsConnectionsUp(advised)) {
        text.comment("Save this as a new Ruby file in config/initializers. It tunes the first SQLite database of each "
                     "environment, and leaves any others alone.");
    } else {
        text.comment("Rails needs no new code.");
    }
    text.pageSizeSteps(advised, "`bin/rails dbconsole`");
    if (advised.keepConnectionsOpen) {
        text.comment("Keep connections open: Active Record's pool does that, unless your code disconnects them.");
        text.gap();
    }
    if (setsConnectionsUp(advised)) {
        text.line(R"rb(module SqliteTuning
  def self.config
    configs = ActiveRecord::Base.configurations.configs_for(env_name: Rails.env)
    configs.find {{ |config| config.adapter == "sqlite3" }}
  end
)rb");
        railsConfigure(text, advised);
        if (advised.checkpointer) {
            railsCheckpointer(text, *advised.checkpointer);
        }
        text.line("end\n\nActiveSupport.on_load(:active_record_sqlite3adapter) {{ prepend SqliteTuning }}");
    }
    return text.str();
}

std::string django(const AdvisedSettings& advised) {
    Text text("#", advised);
    const bool hasCode = setsConnectionsUp(advised) || advised.keepConnectionsOpen;
    text.comment(hasCode ? "Append this to the end of settings.py. It tunes the default database, or the first SQLite "
                           "database if the default is another kind."
                         : "Django needs no new code.");
    text.pageSizeSteps(advised, "`python manage.py dbshell`");
    if (!hasCode) {
        return text.str();
    }
    text.cannotPoll(advised, "Django");
    if (advised.beginImmediate) {
        text.line("import django");
    }
    if (setsConnectionsUp(advised)) {
        text.line("from django.db.backends.signals import connection_created");
    }
    text.gap();
    text.line(R"py(_sqlite_alias = next((
    alias for alias in ["default", *DATABASES]
    if DATABASES.get(alias, {{}}).get("ENGINE", "").endswith(("sqlite3", "spatialite"))
), None))py");
    if (advised.keepConnectionsOpen || advised.journalMode || advised.beginImmediate) {
        djangoOptions(text, advised);
    }
    if (setsConnectionsUp(advised)) {
        text.gap();
        djangoReceiver(text, advised);
    }
    if (advised.checkpointer) {
        djangoCheckpointer(text, *advised.checkpointer);
    }
    return text.str();
}

} // namespace pragmascope::snippet
