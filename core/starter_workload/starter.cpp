#include "core/starter_workload/starter.h"

#include "core/editing/editing.h"
#include "core/settings/mix.h"
#include "core/settings/value_parsing.h"
#include "core/sql/own_sql.h"
#include "core/starter_workload/generated_rows.h"
#include "core/starter_workload/problem_loads.h"
#include "core/support/format.h"
#include "core/support/limits.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace pragmascope {
namespace {

constexpr auto mainGroup = "app";
constexpr std::int64_t usualProcesses = 4;
constexpr std::size_t mostRequests = 100;

double roundedToThreeDigits(double value) {
    const double scale = std::pow(10, 2 - std::floor(std::log10(value)));
    return std::round(value * scale) / scale;
}

class StarterBuilder {
public:
    StarterBuilder(const Assignment& source, const Proposals& proposals, const StatedLoad& load)
        : proposals_(proposals), load_(load), assumptions_(proposals.assumptions) {
        experiment_.title = std::filesystem::path(std::get<std::string>(source.value)).stem();
        experiment_.question = "How does this database do under concurrent load?";
        experiment_.settings.set(source.key, source.value);
    }

    Starter build() {
        if (std::ranges::none_of(proposals_.all, [](const Proposal& each) { return each.weight > 0; })) {
            throw InputError("no operation works on it" + (proposals_.notes.empty()
                                                               ? std::string(", as it has no table")
                                                               : ". " + proposals_.notes.front()));
        }
        describeData();
        addSettings();
        if (load_.problem != ReportedProblem::None) {
            if (!(load_.processes + load_.threads + load_.rate).empty()) {
                throw InputError("a problem brings a load of its own, so give no processes, threads or rate with it");
            }
            addLoadThatReproduces(load_.problem, proposals_, experiment_);
        } else {
            proposals_.groups.empty() ? addAssumedWorkers() : addRecordedWorkers();
            takeStatedLoad();
            chooseWhatToShow();
        }
        addOperationsInUse();
        experiment_.about = joined(std::array{experiment_.about, joined(assumptions_, " ")}, " ");
        experiment_.validate();
        return {experiment_, assumptions_};
    }

private:
    void set(const std::string& group, std::string_view name, const Value& value) {
        experiment_.settings.set(Key::of(Section::Group, name, group), value);
    }

    const Proposal* proposalNamed(const std::string& name) const {
        const auto found =
            std::ranges::find_if(proposals_.all, [&](const Proposal& each) { return each.operation.name == name; });
        return found == proposals_.all.end() ? nullptr : &*found;
    }

    void describeData() {
        std::int64_t covered = 0;
        for (const Proposal& each : proposals_.all) {
            covered += each.queriesCovered;
        }
        if (proposals_.queriesInAll > 0) {
            assumptions_.push_back(
                fmt::format("The workload covers {} of the {} {}.",
                            formatShare(static_cast<double>(covered) / static_cast<double>(proposals_.queriesInAll)),
                            formatCount(proposals_.queriesInAll), proposals_.queriesInAll == 1 ? "query" : "queries"));
        } else {
            assumptions_.emplace_back("The operations and their shares are guessed from the schema.");
        }
        if (!proposals_.filledTables.empty()) {
            experiment_.settings.set(Key::of(Section::Dataset, "setup"), proposals_.setup);
            assumptions_.push_back(fmt::format("Up to {} rows are generated for each empty table: {}.",
                                               formatCount(generatedRows), listOf(proposals_.filledTables, "and")));
        }
    }

    void addSettings() {
        if (load_.profile) {
            load_.profile->applyTo(experiment_.settings);
        }
        experiment_.settings.setAll(proposals_.stated);
        if (!proposals_.groups.empty()) {
            if (load_.profile) {
                throw InputError("a recording has the application's own settings, so give no profile with it");
            }
            experiment_.settings.setAll(proposals_.groups.front().settings);
        } else if (load_.problem == ReportedProblem::None) {
            assumptions_.emplace_back("A setting that is not stated has SQLite's default, which for a lock is to fail "
                                      "without waiting, and for a transaction is to begin DEFERRED.");
        }
    }

