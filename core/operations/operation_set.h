#pragma once

#include "core/operations/inspector.h"
#include "core/operations/sample_source.h"
#include "core/support/shared_memory.h"

#include <array>
#include <atomic>
#include <deque>
#include <map>

namespace pragmascope {

/// What SQLite reported as done, whether or not it was measured.
struct Acknowledged {
    std::int64_t successes = 0;
    std::int64_t rows = 0; ///< The rows that the operation's last statement changed.
};

/// An operation that is ready to be drawn. The workers of every group share it, in every process.
class Operation {
public:
    Operation(const OperationSpec& spec, std::size_t index, std::vector<Parameter> parameters, bool usesVirtualTables);

    const OperationSpec& spec() const { return spec_; }
    /// Returns the operation's place in TrialSpec::operations.
    std::size_t index() const { return index_; }
    bool usesVirtualTables() const { return usesVirtualTables_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    /// Numbers the operation's runs, for any worker. Without a sequence parameter it gives zero, to avoid contention.
    std::int64_t takeSerial() { return numbered_ ? state_->serials.fetch_add(1, std::memory_order_relaxed) : 0; }

    /// Keeps SQLite's first message for each of the first few codes. Any thread may call this and the next.
    void noteMessage(sqlite::ResultCode code, const char* message);
    std::string messageFor(const std::string& code) const;

    /// Only the worker pool's thread uses this, between measuring periods.
    Acknowledged acknowledged;

private:
    struct Message {
        std::atomic<sqlite::ResultCode> code = sqlite::ResultCode::Ok; ///< Setting this claims the message.
        std::atomic<bool> written = false;
        std::array<char, 201> text{};
    };
    struct SharedState {
        std::atomic<std::int64_t> serials = 0;
        std::array<Message, 16> messages;
    };

    const OperationSpec& spec_;
    std::size_t index_;
    bool usesVirtualTables_;
    std::vector<Parameter> parameters_;
    bool numbered_;
    shared::Ptr<SharedState> state_ = shared::make<SharedState>();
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
    std::map<SampleSource, ColumnSample> samples_;
    std::deque<Operation> operations_;
};

/// A group's settings with its mix looked up. Workers read the plan, so it is replaced only between measuring periods.
struct GroupPlan {
    struct Part {
        Operation* operation;
        double weightUpTo;                ///< The total weight of this part and those before it.
        bool shaped;                      ///< See GroupSpec::shapes.
        bool queued;                      ///< The operation goes to the group's one writing connection.
        std::size_t share = 0;            ///< The place in the mix under which the part is counted.
        std::vector<std::size_t> steps{}; ///< A request's parts, in order.

        Activity activity() const { return operation->spec().activity; }
    };

    GroupPlan() = default;
    GroupPlan(GroupSpec group, OperationSet& operationSet);

    /// Draws an index into the mix, by weight.
    std::size_t pick(Random& random) const;

    /// Returns SQLite's message for a failure of that part of the mix, or of one of its steps. See Operation.
    std::string messageFor(std::size_t share, const std::string& code) const;
    /// Says whether an operation is more than its SQL: it has steps or work, or waits for a pool.
    bool makesRequests() const { return spec.pool || spec.work > 0s || parts.size() > spec.mix.size(); }

    GroupSpec spec;
    std::vector<Part> parts; ///< The mix comes first, in its order, and then the steps of its requests.
};

} // namespace pragmascope
