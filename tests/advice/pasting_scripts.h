#pragma once

// The code around the pasted snippets in pasting_test.cpp. It is here because moc cannot read raw strings.

namespace pragmascope::test::pasted {

constexpr auto pythonCheck = R"py(
import os, sqlite3, sys
connect = lambda **options: sqlite3.connect("mine.db", **options)
if sys.version_info >= (3, 12):
    assert tune_sqlite(connect(autocommit=False)).autocommit is False
assert tune_sqlite(connect(isolation_level=None)).isolation_level is None
db = thread_connection(connect)
assert db is thread_connection(connect)
print(db.execute("SELECT x FROM t").fetchone()[0], db.isolation_level,
      *(db.execute("PRAGMA " + name).fetchone()[0] for name in ["busy_timeout", *sys.argv[1].split()]))
with db:
    db.execute("INSERT INTO t VALUES (2)")
start_checkpointer(connect)
while os.path.getsize("mine.db-wal") > 0:
    time.sleep(0.01)
)py";

constexpr auto runEachSnippet = R"py(
import os
for name in os.listdir():
    postgres = {"default": {"ENGINE": "django.db.backends.postgresql"}}
    exec(open(name).read(), {"DATABASES": postgres})
    assert postgres == {"default": {"ENGINE": "django.db.backends.postgresql"}}
    exec(open(name).read(), {"DATABASES": {"default": {}, "local": {"ENGINE": "django.db.backends.sqlite3"}}})
print(len(os.listdir())))py";

constexpr auto djangoSettings = R"py(
import django
ALLOWED_HOSTS = ["testserver"]
DATABASES["default"]["OPTIONS"] = {"cached_statements": 7}
if django.VERSION >= (5, 1):
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode = DELETE; PRAGMA temp_store = 2"
DATABASES["other"] = {**DATABASES["default"], "NAME": BASE_DIR / "other.sqlite3"}
)py";

constexpr auto djangoView = R"py(
from django.db import connection
from django.http import HttpResponse
urlpatterns.append(path("", lambda request: HttpResponse(connection.cursor().execute("SELECT x FROM t").fetchone()[0])))
)py";

constexpr auto djangoCheck = R"py(
import django, os, sys, threading, time
os.environ["DJANGO_SETTINGS_MODULE"] = "shop.settings"
django.setup()
from django.conf import settings
from django.db import connection, connections, transaction
from django.test import Client

ask = lambda name, db=connection: db.cursor().execute("PRAGMA " + name).fetchone()[0]
print(Client().get("/").content.decode(), *map(ask, ["busy_timeout", *sys.argv[1].split()]), end=" ")
assert ask("journal_mode", connection.copy()) == "wal"
assert ask("journal_mode", connections["other"]) == "delete"
assert "transaction_mode" not in settings.DATABASES["other"]["OPTIONS"]
assert ask("temp_store") == 2 or django.VERSION < (5, 1)
assert connection.settings_dict["OPTIONS"]["cached_statements"] == 7 and connection.close_at is None
statements = []
connection.connection.set_trace_callback(statements.append)
with transaction.atomic():
    connection.cursor().execute("INSERT INTO t VALUES (2)")
print(statements[0])
threading.Thread(target=settings.CHECKPOINT_FOREVER, daemon=True).start()
while os.path.getsize("db.sqlite3-wal") > 0:
    time.sleep(0.01)
connection.close()
)py";

constexpr auto railsDatabases = R"(
nested:
  primary:
    <<: *default
    database: db/mine.sqlite3
    pragmas: { journal_mode: delete }
  cache:
    <<: *default
    database: db/cache.sqlite3
)";

constexpr auto railsCheck = R"rb(
ENV["RAILS_ENV"] = "nested"
require_relative "config/environment"
class Cache < ActiveRecord::Base; end
Cache.establish_connection(:cache)
raise "the cache was tuned" if Cache.connection.select_value("PRAGMA cache_size") == -64000
db = ActiveRecord::Base.connection
print [db.select_value("SELECT x FROM t"), *ARGV[0].split.map { |name| db.select_value("PRAGMA #{name}") }].join(" ")
statements = []
db.raw_connection.trace { |sql| statements << sql }
# The second writer can only succeed if its wait lets the first one run.
second = nil
db.transaction do
  db.execute("INSERT INTO t VALUES (2)")
  second = Thread.new { ActiveRecord::Base.connection.execute("INSERT INTO t VALUES (3)") }
  sleep 0.1
end
second.join
db.raw_connection.trace
print " ", statements[0].upcase
checkpointer = spawn(RbConfig.ruby, "-r./config/environment", "-e", "SqliteTuning.checkpoint_forever")
sleep 0.01 until File.size("db/mine.sqlite3-wal").zero? || Process.wait(checkpointer, Process::WNOHANG)
Process.kill(:KILL, checkpointer)
Process.wait(checkpointer)
)rb";

} // namespace pragmascope::test::pasted
