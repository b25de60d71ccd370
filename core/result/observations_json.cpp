#include "core/result/observations_json.h"

#include "core/experiment/probe_fields.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace pragmascope {
namespace {

/// What a point holds of one thing. A column is one flat list, in which each row follows its length.
using NumberRow = std::vector<std::int64_t>;
using Microseconds = std::chrono::microseconds;

constexpr std::int64_t nobody = -1;
constexpr std::size_t numbersOfAMark = 4;
constexpr std::size_t numbersOfACheckpoint = 5;

std::int64_t numberOf(std::optional<ConnectionId> connection) {
    return connection ? static_cast<std::int64_t>(*connection) : nobody;
}

NumberRow rowOf(const std::optional<WalState>& wal) {
    if (!wal) {
        return {};
    }
    const auto& oldest = wal->oldestReader;
    NumberRow row{wal->frames, wal->checkpointed, oldest ? oldest->frame : 0,
                  oldest ? numberOf(oldest->connection) : nobody};
    for (const MarkInUse& mark : wal->marks) {
        row.insert(row.end(), {mark.slot, mark.frame, static_cast<std::int64_t>(mark.group), mark.connections});
    }
    return row;
}

NumberRow rowOf(const std::vector<CheckpointSpan>& checkpoints) {
    NumberRow row;
    for (const CheckpointSpan& each : checkpoints) {
        row.insert(row.end(), {each.at.count(), each.length.count(), numberOf(each.ranBy), each.frames,
                               numberOf(each.heldBackBy)});
    }
    return row;
}

NumberRow rowOf(const LatencyBins& bins) {
    NumberRow row = bins.counts;
    if (!row.empty()) {
        row.insert(row.begin(), bins.first);
    }
    return row;
}

NumberRow rowOf(const std::optional<GroupPoint::Observed>& observed) {
    NumberRow row;
    if (observed) {
        for (const Duration part : observed->time) {
            row.push_back(std::chrono::duration_cast<Microseconds>(part).count());
        }
        row.insert(row.end(), observed->counts.begin(), observed->counts.end());
    }
    return row;
}

template <class Part>
Json columnOf(const TrialRecord& trial, const Part& partOf) {
    NumberRow column;
    for (const Point& point : trial.points) {
        const NumberRow row = rowOf(std::invoke(partOf, point));
        column.push_back(std::ssize(row));
        column.insert(column.end(), row.begin(), row.end());
    }
    return column;
}

Json jsonOf(const KeptCapture& kept) {
    Json out{{"from_ms", toMilliseconds(kept.from)},
             {"length_ms", toMilliseconds(kept.capture->length)},
             {"left_out", kept.capture->leftOut},
             {"lanes", Json::array()}};
    for (const Lane& lane : kept.capture->lanes) {
        out["lanes"].push_back({{"connection", numberOf(lane.connection)},
                                {"until_ms", toMilliseconds(lane.until)},
                                {"merged_from_ms", lane.mergedFrom ? Json(toMilliseconds(*lane.mergedFrom)) : Json()},
                                {"steps", packSteps(lane.steps)}});
    }
    return out;
}

class Reader {
public:
    explicit Reader(TrialRecord& trial) : trial_(trial) {}

    void read(const Node& node) {
        forEachRow(node["wal"], [this](Point& point, Numbers row) { point.wal = walStateOf(row); });
        forEachRow(node["checkpoints"], [this](Point& point, Numbers row) { point.checkpoints = checkpointsOf(row); });
        std::size_t group = 0;
        for (const Node& columns : node["groups"].items(trial_.tallies.size())) {
            forEachRow(columns["latency"], [&](Point& point, Numbers row) { point.groups[group].bins = binsOf(row); });
            forEachRow(columns["probe"],
                       [&](Point& point, Numbers row) { point.groups[group].observed = observedOf(row); });
            ++group;
        }
        if (node.has("capture")) {
            trial_.lanes = captureOf(node["capture"]);
        }
    }

private:
    using Numbers = std::span<const Node>;

    template <class Use>
    void forEachRow(const Node& column, const Use& use) {
        const std::vector<Node> numbers = column.items();
        Numbers rest = numbers;
        for (Point& point : trial_.points) {
            column.require(!rest.empty() && rest.front().count() < std::ssize(rest), "has the wrong length");
            const Numbers row = rest.subspan(1, rest.front().count());
            if (!row.empty()) {
                use(point, row);
            }
            rest = rest.subspan(1 + row.size());
        }
    }

    int lastGroup() const { return static_cast<int>(trial_.tallies.size()) - 1; }

    std::optional<ConnectionId> connectionOrNobody(const Node& node) const {
        const int number = node.between(nobody, static_cast<int>(connectionId(lastGroup(), placeOfTheQueue)));
        return number < 0 ? std::nullopt : std::optional(static_cast<ConnectionId>(number));
    }

    ConnectionId connectionOf(const Node& node) const {
        node.require(connectionOrNobody(node).has_value(), "is out of range");
        return *connectionOrNobody(node);
    }

