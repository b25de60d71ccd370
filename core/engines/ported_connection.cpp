#include "core/engines/ported_connection.h"

#include "core/support/errors.h"
#include "core/workers/application_work.h"
#include "core/workers/retrying.h"

namespace pragmascope::engines {
namespace {

bool rest(Waiter& waiter, Duration length) {
    return length == 0s || waiter.sleep(length);
}

} // namespace

PragmaList PortedConnection::configure() {
    if (!client_) {
        open();
    }
    PragmaList effective = client_->configure(plan_.spec);
    effective.insert(effective.end(), asLoaded_.begin(), asLoaded_.end());
    parts_.resize(plan_.parts.size());
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        prepare(part);
    }
    if (plan_.spec.connection == ConnectionMode::PerOperation) {
        close();
    }
    return effective;
}

void PortedConnection::execute(std::span<Request> requests, Waiter& waiter) {
    runWithRetries(requests, plan_, waiter, nullptr, [&](Duration& /*waited*/) { return attempt(requests, waiter); });
}

void PortedConnection::interrupt() {
    if (const std::unique_lock lock(clientChange_, std::try_to_lock); lock && client_) {
        client_->interrupt();
    }
}

void PortedConnection::open() {
    std::unique_ptr<Client> opened = server_.connect();
    const std::scoped_lock lock(clientChange_);
    client_ = std::move(opened);
}

void PortedConnection::close() {
    for (std::optional<Part>& part : parts_) {
        part.reset();
    }
    const std::scoped_lock lock(clientChange_);
    client_.reset();
}

void PortedConnection::prepare(std::size_t part) {
    if (const Operation& operation = *plan_.parts[part].operation; !parts_[part] && operation.spec().steps.empty()) {
        parts_[part].emplace(Part{{*client_, operation.spec(), engine_}, Arguments(operation)});
    }
}

Outcome PortedConnection::attempt(std::span<Request> requests, Waiter& waiter) {
    const bool reconnects = plan_.spec.connection == ConnectionMode::PerOperation;
    Outcome outcome{.step = Step::Open};
    try {
        if (reconnects && !client_) {
            open();
            client_->configure(plan_.spec);
        }
        if (reconnects) {
            std::ranges::for_each(requests, [this](const Request& request) { prepare(request.part); });
        }
        outcome.code = transact(requests, waiter, outcome.step) ? sqlite::ResultCode::Ok : cutShort;
    } catch (const EngineError& error) {
        outcome.code = error.code();
        plan_.parts[requests.front().part].operation->noteMessage(error.code(), error.what());
    } catch (const InputError&) {
        outcome.code = cutShort; // The SQL was prepared before, so only the final interrupt can have refused it.
    }
    rollBack();
    const bool wrote = std::ranges::any_of(
        requests, [](const Request& request) { return request.rows.changed > 0 || request.rows.changedSchema; });
    for (Request& request : requests) {
        request.transactionWrote = wrote;
    }
    if (reconnects && (!outcome.succeeded() || !requests.front().anotherStepFollows)) {
        close();
    }
    return outcome;
}

bool PortedConnection::transact(std::span<Request> requests, Waiter& waiter, Step& step) {
    const std::size_t first = requests.front().part;
    const TransactionShape shape = plan_.parts[first].shaped ? plan_.spec.transaction : TransactionShape();
    const bool batched = requests.size() > 1;
    TimePoint mark = batched ? Clock::now() : TimePoint();
    if (batched || shape.hold > 0s || parts_[first]->operation.statementCount() > 1 ||
        !plan_.parts[first].operation->spec().afterStatements.empty()) {
        step = Step::Begin;
        inTransaction_ = true;
        client_->execute("BEGIN");
    }
    step = Step::Statement;
    for (Request& request : requests) {
        if ((&request != &requests.front() && !rest(waiter, shape.pause)) || !run(request, waiter)) {
            return false;
        }
        if (batched) {
            const TimePoint now = Clock::now();
            request.service = now - std::exchange(mark, now);
        }
    }
    if (inTransaction_) {
        step = Step::Commit;
        if (!rest(waiter, shape.hold)) {
            return false;
        }
        // Interrupted, DuckDB can commit and report a failure all the same.
        const std::scoped_lock undisturbed(clientChange_);
        client_->execute("COMMIT");
        inTransaction_ = false;
    }
    return true;
}

bool PortedConnection::run(Request& request, Waiter& waiter) {
    auto& [operation, arguments] = *parts_[request.part];
    arguments.draw(request.seed, request.serial);
    request.rows = {};
    if (request.reader) {
        request.reader->startOver();
    }
    for (std::size_t statement = 0; statement < operation.statementCount(); ++statement) {
        if (statement > 0 && !rest(waiter, plan_.spec.transaction.pause)) {
            return false;
        }
        const sqlite::RowCounts rows = operation.run(statement, arguments, request.reader);
        request.rows.returned += rows.returned;
        request.rows.changedSchema = request.rows.changedSchema || rows.changedSchema;
        request.rows.changed += request.changedByLastStatement = rows.changed;
        if (const auto& after = plan_.parts[request.part].operation->spec().afterStatements; statement < after.size()) {
            keepACoreBusy(after[statement].work, waiter);
            if (!rest(waiter, after[statement].pause)) {
                return false;
            }
        }
    }
    return true;
}

// The interrupt that ends a measuring period can hit the ROLLBACK too, and DuckDB refuses one after a failed COMMIT.
void PortedConnection::rollBack() {
    constexpr int mostTries = 3;
    for (int tries = 0; inTransaction_; ++tries) {
        try {
            client_->execute("ROLLBACK");
            inTransaction_ = false;
        } catch (const EngineError&) {
            inTransaction_ = tries + 1 < mostTries;
        }
    }
}

} // namespace pragmascope::engines
