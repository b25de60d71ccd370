#pragma once

#include "core/protocol/messages.h"
#include "core/result/latency_bins.h"
#include "core/settings/metrics.h"

#include <deque>
#include <memory>

namespace pragmascope {

enum class Status { Pending, Running, Completed, Cancelled, Failed };

std::string_view nameOf(Status status);

constexpr bool isOver(Status status) {
    return status != Status::Pending && status != Status::Running;
}

/// One group's part of a Point.
struct GroupPoint {
    struct Observed {
        TimeSpent time{}; ///< In whole microseconds, and never negative.
        SampledCounts counts{};
    };
    std::int64_t ops = 0;
    std::int64_t errors = 0;
    std::int64_t busyErrors = 0;
    std::int64_t busyWaits = 0;
    /// Both are empty when nothing finished.
    std::optional<Duration> p50;
    std::optional<Duration> p99;
    /// When nothing finished: the age of the oldest operation in flight, if there was one.
    std::optional<Duration> stalledFor;
    bool resting = false; ///< The group had not started, or was through.
    LatencyBins bins{};
    std::optional<Observed> observed{}; ///< Empty if the probe was off.
};

/// A sample as it is kept and drawn: percentiles instead of histograms.
struct Point {
    Duration end{}; ///< From the start of measuring.
    Duration length{};
    std::vector<GroupPoint> groups;
    std::int64_t walBytes = 0;                 ///< The largest seen in it.
    std::optional<WalState> wal{};             ///< At its end.
    std::vector<CheckpointSpan> checkpoints{}; ///< The longest first.

    double perSecond(std::int64_t count) const { return static_cast<double>(count) / toSeconds(length); }
    /// One of the counts, summed over the groups.
    std::int64_t total(std::int64_t GroupPoint::* count) const;
    /// One that is kept for each sample.
    std::int64_t total(ProbeCount count) const;
};

struct KeptCapture {
    Duration from{};                        ///< From the start of measuring.
    std::shared_ptr<const Capture> capture; ///< Shared, since results are often copied.
};

struct Truncation {
    Duration at{};
    std::int64_t walBytes = 0;
};

/// All that is kept of one trial, or of one stretch of live play between changes. It grows as samples arrive.
struct TrialRecord {
    /// What a group's tally does not hold.
    struct Details {
        Duration resting{};
        std::vector<Tally> operations;
        std::vector<WorkerCount> workers;
    };

    /// A trial of any length keeps at most about this many points.
    static constexpr int mostPoints = 600;

    /// `duration` is the trial's planned length, from which it knows how many samples to merge into a point.
    TrialRecord(int roundNumber, std::size_t groups, std::optional<Duration> duration);

    void take(const Configured& configured);
    void add(const Sample& sample);
    /// Once something has been measured. `part` is a position in a mix of several operations.
    GroupFigures figures(std::size_t group, std::optional<std::size_t> part = {}) const;

    int round; ///< From 0.
    Status status = Status::Running;
    std::string error; ///< Why it failed.
    bool reachedDiskLimit = false;
    Duration measured{};
    std::vector<Tally> tallies; ///< One a group, as are the next two.
    std::vector<Details> details;
    std::vector<std::vector<PragmaList>> effective;
    bool osCacheHonoured = true;
    EngineReport engine;
    std::optional<Loss> loss;
    std::int64_t walPeakBytes = 0;
    std::int64_t walEndBytes = 0;
    std::vector<Check> checks;
    std::deque<Point> points;
    std::vector<Truncation> truncations;
    std::optional<KeptCapture> lanes; ///< The latest.

private:
    Duration pointLength_;
    Duration lastSampleLength_{};
    Sample openPoint_; ///< The samples merged into the last point, with their histograms, so that more can join.
};

} // namespace pragmascope