    void addAssumedWorkers() {
        Mix mix;
        for (const Proposal& each : proposals_.all) {
            if (each.weight > 0) {
                mix.push_back({each.operation.name, each.weight});
            }
        }
        experiment_.groups.emplace_back(mainGroup);
        set(mainGroup, "do", canonicalText(mix));
        set(mainGroup, "processes", usualProcesses);
        if (load_.processes.empty()) {
            assumptions_.push_back(
                fmt::format("{} processes are assumed, each running the whole mix.", usualProcesses));
        }
        assumptions_.emplace_back(load_.rate.empty()
                                      ? "The workers run flat out and do no work outside SQLite, so the application "
                                        "will gain less from any change than they do."
                                      : "The workers do no work outside SQLite, so their transactions are shorter and "
                                        "meet less often than the application's.");
    }

    // Returns the operation that runs these steps. There is none if they are too many, or the requests are.
    std::optional<std::string> operationFor(const std::vector<std::string>& steps) {
        if (steps.size() == 1) {
            return steps.front();
        }
        auto known = std::ranges::find(requests_, steps, &OperationSpec::steps);
        if (known == requests_.end() && requests_.size() < mostRequests && steps.size() <= limits::operations) {
            requests_.push_back(makeRequest("request_" + std::to_string(requests_.size() + 1), steps));
            known = requests_.end() - 1;
        }
        return known == requests_.end() ? std::nullopt : std::optional(known->name);
    }

    Mix mixOf(const RecordedGroup& group) {
        Mix mix;
        const auto add = [&](const std::string& operation, std::int64_t count) {
            const auto known = std::ranges::find(mix, operation, &WeightedOperation::operation);
            (known == mix.end() ? mix.emplace_back(operation, 0) : *known).weight += static_cast<double>(count);
        };
        std::vector<RecordedGroup::Request> requests = group.requests;
        std::ranges::stable_sort(requests, std::greater(), &RecordedGroup::Request::count);
        for (auto& [steps, count] : requests) {
            std::erase_if(steps, [&](const std::string& step) { return !proposalNamed(step); });
            const std::optional<std::string> whole = steps.empty() ? std::nullopt : operationFor(steps);
            for (const std::string& operation : whole ? std::vector{*whole} : steps) {
                add(operation, count);
            }
        }
        return mix;
    }

    // An operation that the user has added is in no recorded request.
    void addOwnOperationsTo(Mix& mix, double total) const {
        for (const Proposal& each : proposals_.all) {
            if (each.weight > 0 && each.queriesCovered == 0) {
                mix.push_back({each.operation.name, std::ceil(total / 20)});
            }
        }
    }

    void addRecordedWorkers() {
        bool staysConnected = false;
        for (const RecordedGroup& group : proposals_.groups) {
            Mix mix = mixOf(group);
            double total = 0;
            for (const WeightedOperation& each : mix) {
                total += each.weight;
            }
            const bool isMain = experiment_.groups.empty();
            if (isMain) {
                addOwnOperationsTo(mix, std::max(total, 1.0));
            }
            if (!mix.empty()) {
                const std::string& name =
                    experiment_.groups.emplace_back(isMain ? mainGroup : unusedName("job", experiment_.groups));
                set(name, "do", canonicalText(mix));
                setWorkers(name, group, std::max(total, 1.0) / toSeconds(group.length));
                staysConnected = staysConnected ||
                                 group.settings[Key::of(Section::Group, "connection", groupDefaults)] == Value("own");
            }
        }
        if (!staysConnected) {
            experiment_.settings.set(Key::of(Section::Run, "keep_open"), false);
        }
    }

