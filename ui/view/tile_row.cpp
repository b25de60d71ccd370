#include "ui/view/tile_row.h"

#include "core/summaries/captions.h"
#include "core/summaries/summary_table.h"
#include "core/support/format.h"
#include "ui/timeline/band_heading.h"
#include "ui/timeline/strips.h"
#include "ui/widgets/controls.h"

namespace pragmascope {
namespace {

constexpr auto noFigure = "–";
constexpr auto onlySqlite = "SQLite only";

class TileWriter {
public:
    TileWriter(const Result& result, const CellResult& cell) : result_(result), cell_(cell) {
        if (cell.status == Status::Running) {
            running_ = &cell.trials.back();
            latest_ = running_->points.empty() ? nullptr : &running_->points.back();
        }
    }

    Tile::Content throughput(std::size_t group) const {
        const GroupSpec& spec = cell_.spec.workload.groups[group];
        const QString caption = captionOf(group, "ops");
        if (spec.idle()) {
            return {caption, noFigure, "off"};
        }
        if (runsOnce(result_, group)) {
            return length(group);
        }
        if (latest_ && latest_->groups[group].resting) {
            return {caption, noFigure, "not at work"};
        }
        const auto rate = latest_ ? recentRate(group) : total(group, "ops_per_s");
        return {caption, qt(formatMeasure(Measure::PerSecond, rate)),
                spec.pace.rate ? qt("of " + formatNumber(*spec.pace.rate) + "/s") : "/s"};
    }

    Tile::Content latency(std::size_t group) const {
        if (runsOnce(result_, group)) {
            return longestStall();
        }
        const QString caption = captionOf(group, "p99_ms");
        if (!latest_) {
            return withUnitApart(caption, formatMeasure(Measure::Milliseconds, total(group, "p99_ms")));
        }
        const GroupPoint& now = latest_->groups[group];
        if (now.stalledFor) {
            Tile::Content content = withUnitApart(caption, formatDuration(*now.stalledFor, Zeros::Keep));
            content.unit += " and still waiting";
            return content;
        }
        return withUnitApart(caption, now.p99 ? formatDuration(*now.p99, Zeros::Keep) : noFigure);
    }

    Tile::Content busy() const {
        if (!cell_.spec.onSqlite()) {
            return {captioned("SQLITE_BUSY"), noFigure, onlySqlite};
        }
        const auto trials = running_ ? std::vector{running_} : cell_.counted();
        std::int64_t errors = 0;
        std::int64_t waits = 0;
        for (const TrialRecord* trial : trials) {
            for (const Tally& tally : trial->tallies) {
                errors += tally.busyErrors();
                waits += tally.busyWaits;
            }
        }
        if (trials.empty() || trials.front()->measured == 0s) {
            return {captioned("SQLITE_BUSY"), noFigure, ""};
        }
        const std::string figure = errors < 100'000 ? formatCount(errors) : formatCompact(static_cast<double>(errors));
        const bool sinceChange = result_.mode == Mode::Live && running_;
        return {sinceChange ? "SQLITE_BUSY · since change" : captioned("SQLITE_BUSY"), qt(figure),
                qt((errors == 1 ? "error · " : "errors · ") + formatCount(waits, "wait"))};
    }

    Tile::Content wal() const {
        if (!cell_.spec.onSqlite()) {
            return {captioned("WAL file"), noFigure, onlySqlite};
        }
        const auto bytes = latest_ ? static_cast<double>(latest_->walBytes) : result_.valueOf({}, cell_);
        return withUnitApart(captioned(latest_ ? "WAL file" : "Peak WAL"), formatMeasure(Measure::Bytes, bytes));
    }

    Tile::Content last(std::size_t group) const {
        if (runsOnce(result_, group)) {
            return wal();
        }
        const Metric headline = result_.experiment.headlineMetric();
        const bool onShow = headline == metricOf(group, "ops_per_s") || headline == metricOf(group, "p99_ms") ||
                            headline.field == &fieldNamed("busy_errors") || headline.field == &fieldNamed("busy_waits");
        if (!headline.field && running_) { // A loss is known only at the end.
            return wal();
        }
        if (!onShow && !running_ && (headline.field != &fieldNamed("ops_per_s") || !headline.operation.empty())) {
            return figure(headline);
        }
        if (const std::size_t leading = leadingGroupOf(result_); result_.experiment.groups.size() > 1) {
            const std::size_t second = leading == 0 ? 1 : 0;
            return throughput(group == leading ? second : leading);
        }
        if (possibleStripsOf(result_).back() == Strip::Wal) {
            return wal();
        }
        const auto median = latest_ ? latest_->groups[group].p50 : std::nullopt;
        return median ? withUnitApart(captionOf(group, "p50_ms"), formatDuration(*median, Zeros::Keep))
                      : figure(metricOf(group, "p50_ms"));
    }

private:
    std::optional<Tally> tallyOf(std::size_t group) const {
        if (running_) {
            return running_->tallies[group];
        }
        const std::optional<GroupFigures> figures = cell_.figures(group);
        return figures ? std::optional(figures->tally) : std::nullopt;
    }

    Tile::Content length(std::size_t group) const {
        const QString caption = captionOf(group, "p50_ms");
        const Tally tally = tallyOf(group).value_or(Tally());
        const std::optional<Duration> soFar = latest_ ? latest_->groups[group].stalledFor : std::nullopt;
        if (tally.errors() > 0) {
            return {caption, noFigure, "failed"};
        }
        const std::optional<Duration> took = tally.latency.percentile(0.5);
        if (!took && !soFar) {
            return {caption, noFigure, running_ ? "not begun" : ""};
        }
        Tile::Content content = withUnitApart(caption, formatDuration(took ? *took : *soFar, Zeros::Keep));
        content.unit += tally.successes > 0 ? "" : " and not finished";
        return content;
    }

