#pragma once

// The samples are shortened from what each framework printed, except that EF Core's follow its source.

#include <vector>

namespace pragmascope::test {

struct LogSample {
    const char* name;
    const char* log;
    const char* expected; ///< The format, the statements with their spacing simplified, and the notes.
};

inline const std::vector<LogSample>& logSamples() {
    static const std::vector<LogSample> samples{
        {"rails, values",
         R"x(  Cart Create (0.9ms)  INSERT INTO "carts" VALUES (?, ?, ?, ?) /*action='a'*/  [["note", "it's \"q\" \#{x} \u00e9"], ["data", "<2 bytes of binary data>"], ["key", "[FILTERED]"], ["n", nil]]
   (0.1ms)  PRAGMA foreign_keys = ON
  Cart Load (0.2ms)  SELECT 1 -? LIMIT ?  [[nil, -2], ["LIMIT", 5]]
)x",
         R"x(Rails: INSERT INTO "carts" VALUES ('it''s "q" #{x} é', ?, ?, NULL) | PRAGMA foreign_keys = ON | SELECT 1 - -2 LIMIT 5)x"},
        {"sqlalchemy, echo", R"x(2025-01-01 12:06:32,728 INFO sqlalchemy.engine.Engine BEGIN (implicit)
2025-01-01 12:06:32,729 INFO sqlalchemy.engine.Engine INSERT INTO carts VALUES (?, ?, ?, ?)
2025-01-01 12:06:32,729 INFO sqlalchemy.engine.Engine [generated in 0.00015s] ('it\'s', <memory at 0x7f19726d8700>, 1e-07, 'x ... (102 characters truncated) ... x')
2025-01-01 12:06:32,733 INFO sqlalchemy.engine.Engine INSERT INTO carts (note) VALUES (?)
2025-01-01 12:06:32,733 INFO sqlalchemy.engine.Engine [cached since 0.001815s ago] [('m0',), ('m1',)]
2025-01-01 12:06:32,740 INFO sqlalchemy.engine.Engine SELECT carts.id
FROM carts
WHERE carts.note LIKE ?
 LIMIT ? OFFSET ?
2025-01-01 12:06:32,740 INFO sqlalchemy.engine.Engine [generated in 0.00009s] ('n%', 5, 0)
2025-01-01 12:06:32,740 DEBUG sqlalchemy.engine.Engine Row (1,)
2025-01-01 12:06:32,740 INFO sqlalchemy.engine.Engine COMMIT
)x",
         "SQLAlchemy: BEGIN /* implicit */ TRANSACTION | INSERT INTO carts VALUES ('it''s', ?, 1e-07, ?) | INSERT INTO "
         "carts (note) VALUES ('m0') | SELECT carts.id FROM carts WHERE carts.note LIKE 'n%' LIMIT 5 OFFSET 0 | "
         "COMMIT"},
        {"sqlalchemy, echo and a root handler", R"x(2025-01-01 12:06:32,738 INFO sqlalchemy.engine.Engine SELECT ?
INFO:sqlalchemy.engine.Engine:SELECT ?
2025-01-01 12:06:32,738 INFO sqlalchemy.engine.Engine [raw sql] (1,)
INFO:sqlalchemy.engine.Engine:[raw sql] (1,)
)x",
         "SQLAlchemy: SELECT 1"},
        {"sqlalchemy, messages alone", "INSERT INTO a\nSELECT ?\n[generated in 0.00009s] (1,)\nCOMMIT\n",
         "SQLAlchemy: INSERT INTO a SELECT 1 | COMMIT"},
        {"sqlalchemy, values of unnamed threads", R"x(INFO [sqlalchemy.engine.Engine] DELETE FROM a WHERE id = ?
INFO [sqlalchemy.engine.Engine] DELETE FROM b WHERE id = ?
INFO [sqlalchemy.engine.Engine] [cached since 1s ago] (1,)
INFO [sqlalchemy.engine.Engine] [cached since 1s ago] (2,)
)x",
         "SQLAlchemy: DELETE FROM a WHERE id = ? | DELETE FROM b WHERE id = ?"},
        {"prisma", R"x(prisma:query select note
  from carts
  where id = ?
 GET /carts?limit=5 200 in 9ms
prisma:query -- Implicit "COMMIT" query via underlying driver
)x",
         "Prisma: select note from carts where id = ? | COMMIT"},
        {"prisma, events", R"x(Query: SELECT `id` FROM `main`.`carts` WHERE `note` LIKE ? LIMIT ? OFFSET ?
Params: ["%a%","5","0"]
Duration: 0.6721919999999955ms
)x",
         "Prisma: SELECT `id` FROM `main`.`carts` WHERE `note` LIKE '%a%' LIMIT 5 OFFSET 0"},
        {"prisma, objects", R"x({
  timestamp: 2025-01-01T12:07:05.596Z,
  query: 'INSERT INTO `main`.`carts` VALUES (?,?)',
  params: `["it's \\"q\\"",true]`,
  target: 'ClientEngine'
}
{"timestamp":"2025-01-01T12:07:05.821Z","query":"SELECT ?","params":"[\"007\"]"}
)x",
         R"x(Prisma: INSERT INTO `main`.`carts` VALUES ('it''s "q"',1) | SELECT '007')x"},
        {"gorm",
         "\r\n2025/01/01 12:07:12 \x1b[31;1m/srv/main.go:9 \x1b[35;1mrecord not found\n"
         "\x1b[0m\x1b[33m[0.062ms] \x1b[34;1m[rows:0]\x1b[0m SELECT * FROM `carts` LIMIT 1\n"
         "\r\n2025/01/01 12:07:12 /srv/main.go:8 SLOW SQL >= 200ms\n"
         "[201.842ms] [rows:-] INSERT INTO `carts` VALUES ('a\\\"\nb','<binary>')\n",
         "GORM: SELECT * FROM `carts` LIMIT 1 | INSERT INTO `carts` VALUES ('a\\\" b',?)"},
        {"gorm, double quotes", R"x([0.3ms] [rows:1] INSERT INTO `carts` (`a`,`b`) VALUES ("it's \"q\" now","<binary>")
[0.3ms] [rows:1] UPDATE `carts` SET `a`="ends\",`b`="say ""q""" WHERE a IN ("x","y")
[0.3ms] [rows:1] SELECT "a", "b" FROM "carts" WHERE "a" LIKE "x%" AND "carts"."b" BETWEEN "a" AND "b"
)x",
         R"x(GORM: INSERT INTO `carts` (`a`,`b`) VALUES ('it''s "q" now',?) | UPDATE `carts` SET `a`='ends\',`b`='say "q"' WHERE a IN ('x','y') | SELECT "a", "b" FROM "carts" WHERE "a" LIKE 'x%' AND "carts"."b" BETWEEN 'a' AND 'b')x"},
        {"sequelize",
         R"x(Executed (default): INSERT INTO `carts` VALUES ($1,$2,$3); {"$1":"a; b","$2":{"type":"Buffer","data":[0,1]},"$3":true} Elapsed time: 4ms
Executed (default): DELETE FROM `carts` WHERE `id` = 1 Elapsed time: 0ms
Executing (default): select note
 from carts where id = $id; {"$id":1}
Executing (default): UPDATE `carts` SET `note`=$1 {
  plain: false
}
)x",
         "Sequelize: INSERT INTO `carts` VALUES ('a; b',$2,1) | DELETE FROM `carts` WHERE `id` = 1 | select note from "
         "carts where id = 1 | UPDATE `carts` SET `note`=$1"},
        {"ef core, console", R"x(dbug: Microsoft.EntityFrameworkCore.Database.Transaction[20200]
      Began transaction with isolation level 'Serializable'.
dbug: Microsoft.EntityFrameworkCore.Database.Command[20100]
      Executing DbCommand [Parameters=[], CommandType='Text', CommandTimeout='30']
      DELETE FROM "a";
info: Microsoft.EntityFrameworkCore.Database.Command[20101]
      Executed DbCommand (1ms) [Parameters=[@p0='it's, 7' (Size = 7), @p1='7', @p2=NULL (DbType = Int32), @p3='True', @p10='7' (Size = 1)], CommandType='Text', CommandTimeout='30']
      INSERT INTO "carts"
      VALUES (@p0, @p1, @p2, @p3, @p10);
      SELECT changes();
dbug: Microsoft.EntityFrameworkCore.Database.Transaction[20202]
      Committed transaction.
dbug: Microsoft.EntityFrameworkCore.Database.Transaction[20204]
      Disposing transaction.
dbug: Microsoft.EntityFrameworkCore.Database.Transaction[20200]
      Began transaction with isolation level 'Serializable'.
dbug: Microsoft.EntityFrameworkCore.Database.Transaction[20204]
      Disposing transaction.
)x",
         "EF Core: BEGIN IMMEDIATE | INSERT INTO \"carts\" VALUES ('it''s, 7', 7, NULL, 1, '7') | SELECT changes() | "
         "COMMIT | BEGIN IMMEDIATE | ROLLBACK"},
        {"ef core, serilog",
         R"x([10:00:00 INF] Executed DbCommand (1ms) [Parameters=[@__id_0='?' (DbType = Int32)], CommandType='Text', CommandTimeout='30']
SELECT "c"."note"
FROM "carts" AS "c"
WHERE "c"."id" = @__id_0
[10:00:00 INF] Request finished
[10:00:00 INF] Executed DbCommand ("1"ms) [Parameters=["@p0='4'"], CommandType='Text', CommandTimeout='30']"
""DELETE FROM \"carts\" WHERE \"id\" = @p0;"
[10:00:00 INF] Executed DbCommand (1ms) [Parameters=[@p0=
)x",
         R"x(EF Core: SELECT "c"."note" FROM "carts" AS "c" WHERE "c"."id" = @__id_0 | DELETE FROM "carts" WHERE "id" = 4)x"
         " Left out: 1 statement that the log does not hold to its end (line 8)."},
        {"ef core, json",
         R"x({"EventId":20101,"Message":"Executed DbCommand (0ms) [Parameters=[], CommandType=\u0027Text\u0027, CommandTimeout=\u002730\u0027]\nSELECT 1\nFROM \u0022a\u0022"}
)x",
         R"x(EF Core: SELECT 1 FROM "a")x"},
        {"laravel", R"x([2025-01-01 12:06:38] local.INFO: select * from "carts" where "note" like ? limit 5 ["a%"]
[2025-01-01 12:06:38] local.INFO: Update finished
[2025-01-01 12:06:38] local.DEBUG: update "carts" set "note" = ? {"bindings":[null],"time":0.02}
[2025-01-01 12:06:38] local.INFO: Query executed {"sql":"select :id","bindings":{"id":1},"time":0.02}
[2025-01-01 12:06:38] local.INFO: SQL: select ? | Bindings: [2] | Time: 0.1ms
[2025-01-01 12:06:38] local.INFO: select 3 (1.45 ms)
[2025-01-01 12:06:38] local.ERROR: no such table (SQL: select * from "nope")
)x",
         R"x(Laravel: select * from "carts" where "note" like 'a%' limit 5 | update "carts" set "note" = NULL | select 1 | select 2 | select 3)x"
         " Left out: 1 line that may hold SQL, but not in a form that Laravel logs (line 7)."},
        {"laravel, query log",
         R"x([{"query":"select ?","bindings":["\u00e9\/\ud83d\ude00"],"time":0.1},{"query":"delete from \"a\"","bindings":[],"time":0.1}])x",
         R"x(Laravel: select 'é/😀' | delete from "a")x"},
        {"sql that quotes logs", R"x(-- prisma:query SELECT 1
INSERT INTO logs VALUES
('Executing (default): SELECT 2'),
('[0.3ms] [rows:1] SELECT 3');
SELECT
a | b FROM t;
)x",
         "SQL: INSERT INTO logs VALUES ('Executing (default): SELECT 2'), ('[0.3ms] [rows:1] SELECT 3') | SELECT a | b "
         "FROM t"}};
    return samples;
}

} // namespace pragmascope::test