    void setWorkers(const std::string& name, const RecordedGroup& group, double rate) {
        set(name, "processes", std::int64_t{group.processes});
        set(name, "threads", std::int64_t{group.threads});
        if (group.pool) {
            set(name, "pool", std::int64_t{*group.pool});
        }
        if (group.work > 0s) {
            set(name, "work", group.work);
        }
        setWhereItDiffers(name, group.settings);
        if (name == mainGroup && proposals_.wasSaturated && load_.rate.empty()) {
            assumptions_.push_back(fmt::format("At {} operations a second the application had little time to spare, so "
                                               "its workers run flat out here.",
                                               formatNumber(rate)));
            return;
        }
        // A trial of a few seconds must see a job at least once, and the job must still leave time for the others.
        const double least = std::min(0.5, 0.25 / std::max(toSeconds(group.timeInSqlite), 1e-6));
        if (rate < least) {
            assumptions_.push_back(
                fmt::format("The group {} ran once in {}, and here runs once in {}, so that a trial sees it.", name,
                            formatDuration(fromSeconds(1 / rate)), formatDuration(fromSeconds(1 / least))));
        }
        set(name, "rate", roundedToThreeDigits(std::clamp(std::max(rate, least), 0.001, 1e7)));
        if (group.processes * group.threads > 1 && rate >= 5) {
            set(name, "arrivals", std::string("poisson"));
        }
    }

    void setWhereItDiffers(const std::string& group, const Settings& its) {
        const Settings& shared = proposals_.groups.front().settings;
        for (const Settings* side : {&shared, &its}) {
            for (const auto& [key, value] : *side) {
                if (its[key] != shared[key] && !key.setting->fileWide) {
                    experiment_.settings.set({key.setting, group}, its[key]);
                }
            }
        }
    }

    void takeStatedLoad() {
        for (const auto& [name, typed] : {std::pair("processes", &load_.processes),
                                          std::pair("threads", &load_.threads), std::pair("rate", &load_.rate)}) {
            if (const Key key = Key::of(Section::Group, name, mainGroup); !typed->empty()) {
                const std::string& text = *typed;
                experiment_.settings.set(key, withErrorSubject(name, [&] { return parseValue(key, text); }));
            }
        }
        if (!load_.rate.empty()) {
            set(mainGroup, "arrivals", std::string("poisson"));
        }
    }

    // At a set rate the throughput is given, so the latency is what a change can improve.
    void chooseWhatToShow() {
        const Key rate = Key::of(Section::Group, "rate", mainGroup);
        const bool isPaced = std::holds_alternative<double>(experiment_.settings[rate]);
        if (isPaced) {
            experiment_.compareMetric = Metric{mainGroup, &fieldNamed("p99_ms")};
        }
        experiment_.chips = {isPaced ? Key::of(Section::Run, "load") : rate, Key::of(Section::Pragmas, "journal_mode"),
                             Key::of(Section::Group, "begin", groupDefaults),
                             Key::of(Section::Pragmas, "busy_timeout")};
    }

    void addOperationsInUse() {
        std::vector<std::string> used;
        for (const std::string& group : experiment_.groups) {
            for (const WeightedOperation& each :
                 parseMix(experiment_.settings.get<std::string>(Section::Group, "do", group))) {
                used.push_back(each.operation);
            }
        }
        for (const OperationSpec& request : requests_) {
            used.insert(used.end(), request.steps.begin(), request.steps.end());
        }
        for (const Proposal& each : proposals_.all) {
            if (std::ranges::count(used, each.operation.name) > 0) {
                experiment_.operations.push_back(each.operation);
            }
        }
        experiment_.operations.insert(experiment_.operations.end(), requests_.begin(), requests_.end());
    }

    const Proposals& proposals_;
    const StatedLoad& load_;
    Experiment experiment_;
    std::vector<OperationSpec> requests_;
    std::vector<std::string> assumptions_;
};

} // namespace

Starter starterFor(const Assignment& source, const Proposals& proposals, const StatedLoad& load) {
    return StarterBuilder(source, proposals, load).build();
}

} // namespace pragmascope
