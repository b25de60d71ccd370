#include "core/result/durability.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace pragmascope {
std::string_view describe(Durability durability) {
    constexpr std::array words{"keeps every commit", "can lose its last commit", "can lose recent commits",
                               "has a small risk of corruption", "can be corrupt"};
    return words.at(static_cast<std::size_t>(durability));
}

Durability durabilityUnder(const Value& journal, const Value& level) {
    if (level == Value("off") || journal == Value("off") || journal == Value("memory")) {
        return Durability::Corruptible;
    }
    if (level == Value("normal")) {
        return journal == Value("wal") ? Durability::RecentCommits : Durability::SmallRisk;
    }
    // Only DELETE commits by unlinking a file, which FULL does not sync.
    return journal == Value("delete") && level == Value("full") ? Durability::LastCommit : Durability::Durable;
}

std::optional<Durability> durabilityOf(const CellResult& cell) {
    std::optional<Durability> weakest;
    const auto& groups = cell.spec.workload.groups;
    for (std::size_t group = 0; group < groups.size() && !cell.counted().empty(); ++group) {
        if (groups[group].does(Activity::Write) && !groups[group].idle()) {
            weakest =
                std::max(weakest.value_or(Durability::Durable),
                         durabilityUnder(cell.effective(group, "journal_mode"), cell.effective(group, "synchronous")));
        }
    }
    return weakest;
}

std::optional<std::string> describeDurabilityGap(const CellResult& one, const std::string& oneName,
                                                 const CellResult& other, const std::string& otherName) {
    const auto first = durabilityOf(one);
    const auto second = durabilityOf(other);
    if (!first || !second || first == second) {
        return std::nullopt;
    }
    return fmt::format("after a power cut, {} {} and {} {}", oneName, describe(*first), otherName, describe(*second));
}

} // namespace pragmascope
