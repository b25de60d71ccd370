#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// What a power cut can do, the mildest first.
enum class Durability { Durable, LastCommit, RecentCommits, SmallRisk, Corruptible };

/// "can lose recent commits".
std::string_view describe(Durability durability);
Durability durabilityUnder(const Value& journalMode, const Value& synchronous);
/// Of its least careful writer, by what was read back. Empty if nothing writes, or nothing was measured.
std::optional<Durability> durabilityOf(const CellResult& cell);

/// Where what a power cut can do differs between two cells that both write: "after a power cut, WAL can lose recent
/// commits and DELETE keeps every commit", with the names given. It goes by each cell's least careful writer, and by
/// the journal mode and synchronous level that were read back.
std::optional<std::string> describeDurabilityGap(const CellResult& one, const std::string& oneName,
                                                 const CellResult& other, const std::string& otherName);

} // namespace pragmascope
