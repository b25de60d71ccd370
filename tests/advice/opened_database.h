#pragma once

#include "core/experiment_files/experiment_reader.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/sqlite/connection.h"
#include "core/starter_workload/schema_operations.h"
#include "core/starter_workload/starter.h"
#include "core/starter_workload/user_database.h"
#include "tests/driver/running.h"

#include <numeric>

namespace pragmascope::test {

constexpr std::string_view awkwardSchema = R"sql(
CREATE TABLE "Größe ""x"""("order" INTEGER PRIMARY KEY, "名前" TEXT NOT NULL UNIQUE, "a.b" REAL, twice AS ("a.b" * 2));
CREATE TABLE pairs(code TEXT, day INT, n INT CHECK (n >= 0), PRIMARY KEY (code, day)) WITHOUT ROWID;
CREATE TABLE links(one REFERENCES "Größe ""x""", other REFERENCES "Größe ""x""", note, PRIMARY KEY (one, other));
CREATE TABLE empty(id INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE INDEX by_n ON pairs(n);
CREATE VIEW big AS SELECT * FROM pairs WHERE n > 5;
CREATE VIRTUAL TABLE words USING fts5(body);
CREATE TRIGGER indexed AFTER INSERT ON pairs BEGIN INSERT INTO words VALUES (new.code || ' "and" more'); END;
WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 300) INSERT INTO "Größe ""x""" SELECT i * 3, 'secret' || i, i FROM c;
INSERT INTO pairs SELECT 'secret' || "order" % 40, "order", "order" % 9 FROM "Größe ""x""";
INSERT INTO links SELECT "order", 3, "order" % 5 FROM "Größe ""x""";
)sql";

inline std::filesystem::path made(const TemporaryFolder& folder, const std::string& sql) {
    std::filesystem::path file = folder / "my data?.db";
    sqlite::Connection(file, sqlite::OpenMode::Create).execute("PRAGMA synchronous = OFF;" + sql);
    return file;
}

/// Takes a file as far as `pragmascope init` does.
struct Opened {
    explicit Opened(const std::filesystem::path& file, const std::string& queries = "") : database(file, {}) {
        QObject::connect(&database, &UserDatabase::failed,
                         [this](const Failed& failure) { refusal = failure.message.text(); });
        database.describe([&] {
            database.survey([&] {
                proposals = queries.empty() ? proposalsFor(*database.schema())
                                            : proposalsFromQueries(queries, *database.schema(), database.origin());
                database.attempt(Task::DryRun, proposals.operations(), proposals.setup,
                                 [this](const auto& attempts) { proposals.keepThoseThatWorked(attempts); });
            });
        });
        settle();
    }

    void settle() const {
        std::ignore = eventually([this] { return !database.busy(); });
    }
    std::string notes() const { return std::accumulate(proposals.notes.begin(), proposals.notes.end(), refusal); }
    /// Unless a problem brings its own load, one process runs the mix, so that no failure comes from a lock.
    Experiment starter(ReportedProblem problem = ReportedProblem::None, const Overrides& more = {}) const {
        const StatedLoad load{.problem = problem, .processes = problem == ReportedProblem::None ? "1" : ""};
        const std::string toml = writeExperiment(starterFor(database.source(), proposals, load).experiment);
        return overridden(overridden(readExperiment(toml, "starter"), {"run.duration=300ms", "run.warmup=0"}), more);
    }

    UserDatabase database;
    Proposals proposals;
    std::string refusal;
};

inline std::int64_t failuresIn(const Result& result) {
    std::int64_t failures = 0;
    for (std::size_t group = 0; group < result.experiment.groups.size(); ++group) {
        failures += result.cells[0].figures(group).value().tally.errors();
    }
    return failures;
}

} // namespace pragmascope::test
