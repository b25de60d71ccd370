#include "ui/data/data_session.h"

#include "core/starter_workload/query_import.h"
#include "core/starter_workload/schema_operations.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/widgets/background.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>

namespace pragmascope {
namespace {

// Deleting the database at once would wait for its runners.
void dismiss(UserDatabase* database) {
    if (database) {
        database->disconnect();
        database->abandon();
    }
}

} // namespace

DataSession::DataSession(RunnerOptions options, WorkloadReceiver receiver)
    : options_(std::move(options)), receiver_(std::move(receiver)) {}

DataSession::~DataSession() {
    for (UserDatabase* database : findChildren<UserDatabase*>()) {
        database->disconnect();
    }
}

DataSession::Stage DataSession::stage() const {
    if (!database_) {
        return Stage::Empty;
    }
    if (tuning_) {
        return Stage::Tuning;
    }
    return copying_ && database_->busy() ? Stage::Copying : Stage::Idle;
}

void DataSession::open(const QString& path) {
    dismiss(std::exchange(opening_, new UserDatabase(QFile::encodeName(path).toStdString(), options_, this)));
    const QString reading = "Reading " + QFileInfo(path).fileName();
    emit opening(reading + "…");
    connect(opening_, &UserDatabase::progressed, this, [this, reading](const RunProgress& progress) {
        emit opening(reading + QString(": %1%").arg(static_cast<int>(progress.fraction.value_or(0) * 100)));
    });
    connect(opening_, &UserDatabase::failed, this, [this](const Failed& failure) {
        emit failed("It was not opened. " + qt(capitalised(failure.message.text())));
        cancelOpening();
    });
    opening_->describe([this, path] {
        noteRecentFile(path);
        adopt(std::exchange(opening_, nullptr));
    });
}

void DataSession::cancelOpening() {
    dismiss(std::exchange(opening_, nullptr));
}

void DataSession::adopt(UserDatabase* database) {
    dismiss(std::exchange(database_, database));
    database_->disconnect(this);
    copying_ = false;
    plan_.reset();
    waitingQueries_ = {};
    waitingName_.clear();
    run_.reset();
    connect(database_, &UserDatabase::changed, this, [this] {
        copying_ = copying_ && database_->busy();
        emit changed();
    });
    connect(database_, &UserDatabase::progressed, this, &DataSession::progressed);
    connect(database_, &UserDatabase::failed, this, [this](const Failed& failure) {
        emit failed(qt(capitalised(failure.message.text())));
        if (failure.needsBlocking) {
            emit blockingNeeded();
        }
    });
    emit opened();
    // Neither a dump nor a current snapshot needs anything more from the original file.
    if (database_->isDump() || !database_->schema()->currentSnapshot.empty()) {
        takeSnapshot();
    }
}

void DataSession::takeSnapshot(Blocking blocking) {
    database_->stop();
    copying_ = true;
    database_->survey(
        [this] {
            copying_ = false;
            plan_ ? dryRun(*plan_) : propose(std::exchange(waitingQueries_, {}), std::exchange(waitingName_, {}));
        },
        blocking);
}

void DataSession::checkOriginal() {
    if (stage() == Stage::Idle && database_->ready() && !database_->isDump() && !database_->busy()) {
        database_->describe();
    }
}

void DataSession::propose(std::function<std::string()> read, const QString& name) {
    if (!database_->ready()) {
        waitingQueries_ = std::move(read);
        waitingName_ = name;
        return;
    }
    using Outcome = std::variant<Proposals, std::string>;
    const auto work = [queries = std::move(read), schema = *database_->schema(),
                       origin = database_->origin()]() -> Outcome {
        try {
            return queries ? proposalsFromQueries(queries(), schema, origin) : proposalsFor(schema);
        } catch (const std::exception& error) {
            return error.what();
        }
    };
    inBackground(*database_, work, [this, name, asked = database_](const Outcome& outcome) {
        if (const auto* refusal = std::get_if<std::string>(&outcome)) {
            emit failed("The queries of " + name + " were not taken: " + qt(*refusal));
        } else if (asked == database_) {
            dryRun({std::get<Proposals>(outcome), {}, {}, name});
        }
    });
}

void DataSession::dryRun(Plan plan) {
    const std::vector<OperationSpec> operations = plan.proposals.operations();
    const std::string setup = plan.proposals.setup;
    database_->attempt(
        Task::DryRun, operations, setup, [this, next = std::move(plan)](std::vector<Attempt> attempts) mutable {
            const bool first = !plan_;
            next.proposals.keepThoseThatWorked(attempts);
            next.attempts = std::move(attempts);
            // A new recording brings its own load.
            const bool keepsLoad = !first && (next.proposals.groups.empty() || !plan_->proposals.groups.empty());
            next.load = keepsLoad ? plan_->load : StatedLoad();
            if (adoptPlan(next) && (!first || !next.queriesName.isEmpty())) {
                emit replaced();
            }
        });
}

bool DataSession::adoptPlan(Plan plan) {
    bool taken = true;
    try {
        receiver_(starterFor(database_->source(), plan.proposals, plan.load).experiment, plan);
        plan_ = std::move(plan);
        if (!tuning_) {
            run_.reset(); // The run's advice was for another workload.
        }
    } catch (const InputError& error) {
        emit failed(qt(capitalised(error.what())));
        taken = false;
    }
    emit changed();
    return taken;
}

bool DataSession::setLoad(const StatedLoad& load) {
    Plan next = plan_.value_or(Plan());
    next.load = load;
    return adoptPlan(std::move(next));
}

void DataSession::keep(const OperationSpec& operation, const Attempt& attempt) {
    Plan next = plan_.value();
    std::vector<Proposal>& all = next.proposals.all;
    const auto same =
        std::ranges::find_if(all, [&](const Proposal& each) { return each.operation.name == operation.name; });
    (same == all.end() ? all.emplace_back() : *same).operation = operation;
    std::erase_if(next.attempts, [&](const Attempt& each) { return each.operation == operation.name; });
    next.attempts.push_back(attempt);
    next.edited = true;
    adoptPlan(std::move(next));
}

void DataSession::remove(const std::string& operation) {
    Plan next = plan_.value();
    std::erase_if(next.proposals.all, [&](const Proposal& each) { return each.operation.name == operation; });
    next.edited = true;
    adoptPlan(std::move(next));
}

void DataSession::markSaved() {
    if (plan_) {
        plan_->edited = false;
    }
}

void DataSession::resendWorkload() {
    if (plan_) {
        receiver_(starterFor(database_->source(), plan_->proposals, plan_->load).experiment, *plan_);
    }
}

void DataSession::tune(TuningRequest request, const QString& workFolder) {
    if (opening_) {
        throw InputError("another database is being opened. Wait for it, or cancel that");
    }
    database_->stop(); // Counting rows would slow the trials.
    RunnerOptions options = database_->options();
    options.workFolder = workFolder;
    run_ = std::make_unique<TuningRun>(std::move(request), std::move(options));
    tuning_ = true;
    connect(run_.get(), &TuningRun::advanced, this, &DataSession::tuningAdvanced);
    connect(run_.get(), &TuningRun::finished, this, [this] {
        tuning_ = false;
        emit changed();
        emit tuningEnded();
    });
}

void DataSession::stop() {
    tuning_ ? run_->stop() : database_->stop();
}

} // namespace pragmascope
