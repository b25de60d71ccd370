#include "core/result/result.h"

#include "core/support/spelling.h"

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace pragmascope {
namespace {

std::optional<GroupFigures> figuresOf(const TrialRecord& trial, const TrialSpec& spec, std::size_t group,
                                      std::string_view operation) {
    const std::vector<Share>& mix = spec.workload.groups.at(group).mix;
    const auto share = std::ranges::find(mix, operation, &Share::operation);
    if (operation.empty() || (share != mix.end() && mix.size() == 1)) {
        return trial.figures(group);
    }
    return share == mix.end() ? std::nullopt : std::optional(trial.figures(group, share - mix.begin()));
}

std::optional<std::int64_t> walBytesOf(const TrialRecord& trial, const TrialSpec& spec, WalSize size) {
    const std::int64_t bytes = size == WalSize::Peak ? trial.walPeakBytes : trial.walEndBytes;
    return spec.onSqlite() ? std::optional(bytes) : std::nullopt;
}

} // namespace

std::vector<const TrialRecord*> CellResult::counted() const {
    std::vector<const TrialRecord*> found;
    for (const TrialRecord& trial : trials) {
        if (trial.measured > 0s && (trial.status == Status::Completed || spec.live())) {
            found.push_back(&trial);
        }
    }
    return found;
}

std::optional<GroupFigures> CellResult::figures(std::size_t group, std::string_view operation) const {
    GroupFigures total;
    std::vector<double> rates;
    for (const TrialRecord* trial : counted()) {
        if (const std::optional<GroupFigures> one = figuresOf(*trial, spec, group, operation)) {
            total.tally += one->tally;
            total.measured += one->measured;
            total.isPartOfMix = one->isPartOfMix;
            addWorkers(total.workers, one->workers);
            rates.push_back(one->opsPerSecond);
        }
    }
    if (rates.empty()) {
        return std::nullopt;
    }
    total.opsPerSecond = median(rates);
    return total;
}

std::optional<std::int64_t> CellResult::walBytes(WalSize size) const {
    std::optional<std::int64_t> peak;
    for (const TrialRecord* trial : counted()) {
        peak = std::max(peak, walBytesOf(*trial, spec, size));
    }
    return peak;
}

const EngineReport* CellResult::engineReport() const {
    for (const TrialRecord& trial : trials | std::views::reverse) {
        if (!trial.engine.software.empty()) {
            return &trial.engine;
        }
    }
    return nullptr;
}

Duration CellResult::measured() const {
    Duration total{};
    for (const TrialRecord* trial : counted()) {
        total += trial->measured;
    }
    return total;
}

bool CellResult::reachedDiskLimit() const {
    return std::ranges::any_of(trials, &TrialRecord::reachedDiskLimit);
}

std::vector<const TrialRecord*> CellResult::spoiled() const {
    std::vector<const TrialRecord*> found = counted();
    std::erase_if(found, [](const TrialRecord* trial) { return !trial->disturbance(); });
    return found;
}

std::string_view CellResult::remark() const {
    if (status == Status::Failed || status == Status::Cancelled) {
        return nameOf(status);
    }
    if (const std::vector<const TrialRecord*> disturbed = spoiled(); !disturbed.empty()) {
        return labelOf(*disturbed.front()->disturbance());
    }
    return reachedDiskLimit() ? "cut short" : "";
}

std::vector<Check> CellResult::checks() const {
    std::vector<Check> totals;
    for (const TrialRecord& trial : trials) {
        for (const Check& check : trial.checks) {
            const auto same = [&](const Check& each) { return each.name == check.name && each.table == check.table; };
            if (const auto total = std::ranges::find_if(totals, same); total != totals.end()) {
                total->acknowledged += check.acknowledged;
                total->found += check.found;
            } else {
                totals.push_back(check);
            }
        }
    }
    return totals;
}

std::string CellResult::error() const {
    const auto failed = std::ranges::find(trials, Status::Failed, &TrialRecord::status);
    return failed == trials.end() ? "" : failed->error;
}

Value CellResult::effective(std::size_t group, std::string_view pragma) const {
    for (const TrialRecord& trial : trials) {
        if (group < trial.effective.size()) {
            const PragmaList& answers = trial.effective[group].at(0);
            const auto found = std::ranges::find(answers, pragma, &Pragma::name);
            return found == answers.end() ? Value() : valueOfPragma(*found);
        }
    }
    return {};
}

std::int64_t CellResult::effectiveNumber(std::size_t group, std::string_view pragma) const {
    const Value value = effective(group, pragma);
    return std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : 0;
}

bool needsRetaking(const TrialRecord& trial, const Settings& settings) {
    return trial.status == Status::Completed && trial.disturbance() &&
           trial.retakes < settings.get<std::int64_t>(Section::Run, "retakes");
}

Result Result::planned(Experiment experiment) {
    Result result{.experiment = std::move(experiment)};
    for (Cell& cell : cellsOf(result.experiment)) {
        TrialSpec spec = trialOf(result.experiment, cell.settings);
        result.cells.push_back({std::move(cell), std::move(spec)});
    }
    return result;
}

Result Result::watching(const std::string& file) {
    const std::string name = std::filesystem::path(file).filename();
    Experiment experiment{.title = "Watching " + name, .groups = {"processes"}};
    experiment.about =
        "Pragmascope looks at this database's locks from outside, about 250 times a second. It takes no lock, runs no "
        "SQL and writes nothing.\n\nA lock that is held for less than 4 ms is often missed, though its share of the "
        "time is still right. No statement, failure or waiting writer can be seen from outside: a recording has those.";
    experiment.operations.push_back({.name = "commit", .activity = Activity::Write});
    experiment.settings.set(Key::of(Section::Dataset, "file"), file);
    experiment.settings.set(Key::of(Section::Group, "do", "processes"), std::string("commit"));
    experiment.settings.set(Key::of(Section::Run, "probe"), false);
    CellResult cell{{.label = name, .settings = experiment.settings}, liveTrialOf(experiment, experiment.settings)};
    cell.trials.emplace_back(0, 1, std::nullopt);
    cell.watch.emplace();
    return {.experiment = std::move(experiment), .mode = Mode::Live, .cells = {std::move(cell)}};
}

void Result::requireAnExperiment(std::string_view purpose) const {
    if (watch()) {
        throw InputError(quote(title()) + " is a watch and no experiment, so it cannot be " + std::string(purpose));
    }
}

void Result::countALook() {
    const auto hasEnoughRounds = [](const CellResult& cell) { return cell.counted().size() >= leastRoundsForAVerdict; };
    looks += std::ranges::any_of(cells, hasEnoughRounds) ? 1 : 0;
}

void Result::conclude(Status outcome) {
    countALook();
    setStatuses(outcome);
}

void Result::setStatuses(Status outcome) {
    status = outcome;
    for (CellResult& cell : cells) {
        if (!cell.error().empty()) {
            cell.status = Status::Failed;
            status = outcome == Status::Cancelled ? outcome : Status::Failed;
        } else {
            cell.status = cell.counted().empty() ? Status::Cancelled : Status::Completed;
        }
    }
}

void Result::compareAlong(const Key& key, const std::optional<Value>& baseline, const std::optional<Metric>& metric) {
    if (mode == Mode::Live) {
        throw InputError("the stretches of live play are not compared with each other");
    }
    const Experiment before = experiment;
    experiment.compareAgainst(key, baseline);
    experiment.retitleAfter(before);
    if (metric && *metric != experiment.headlineMetric()) {
        experiment.compareMetric = metric;
    }
    if (const Axis* earlier = before.comparedAxis(); !earlier || earlier->key != key) {
        charts.hiddenSeries.clear(); // The series are now the values of another setting.
    }
    auto cell = cells.begin();
    for (const Cell& rearranged : cellsOf(experiment)) {
        cell->cell.series = rearranged.series;
        cell++->cell.baseline = rearranged.baseline;
    }
}

int Result::roundsBegun() const {
    int rounds = 0;
    for (const CellResult& cell : cells) {
        rounds = std::max(rounds, cell.trials.empty() ? 0 : cell.trials.back().round + 1);
    }
    return rounds;
}

std::int64_t Result::cellsWithFigures() const {
    return std::ranges::count_if(cells, [](const CellResult& cell) { return !cell.counted().empty(); });
}

std::size_t Result::groupIndex(const std::string& group) const {
    return std::ranges::find(experiment.groups, group) - experiment.groups.begin();
}

std::optional<double> Result::valueOf(const Metric& metric, const CellResult& cell) const {
    if (!metric.field) {
        std::optional<double> largest;
        for (const TrialRecord* trial : cell.counted()) {
            largest = std::max(largest, valueOf(metric, cell, *trial));
        }
        return largest;
    }
    const auto figures = cell.figures(groupIndex(metric.group), metric.operation);
    return figures && cell.canHave(*metric.field) ? metric.field->read(*figures) : std::nullopt;
}

std::optional<double> Result::valueOf(const Metric& metric, const CellResult& cell, const TrialRecord& trial) const {
    if (metric.lost && !trial.loss) {
        return std::nullopt;
    }
    if (metric.lost) {
        return metric.lost == Lost::Rows ? static_cast<double>(trial.loss->rows) : toMilliseconds(trial.loss->time);
    }
    if (!metric.field) {
        return walBytesOf(trial, cell.spec, metric.wal);
    }
    const auto figures = figuresOf(trial, cell.spec, groupIndex(metric.group), metric.operation);
    return figures && cell.canHave(*metric.field) ? metric.field->read(*figures) : std::nullopt;
}

const std::string& Result::sqliteVersionOf(const CellResult& cell) const {
    const EngineReport* report = cell.spec.onSqlite() ? cell.engineReport() : nullptr;
    return report ? report->software.front().version : environment.sqliteVersion;
}

bool Result::measuresLoss() const {
    return std::ranges::any_of(cells, [](const CellResult& cell) { return cell.spec.crash != Crash::None; });
}

std::vector<std::string> Result::problems() const {
    std::vector<std::string> causes{"", error};
    std::vector<std::string> sentences;
    if (!error.empty()) {
        sentences.push_back(error);
    }
    for (const CellResult& cell : cells) {
        if (const std::string cause = cell.error(); std::ranges::count(causes, cause) == 0) {
            causes.push_back(cause);
            sentences.push_back(cell.cell.label + " failed: " + cause);
        }
    }
    return sentences;
}

} // namespace pragmascope
