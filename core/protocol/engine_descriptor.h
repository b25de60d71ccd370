// What the front end and the runners know of each engine. How one is started is in core/engines/measuring.cpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmascope {

enum class Extra; // See extras.h.

enum class Engine { Sqlite, PostgresSocket, PostgresTcp, DuckDb };

struct EngineDescriptor {
    std::string_view id;      ///< The value of `run.engine`: "postgres-tcp".
    std::string_view title;   ///< That value as people read it: "PostgreSQL TCP".
    std::string_view product; ///< The name in messages, however the engine is reached: "PostgreSQL".
    /// The key under which an operation can give this engine other SQL: "postgres_sql". It is empty for SQLite.
    std::string_view dialect{};
    std::optional<Extra> extra{}; ///< The program or library that must be installed.
    /// The second runner is started with this argument if it must prepare its process before it reads its job.
    std::string_view runnerArgument{};
    bool overTcp = false; ///< Clients reach the engine on 127.0.0.1.
    /// Queries can read and sort by an index's columns. Otherwise an index serves only lookups.
    bool hasOrderedIndexes = false;
};

const EngineDescriptor& descriptorOf(Engine engine);
std::optional<Engine> engineWithId(std::string_view id);

/// Returns the descriptor's `product`.
std::string_view nameOf(Engine engine);

/// Says whether the other engines have a setting that is paired with this pragma.
bool appliesOnEveryEngine(std::string_view pragma);

/// Returns each distinct `dialect`, in the order in which an experiment's file is written.
std::vector<std::string> allDialects();

} // namespace pragmascope
