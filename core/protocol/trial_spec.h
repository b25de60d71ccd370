#pragma once

// One trial with every setting resolved: all that the runner knows of an experiment.

#include "core/support/time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace pragmascope {

/// Names one cached file. The page size and auto-vacuum mode are part of it because SQLite fixes both when a
/// database is created.
struct DatasetSpec {
    std::string name;
    double scale = 1;
    std::int64_t seed = 1;
    std::optional<std::int64_t> pageSize;
    std::optional<std::string> autoVacuum;
    bool operator==(const DatasetSpec&) const = default;
};

/// A pragma's value as SQLite takes or gives it: a number or a keyword.
using PragmaValue = std::variant<std::int64_t, std::string>;

struct Pragma {
    std::string name;
    std::optional<PragmaValue> value; ///< Empty leaves the library's default, which is still read back.
    bool operator==(const Pragma&) const = default;
};

using PragmaList = std::vector<Pragma>;

enum class Generator {
    Uniform, ///< An integer from `low` to `high`.
    Text,    ///< Words, `low` to `high` bytes of them.
    Now,     ///< Seconds since 1970.
};

struct ParameterSpec {
    std::string name; ///< Without the colon.
    Generator generator = Generator::Uniform;
    std::int64_t low = 0;
    std::int64_t high = 0;
    bool operator==(const ParameterSpec&) const = default;
};

/// One statement, run in autocommit.
struct OperationSpec {
    std::string name;
    std::string sql;
    std::vector<ParameterSpec> parameters;
    /// The table that it inserts into, whose rows are counted afterwards. Empty for a read.
    std::string insertsInto;

    bool writes() const { return !insertsInto.empty(); }
    bool operator==(const OperationSpec&) const = default;
};

struct GroupSpec {
    std::string name;
    int threads = 1;
    /// Operations a second for the whole group. Empty is flat out; 0 is connected but idle.
    std::optional<double> rate;
    OperationSpec operation;

    bool idle() const { return rate == 0.0; }
    bool operator==(const GroupSpec&) const = default;
};

/// The part of a trial that can be replaced while it runs.
struct Workload {
    PragmaList pragmas;
    std::vector<GroupSpec> groups;

    /// The value asked for, if any.
    std::optional<PragmaValue> pragma(std::string_view name) const {
        for (const Pragma& candidate : pragmas) {
            if (candidate.name == name) {
                return candidate.value;
            }
        }
        return std::nullopt;
    }
    bool operator==(const Workload&) const = default;
};

/// The longest time between two samples.
constexpr Duration sampleInterval = 200ms;

struct TrialSpec {
    DatasetSpec dataset;
    Workload workload;
    Duration warmup{};
    std::optional<Duration> duration; ///< Empty runs until stopped: live play.
    std::uint64_t seed = 1;
    bool memoryStatistics = false;
    /// Bytes by which the trial's files may grow. Empty is 4 GiB, or half the free space if less.
    std::optional<std::int64_t> diskLimit;
    bool live() const { return !duration; }
    bool operator==(const TrialSpec&) const = default;
};

} // namespace pragmascope
