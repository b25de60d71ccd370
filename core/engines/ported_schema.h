// A SQLite database's tables in the words of PostgreSQL and DuckDB. Every name is in lower case.
#pragma once

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

namespace pragmascope::engines {

struct PortedTable {
    std::string name;                  ///< The name is not quoted.
    std::vector<std::string> creation; ///< The statements to run before the rows are loaded.
    std::string source;                ///< The SQLite query that gives the rows, each value in its column's new type.
    std::int64_t rows = 0;
    std::vector<std::string> indexing{}; ///< The statements to run after the rows are loaded.
};

/// A part of the schema that the engine may well refuse, and that the trial can do without.
struct Addition {
    std::string title; ///< "the view recent"
    std::string sql;
};

struct PortedSchema {
    std::vector<PortedTable> tables;
    std::vector<Addition> additions;
    std::vector<Addition> foreignKeys;
    std::vector<std::string> setAside; ///< See EngineReport.
};

/// Translates the schema. SQLite lets a column hold any type, so every row is read to find the narrowest that fits.
PortedSchema portSchema(sqlite::Connection& dataset, Engine engine, const JobMonitor& monitor);

} // namespace pragmascope::engines
