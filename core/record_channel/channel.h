#pragma once

// The memory that `pragmascope record` shares with every recorded process.
//
// A recorded process never touches the disk and never waits. It claims a free slot, fills it and marks it full, and
// drops the event if no slot is free. The recorder alone empties slots. No slot depends on another, so a process that
// is killed half-way costs one slot.

#include <array>
#include <atomic>
#include <cstdint>

namespace pragmascope::record {

/// This variable holds a path to the memory, a space, and what that path must be a link to. The second part tells the
/// memory from whatever has the path after the recorder has ended.
constexpr const char* channelVariable = "PRAGMASCOPE_RECORDING";

enum class EventKind : char {
    Library = 'L',   ///< The text has a line with SQLite's file, and then one with its version and compile options.
    Open = 'O',      ///< The text is the database's path, which is empty for one in memory.
    Statement = 'S', ///< The text is the SQL, with its values written in where they fit.
    Close = 'C',
};

/// Times are plain nanoseconds, since this crosses into programs that have no C++ runtime.
struct EventHead {
    /// This stands for a result code or a processor time that was not seen.
    static constexpr int unknown = -1;
    /// This stands for the timeout of a connection that has a busy handler of its own.
    static constexpr int ownBusyHandler = -2;

    EventKind kind = EventKind::Statement;
    bool leavesATransactionOpen = false;
    std::int32_t process = 0;
    std::int32_t thread = 0;
    std::uint32_t connection = 0; ///< No two connections of a recording have the same number.
    std::int32_t resultCode = unknown;
    std::int32_t busyTimeoutMs = unknown;
    std::int64_t beganNs = 0; ///< This is read from the monotonic clock.
    std::int64_t tookNs = 0;
    /// The processor time that the thread used since its last statement. It is sampled, and only between transactions.
    std::int64_t workBeforeNs = unknown;
    std::uint64_t sqlHash = 0; ///< This is the hash of the SQL before its values were written in.
    std::uint32_t textBytes = 0;

    /// Whether the result is SQLITE_BUSY, or one of its extended codes.
    bool wasRefused() const { return resultCode > 0 && (resultCode & 0xff) == 5; }
};

enum class SlotState : std::uint8_t { Free, Claimed, Full };

struct alignas(4096) Slot {
    static constexpr std::size_t mostTextBytes = 8100;

    EventHead head;
    std::array<char, mostTextBytes> text;
};

struct Channel {
    static constexpr std::size_t slotCount = 4096;

    std::atomic<bool> closed; ///< The recorder wants no more events.
    std::atomic<std::uint32_t> programsStarted;
    std::atomic<bool> sawAConnection;
    std::atomic<std::uint32_t> connectionsNumbered;
    std::atomic<std::uint32_t> eventsDropped;
    std::atomic<std::uint32_t> nextSlot;
    std::array<std::atomic<SlotState>, slotCount> states;
    std::array<Slot, slotCount> pool;
};

} // namespace pragmascope::record