    WalState walStateOf(Numbers row) const {
        row.front().require(row.size() % numbersOfAMark == 0, "has the wrong length");
        WalState wal{row[0].count(), row[1].count()};
        if (const auto oldest = connectionOrNobody(row[3])) {
            wal.oldestReader = {row[2].count(), *oldest};
        }
        while (!(row = row.subspan(numbersOfAMark)).empty()) {
            wal.marks.push_back({row[0].between(0, 4), row[1].count(),
                                 static_cast<std::size_t>(row[2].between(0, lastGroup())),
                                 row[3].between(0, connectionsInAGroup + 1)});
        }
        return wal;
    }

    std::vector<CheckpointSpan> checkpointsOf(Numbers row) const {
        row.front().require(row.size() % numbersOfACheckpoint == 0, "has the wrong length");
        std::vector<CheckpointSpan> checkpoints;
        for (; !row.empty(); row = row.subspan(numbersOfACheckpoint)) {
            checkpoints.push_back({Duration(row[0].whole()), Duration(row[1].bytes()), connectionOf(row[2]),
                                   row[3].count(), connectionOrNobody(row[4])});
        }
        return checkpoints;
    }

    static LatencyBins binsOf(Numbers row) {
        LatencyBins bins{row.front().between(0, LatencyBins::count + 1 - static_cast<int>(row.size()))};
        std::ranges::transform(row.subspan(1), std::back_inserter(bins.counts), &Node::count);
        return bins;
    }

    // A later release may keep more counts, after these.
    static GroupPoint::Observed observedOf(Numbers row) {
        row.front().require(row.size() >= TimeSpent::length + SampledCounts::length, "has the wrong length");
        GroupPoint::Observed observed;
        std::ranges::transform(row.first(TimeSpent::length), observed.time.begin(),
                               [](const Node& part) { return Microseconds(part.count()); });
        std::ranges::transform(row.subspan(TimeSpent::length, SampledCounts::length), observed.counts.begin(),
                               &Node::count);
        return observed;
    }

    KeptCapture captureOf(const Node& node) const {
        constexpr std::size_t mostLanes = 256;
        Capture capture{.length = node["length_ms"].milliseconds(), .leftOut = node["left_out"].between(0, 1'000'000)};
        node["length_ms"].require(capture.length > 0s, "is out of range");
        for (const Node& lane : node["lanes"].items()) {
            NumberRow numbers;
            std::ranges::transform(lane["steps"].items(), std::back_inserter(numbers), &Node::count);
            const auto steps = unpackSteps(numbers);
            const auto namesAGroup = [this](const LaneStep& step) {
                return groupOf(step.holder) < trial_.tallies.size();
            };
            lane["steps"].require(steps && !steps->empty() && std::ranges::all_of(*steps, namesAGroup),
                                  "is out of range");
            capture.lanes.push_back({connectionOf(lane["connection"]), *steps, lane["until_ms"].milliseconds(),
                                     lane["merged_from_ms"].millisecondsOrNull()});
        }
        node["lanes"].require(capture.lanes.size() <= mostLanes, "has the wrong length");
        return {node["from_ms"].milliseconds(), std::make_shared<const Capture>(std::move(capture))};
    }

    TrialRecord& trial_;
};

} // namespace

void addTimeSpent(const Tally& tally, Json& group) {
    if (tally.probe) {
        for (const Duration part : tally.probe->time) {
            group["time_ns"].push_back(part.count());
        }
    }
}

std::optional<ProbeTally> readProbeTally(const Node& group) {
    if (!group.has("time_ns")) {
        return std::nullopt;
    }
    ProbeTally tally;
    std::ranges::transform(group["time_ns"].items(TimeSpent::length), tally.time.begin(), [](const Node& part) {
        constexpr double beyondAnyTrial = 9e16; // A day of a thousand threads.
        part.number(-beyondAnyTrial / 100, beyondAnyTrial);
        return Duration(part.json().get<std::int64_t>());
    });
    const Node counts = group["probe"];
    for (const ProbeCount count : ProbeCounts::keys()) {
        if (const Field& field = fieldOf(count); counts.has(field.leaf())) {
            const Node value = counts[field.leaf()];
            tally.counts[count] = field.measure == Measure::Count ? value.countOrNone() : value.milliseconds().count();
        }
    }
    return tally;
}

Json observationsOf(const TrialRecord& trial) {
    Json out{{"wal", columnOf(trial, &Point::wal)}, {"checkpoints", columnOf(trial, &Point::checkpoints)}};
    for (std::size_t group = 0; group < trial.tallies.size(); ++group) {
        out["groups"].push_back(
            {{"latency", columnOf(trial, [&](const Point& point) { return point.groups[group].bins; })},
             {"probe", columnOf(trial, [&](const Point& point) { return point.groups[group].observed; })}});
    }
    if (trial.lanes) {
        out["capture"] = jsonOf(*trial.lanes);
    }
    return out;
}

void readObservations(const Node& node, TrialRecord& trial) {
    Reader(trial).read(node);
}

} // namespace pragmascope
