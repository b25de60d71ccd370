#pragma once

// What the probe saw of single connections and of the WAL, as opposed to what it counted.

#include "core/support/enum_table.h"
#include "core/support/time.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pragmascope {

/// A group and a place in it, in two bytes.
enum class ConnectionId : std::uint16_t {};

constexpr int connectionsInAGroup = 1024;
/// The place of the connection to which a group hands its writes.
constexpr int placeOfTheQueue = connectionsInAGroup - 1;

constexpr ConnectionId connectionId(std::size_t group, int place) {
    return static_cast<ConnectionId>(group * connectionsInAGroup + place);
}
constexpr std::size_t groupOf(ConnectionId id) {
    return static_cast<std::size_t>(id) / connectionsInAGroup;
}
constexpr int placeOf(ConnectionId id) {
    return static_cast<int>(id) % connectionsInAGroup;
}

/// The first five are SQLite's ladder on the database file, with its own numbers. Stored results hold the numbers,
/// so WalCheckpoint keeps its place, though a checkpoint is shown as a span and not as a lock.
enum class HeldLock : std::uint8_t { None, Shared, Reserved, Pending, Exclusive, WalWrite, WalCheckpoint, WalRead };

inline constexpr EnumNames<HeldLock> lockNames{{HeldLock::None, "UNLOCKED"},
                                               {HeldLock::Shared, "SHARED"},
                                               {HeldLock::Reserved, "RESERVED"},
                                               {HeldLock::Pending, "PENDING"},
                                               {HeldLock::Exclusive, "EXCLUSIVE"},
                                               {HeldLock::WalWrite, "the WAL's write lock"},
                                               {HeldLock::WalCheckpoint, "the checkpoint lock"},
                                               {HeldLock::WalRead, "an older snapshot"}};

/// The connections of one group that were on one read mark.
struct MarkInUse {
    int slot = 0; ///< From 0, which ignores the WAL, to 4.
    std::int64_t frame = 0;
    std::size_t group = 0;
    int connections = 0;
    bool operator==(const MarkInUse&) const = default;
};

/// The wal-index at one moment.
struct WalState {
    struct Reader {
        std::int64_t frame = 0; ///< The last that it can see.
        ConnectionId connection{};
        bool operator==(const Reader&) const = default;
    };

    std::int64_t frames = 0;
    std::int64_t checkpointed = 0;
    std::optional<Reader> oldestReader{};
    std::vector<MarkInUse> marks{};
    bool operator==(const WalState&) const = default;
};

struct CheckpointSpan {
    /// From the start of its sample, which it can precede; in a result, from the start of measuring.
    Duration at{};
    Duration length{};
    ConnectionId ranBy{};
    std::int64_t frames = 0; ///< That it moved the checkpointed mark by.
    std::optional<ConnectionId> heldBackBy{};
    bool operator==(const CheckpointSpan&) const = default;
};

/// Of each sample only so many are kept, the longest. A pinned WAL provokes one at every commit.
constexpr std::size_t checkpointsKept = 4;

enum class LaneState : std::uint8_t { Idle, Reading, Writing, Syncing, Checkpointing, Waiting };

using LaneTime = std::chrono::duration<std::int32_t, std::ratio<1, 10'000'000>>;

/// A connection is in this state until its next step. It fits one atomic word.
struct alignas(8) LaneStep {
    LaneTime at{}; ///< From the start of the capture.
    LaneState state = LaneState::Idle;
    /// While waiting: the lock that refused it, and whose that was. None if the holder was not seen.
    HeldLock lock = HeldLock::None;
    ConnectionId holder{};
    bool operator==(const LaneStep&) const = default;
};

struct Lane {
    ConnectionId connection{};
    std::vector<LaneStep> steps; ///< The first is at zero.
    Duration until{};            ///< Short of the capture's length if its buffer filled.
    /// From here on, operations that followed each other at once are one span.
    std::optional<Duration> mergedFrom{};
    bool operator==(const Lane&) const = default;
};

/// What each connection did during a short stretch.
struct Capture {
    Duration length{};
    std::vector<Lane> lanes;
    int leftOut = 0; ///< Connections that have no lane.
    bool operator==(const Capture&) const = default;
};

/// For JSON, in which steps are most of a result: one number a step, and a second for a wait.
std::vector<std::int64_t> packSteps(std::span<const LaneStep> steps);
/// Empty if the numbers are no steps.
std::optional<std::vector<LaneStep>> unpackSteps(std::span<const std::int64_t> numbers);

} // namespace pragmascope
