#pragma once

#include "core/operations/inspector.h"

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

namespace pragmascope {

/// What SQLite reported as done, whether or not it was measured.
struct Acknowledged {
    std::int64_t successes = 0;
    std::int64_t rows = 0; ///< The rows that the operation's last statement changed.
};

/// An operation that is ready to be drawn. The workers of every group share it.
class Operation {
public:
    Operation(const OperationSpec& spec, std::vector<Parameter> parameters);

    const OperationSpec& spec() const { return spec_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    /// Numbers the operation's runs, for any worker. Without a sequence parameter it gives zero, to avoid contention.
    std::int64_t takeSerial() { return numbered_ ? serials_.fetch_add(1, std::memory_order_relaxed) : 0; }

    /// Keeps SQLite's first message for each code, under the code's name. Any thread may call this and the next.
    void noteMessage(sqlite::ResultCode code, const char* message);
    std::string messageFor(const std::string& code) const;

    /// Only the worker pool's thread uses this, between measuring periods.
    Acknowledged acknowledged;

private:
    const OperationSpec& spec_;
    std::vector<Parameter> parameters_;
    bool numbered_;
    std::atomic<std::int64_t> serials_{0};
    mutable std::mutex messagesMutex_;
    std::map<std::string, std::string> messages_;
};

/// A trial's operations, with all that their parameters draw on.
class OperationSet {
public:
    /// Reads the columns that parameters draw from. `trial` must outlive the set.
    OperationSet(const TrialSpec& trial, Inspector& inspector);
    OperationSet(const OperationSet&) = delete;
    OperationSet& operator=(const OperationSet&) = delete;
    ~OperationSet() = default;

    /// Returns null if the trial has no operation of that name.
    Operation* find(const std::string& name);

private:
    Filler filler_;
    std::map<std::pair<std::string, std::string>, ColumnSample> columns_;
    std::deque<Operation> operations_;
};

/// A group's settings with its mix looked up. Workers read the plan, so it is replaced only between measuring periods.
struct GroupPlan {
    struct Part {
        Operation* operation;
        double weightUpTo; ///< The total weight of this part and those before it.
        bool shaped;       ///< See GroupSpec::shapes.
        bool queued;       ///< The operation goes to the group's one writing connection.
    };

    GroupPlan() = default;
    GroupPlan(GroupSpec group, OperationSet& operationSet);

    /// Draws an index into `parts`, by weight.
    std::size_t pick(Random& random) const;

    GroupSpec spec;
    std::vector<Part> parts;
};

} // namespace pragmascope
