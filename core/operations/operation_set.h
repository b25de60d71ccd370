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
    std::int64_t rows = 0; ///< That the operation's last statement changed.
};

/// An operation that is ready to be drawn. The workers of every group share it.
class Operation {
public:
    Operation(const OperationSpec& spec, std::vector<Parameter> parameters);

    const OperationSpec& spec() const { return spec_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    /// Any worker. Always zero where no parameter is a sequence, which spares them the shared counter.
    std::int64_t takeSerial() { return numbered_ ? serials_.fetch_add(1, std::memory_order_relaxed) : 0; }

    /// Any thread. The first of SQLite's messages for each code is kept, by the code's name.
    void noteMessage(sqlite::ResultCode code, const char* message);
    std::string messageFor(const std::string& code) const;

    /// The crew's thread, between stints.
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
    /// `trial` outlives it. Reads the columns that parameters draw from.
    OperationSet(const TrialSpec& trial, Inspector& inspector);
    OperationSet(const OperationSet&) = delete;
    OperationSet& operator=(const OperationSet&) = delete;
    ~OperationSet() = default;

    /// Null if the trial has none so named.
    Operation* find(const std::string& name);

private:
    Filler filler_;
    std::map<std::pair<std::string, std::string>, ColumnSample> columns_;
    std::deque<Operation> operations_;
};

/// A group's settings with its mix looked up. Its workers read it during a stint, and it is replaced between stints.
struct GroupPlan {
    struct Part {
        Operation* operation;
        double weightUpTo; ///< Of this part and those before it.
        bool shaped;       ///< See GroupSpec::shapes.
        bool queued;       ///< It goes to the group's one writing connection.
    };

    GroupPlan() = default;
    GroupPlan(GroupSpec group, OperationSet& operationSet);

    /// An index of `parts`.
    std::size_t pick(Random& random) const;

    GroupSpec spec;
    std::vector<Part> parts;
};

} // namespace pragmascope
