#include "core/capacity/capacity_search.h"

#include "core/capacity/load_judge.h"
#include "core/capacity/rate_search.h"
#include "core/experiment/plan.h"
#include "core/support/format.h"
#include "core/support/lists.h"

#include <algorithm>

namespace pragmascope {
namespace {

class CapacitySearch {
public:
    CapacitySearch(Capacity& capacity, TrialSource& source, const std::function<void(const Capacity&)>& observer)
        : capacity_(capacity), request_(capacity.request), source_(source), observer_(observer) {}

    void run() {
        std::vector<DatasetSpec> prepared;
        for (const CellResult& each : capacity_.plan.cells) {
            if (std::ranges::count(prepared, each.spec.dataset) == 0) {
                prepared.push_back(each.spec.dataset);
                capacity_.plan.environment = source_.prepare(experimentOf(each.cell, std::string(flatOut))).environment;
            }
        }
        began_ = source_.elapsed();
        std::vector<Open> open;
        for (CaseCapacity& found : capacity_.cases) {
            if (const std::optional<double> fullSpeed = measureFullSpeed(found)) {
                // A slower trial would hold too few operations to judge.
                open.push_back({&found, RateSearch(*fullSpeed, 3 / toSeconds(request_.trialLength))});
            }
        }
        while (!open.empty()) {
            const int trialsLeft = trialsLeftInAll() / static_cast<int>(open.size());
            std::erase_if(open, [&](Open& each) { return !takeAStep(each, trialsLeft); });
        }
    }

private:
    struct Open {
        CaseCapacity* found;
        RateSearch search;
    };

    Experiment experimentOf(const Cell& cell, const Value& rate) const {
        Experiment pinned = request_.experiment.pinnedTo(cell.settings);
        pinned.variants.clear();
        pinned.settings.eraseIf([](const Key& key) { return key == Key::variant(); });
        // The search is for the rate itself, whatever run.load multiplies it by.
        const auto* number = std::get_if<double>(&rate);
        pinned.settings.set(Key::of(Section::Group, "rate", request_.group),
                            number ? *number / pinned.settings.get<double>(Section::Run, "load") : rate);
        return withTrialsOf(std::move(pinned), request_.trialLength);
    }

    int trialsLeftInAll() const {
        const Duration now = source_.elapsed();
        const Duration each = std::max<Duration>((now - began_) / std::max(trials_, 1), 1ms);
        return static_cast<int>(std::min<std::int64_t>((request_.budget - now - 300ms) / each, INT32_MAX));
    }

    /// Returns nothing, and gives the case its error, if the trial failed.
    std::optional<Result> measure(CaseCapacity& found, const Value& rate, std::string stage) {
        const auto* perSecond = std::get_if<double>(&rate);
        capacity_.stage = std::move(stage);
        capacity_.activity = joined(std::array{capacity_.cases.size() > 1 ? found.cell.label : "",
                                               perSecond ? formatNumber(*perSecond) + " a second" : "full speed"},
                                    " at ");
        if (observer_) {
            observer_(capacity_);
        }
        Result result = Result::planned(experimentOf(found.cell, rate));
        result.environment = capacity_.plan.environment;
        TrialRecord trial = source_.measure(result.experiment, trials_++);
        while (needsRetaking(trial, found.cell.settings)) {
            const int retakes = trial.retakes + 1;
            trial = source_.measure(result.experiment, trials_++);
            trial.retakes = retakes;
        }
        if (trial.status != Status::Completed || trial.measured == 0s) {
            found.error = trial.error.empty() ? "its trial measured nothing" : trial.error;
            return std::nullopt;
        }
        result.cells.front().trials.push_back(std::move(trial));
        return result;
    }

    std::optional<double> measureFullSpeed(CaseCapacity& found) {
        const std::optional<Result> result = measure(found, std::string(flatOut), "Searching");
        if (!result) {
            return std::nullopt;
        }
        return result->cells.front().figures(result->groupIndex(request_.group))->opsPerSecond;
    }

    /// Returns false once the case is done.
    bool takeAStep(Open& open, int trialsLeft) {
        const std::optional<RateSearch::Step> step = open.search.next(*open.found, trialsLeft);
        const std::optional<Result> result =
            step ? measure(*open.found, step->rate, step->confirms ? "Confirming" : "Searching") : std::nullopt;
        if (result) {
            LoadPoint point = judgeLoad(request_, *result, step->rate);
            point.confirms = step->confirms;
            open.search.take(std::move(point), *open.found);
        }
        return result.has_value();
    }

    Capacity& capacity_;
    const CapacityRequest& request_;
    TrialSource& source_;
    const std::function<void(const Capacity&)>& observer_;
    Duration began_{};
    int trials_ = 0;
};

} // namespace

Capacity searchCapacity(const CapacityRequest& request, TrialSource& source,
                        const std::function<void(const Capacity&)>& observer) {
    Capacity capacity(request);
    try {
        CapacitySearch(capacity, source, observer).run();
        capacity.status = Status::Completed;
    } catch (const TrialSource::Stopped& stopped) {
        capacity.status = stopped.outOfTime ? Status::Completed : Status::Cancelled;
    } catch (const std::runtime_error& error) {
        capacity.error = error.what();
        capacity.refused = dynamic_cast<const InputError*>(&error) != nullptr;
    }
    const auto failed = [](const CaseCapacity& each) { return !each.error.empty(); };
    if (!capacity.error.empty() ||
        (capacity.status == Status::Completed && std::ranges::any_of(capacity.cases, failed))) {
        capacity.status = Status::Failed;
    }
    return capacity;
}

CapacityRun::CapacityRun(const CapacityRequest& request, RunnerOptions options, QObject* parent)
    : SearchRun(request.budget, parent), capacity_(request) {
    start(std::move(options), [this, request](TrialSource& source) {
        const auto show = [this](const Capacity& capacity) {
            post(capacity.stage, capacity.activity, [this, capacity] { capacity_ = capacity; });
        };
        show(searchCapacity(request, source, show));
    });
}

} // namespace pragmascope
