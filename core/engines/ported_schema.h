// A SQLite database's tables in the words of PostgreSQL and DuckDB. Every name is in lower case.
#pragma once

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

namespace pragmascope::engines {

struct PortedTable {
    std::string name;                  ///< Not quoted.
    std::vector<std::string> creation; ///< Before its rows.
    std::string source;                ///< For SQLite: its rows, each value in its column's new type.
    std::int64_t rows = 0;
    std::vector<std::string> indexing{}; ///< After its rows.
};

/// What the engine may well refuse, and the trial can do without.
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

/// It reads every row: SQLite lets a column hold any type, so each gets the narrowest one that holds all its values.
PortedSchema portSchema(sqlite::Connection& dataset, Engine engine, const JobMonitor& monitor);

} // namespace pragmascope::engines
