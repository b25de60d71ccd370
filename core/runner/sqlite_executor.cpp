#include "core/runner/sqlite_executor.h"

#include "core/datasets/words.h"
#include "core/runner/busy_backoff.h"

#include <sqlite3.h>

#include <ctime>

namespace pragmascope {
namespace {

// Setting this pragma would replace our handler, and with ours installed it reads 0. So the handler answers for it.
constexpr std::string_view busyTimeout = "busy_timeout";

// Fixed when the dataset was built. Setting auto_vacuum again would write to the file from every connection.
bool isStoredInTheFile(const Pragma& pragma) {
    return pragma.name == "page_size" || pragma.name == "auto_vacuum";
}

} // namespace

SqliteExecutor::SqliteExecutor(const std::filesystem::path& database, const OperationSpec& operation, Random random,
                               LockWaiter& waiter)
    : connection_(database), statement_(connection_.prepare(operation.sql)), writes_(operation.writes()),
      random_(random), waiter_(waiter) {
    for (const ParameterSpec& parameter : operation.parameters) {
        bindings_.push_back({statement_.indexOf(parameter.name), parameter});
        bind(bindings_.back()); // So that whatever a generator sets up on first use is not measured.
    }
}

Outcome SqliteExecutor::execute() noexcept {
    for (const Binding& binding : bindings_) {
        bind(binding);
    }
    const Outcome outcome{statement_.tryRun(), Step::Statement};
    if (writes_ && outcome.succeeded()) {
        acknowledgedRows_ += sqlite3_changes64(connection_.handle());
    }
    return outcome;
}

PragmaList SqliteExecutor::configure(const PragmaList& pragmas) {
    // No worker runs now, so there is nothing to wait for and no stint to wait in.
    sqlite3_busy_handler(connection_.handle(), nullptr, nullptr);
    for (const Pragma& pragma : pragmas) {
        if (pragma.name == busyTimeout) {
            busyTimeout_ = std::chrono::milliseconds(pragma.value ? std::get<std::int64_t>(*pragma.value) : 0);
        } else if (pragma.value && !isStoredInTheFile(pragma)) {
            connection_.setPragma(pragma.name, *pragma.value);
        }
    }
    PragmaList effective;
    for (const Pragma& pragma : pragmas) {
        effective.push_back({pragma.name, pragma.name == busyTimeout ? PragmaValue(busyTimeout_.count())
                                                                     : connection_.pragma(pragma.name)});
    }
    sqlite3_busy_handler(connection_.handle(), onBusy, this);
    return effective;
}

int SqliteExecutor::onBusy(void* executor, int earlierSleeps) {
    auto& self = *static_cast<SqliteExecutor*>(executor);
    const auto delay = busyBackoff(earlierSleeps, self.busyTimeout_);
    return delay && self.waiter_.waitForLock(*delay) ? 1 : 0;
}

void SqliteExecutor::bind(const Binding& binding) {
    const ParameterSpec& parameter = binding.parameter;
    switch (parameter.generator) {
    case Generator::Uniform:
        statement_.bind(binding.index, random_.between(parameter.low, parameter.high));
        break;
    case Generator::Text:
        statement_.bind(binding.index, randomWords(random_, parameter.low, parameter.high));
        break;
    case Generator::Now:
        statement_.bind(binding.index, std::int64_t{std::time(nullptr)});
        break;
    }
}

} // namespace pragmascope