    Tile::Content longestStall() const {
        std::optional<Duration> longest;
        for (std::size_t group = 0; group < result_.experiment.groups.size(); ++group) {
            if (const std::optional<Tally> tally = runsOnce(result_, group) ? std::nullopt : tallyOf(group)) {
                longest =
                    std::max({longest, tally->latency.max(), latest_ ? latest_->groups[group].stalledFor : std::nullopt,
                              tally->errors() > 0 ? std::optional(tally->longestFailure) : std::nullopt});
            }
        }
        return withUnitApart(captioned("Longest stall"), longest ? formatDuration(*longest, Zeros::Keep) : noFigure);
    }

    Tile::Content figure(const Metric& metric) const {
        const auto value = running_ ? std::nullopt : result_.valueOf(metric, cell_);
        return withUnitApart(captioned(titleOf(result_, metric)), formatMeasure(metric.measure(), value));
    }

    static Tile::Content withUnitApart(const QString& caption, const std::string& text) {
        return {caption, qt(text).section(' ', 0, 0), qt(text).section(' ', 1)};
    }

    // Averages over about a second, since a single sample holds too few operations of a slow group to give its rate.
    double recentRate(std::size_t group) const {
        std::int64_t ops = 0;
        Duration span{};
        for (auto point = running_->points.rbegin(); point != running_->points.rend() && span < 900ms; ++point) {
            if (point->groups[group].resting) {
                break;
            }
            ops += point->groups[group].ops;
            span += point->length;
        }
        return static_cast<double>(ops) / toSeconds(span);
    }

    Metric metricOf(std::size_t group, std::string_view field) const {
        return {result_.experiment.groups[group], &fieldNamed(field)};
    }
    std::optional<double> total(std::size_t group, std::string_view field) const {
        return running_ ? std::nullopt : result_.valueOf(metricOf(group, field), cell_);
    }
    QString captionOf(std::size_t group, std::string_view field) const {
        return captioned(titleOf(result_, metricOf(group, field)));
    }
    QString captioned(const std::string& title) const {
        if (result_.mode == Mode::Live && running_) {
            return qt(title + " · latest");
        }
        if (result_.mode == Mode::Live && &cell_ != result_.cells.data()) {
            return qt(title + " → " + labelOfChanges(std::prev(&cell_)->cell, cell_.cell));
        }
        constexpr qsizetype longestCaption = 34;
        if (result_.cells.size() >= leastNumberedCells && qt(title + cell_.cell.label).size() > longestCaption - 3) {
            return qt(title + " · case " + std::to_string(&cell_ - result_.cells.data() + 1));
        }
        return result_.cells.size() > 1 ? qt(title) + " · " + qt(cell_.cell.label).replace(" · ", ", ") : qt(title);
    }

    const Result& result_;
    const CellResult& cell_;
    const TrialRecord* running_ = nullptr;
    const Point* latest_ = nullptr;
};

std::array<Tile::Content, 4> tilesOfWatch(const CellResult& cell) {
    const WatchRecord& watch = *cell.watch;
    const std::deque<Point>& points = cell.trials.front().points;
    std::int64_t commits = 0;
    Duration span{};
    for (auto point = points.rbegin(); point != points.rend() && span < 900ms; ++point) {
        commits += point->groups.front().ops;
        span += point->length;
    }
    const bool counts = span > 0s && watch.state.access == FileAccess::Readable;
    const LockUse use = watch.totalUse();
    const ProcessActivity* longest = watch.leaderIn(&LockUse::longestWrite);
    const std::optional<WalState>& wal = watch.state.wal;
    const auto number = [](const std::string& text) { return qt(text).section(' ', 0, 0); };
    const auto unit = [](const std::string& text, const std::string& more) {
        return QString(qt(text).section(' ', 1) + qt(" · " + more));
    };
    const std::string hold = formatDuration(use.longestWrite, Zeros::Keep);
    const std::string size = formatBytes(watch.state.walBytes, Zeros::Keep);
    return {
        {{"Commits · latest", counts ? qt(formatNumber(static_cast<double>(commits) / toSeconds(span))) : noFigure,
          "/s"},
         {"Write lock held",
          span > 0s ? qt(formatShare(std::min(toSeconds(use.writing) / toSeconds(cell.measured()), 1.0))) : noFigure,
          "of the time"},
         {"Longest hold", longest ? number(hold) : noFigure, longest ? unit(hold, longest->process.name()) : ""},
         {"WAL file", wal ? number(size) : noFigure, wal ? unit(size, formatCount(wal->frames, "frame")) : ""}}};
}

} // namespace

TileRow::TileRow(const ThemeManager& themes) {
    QHBoxLayout* row = makeRow(space::small, 0, this);
    for (Tile*& tile : tiles_) {
        tile = new Tile(themes);
        tile->setObjectName("tile");
        row->addWidget(tile, 1);
    }
}

std::array<Tile::Content, 4> tilesOf(const Result& result, std::size_t cell, std::size_t group) {
    if (result.watch()) {
        return tilesOfWatch(result.cells.front());
    }
    const TileWriter writer(result, result.cells.at(cell));
    return {writer.throughput(group), writer.latency(group), writer.busy(), writer.last(group)};
}

void TileRow::showCell(const Result& result, std::size_t cell, std::size_t group) {
    for (std::size_t index = 0; const Tile::Content& content : tilesOf(result, cell, group)) {
        tiles_.at(index++)->setContent(content);
    }
}

} // namespace pragmascope
