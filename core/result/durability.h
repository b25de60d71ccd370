#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// What a power cut can do, the mildest first.
enum class Durability { Durable, LastCommit, RecentCommits, SmallRisk, Corruptible };

/// Returns a phrase such as "can lose recent commits".
std::string_view describe(Durability durability);
Durability durabilityUnder(const Value& journalMode, const Value& synchronous);
/// Returns the durability of the cell's least careful writer, by the pragmas that were read back. A cell has none if
/// nothing writes or nothing was measured.
std::optional<Durability> durabilityOf(const CellResult& cell);

/// Describes two cells that both write and whose `durabilityOf` differs, under the names given: "after a power cut, WAL
/// can lose recent commits and DELETE keeps every commit". Returns nothing for any other pair.
std::optional<std::string> describeDurabilityGap(const CellResult& one, const std::string& oneName,
                                                 const CellResult& other, const std::string& otherName);

} // namespace pragmascope
