#pragma once

// The sandbox between two steps: its files as they are on disk, and what each connection holds. Frames and pages count
// from 1, as in SQLite, so that 0 is none.

#include "core/protocol/observations.h"
#include "core/support/shared_list.h"

namespace pragmascope::sandbox {

/// A place in `State::owners`.
enum class Owner : std::uint32_t { Unknown };

constexpr std::size_t logHeaderBytes = 32;
constexpr std::size_t frameHeaderBytes = 24;

/// Of the frame's header. Its page follows.
constexpr std::int64_t offsetOfFrame(std::uint32_t frame, std::uint32_t pageSize) {
    return static_cast<std::int64_t>(logHeaderBytes + (frame - 1) * (frameHeaderBytes + pageSize));
}

struct LogHeader {
    std::uint32_t pageSize = 0;
    std::uint32_t salt1 = 0;
    std::uint32_t salt2 = 0;
    bool operator==(const LogHeader&) const = default;
};

struct FrameHeader {
    std::uint32_t page = 0;
    std::uint32_t pagesAfterCommit = 0; ///< The database's size if this frame commits, else zero.
    std::uint32_t salt1 = 0;
    std::uint32_t salt2 = 0;
    std::uint32_t checksum1 = 0;
    std::uint32_t checksum2 = 0;

    bool commits() const { return pagesAfterCommit != 0; }
    bool operator==(const FrameHeader&) const = default;
};

struct Frame {
    FrameHeader header;
    Owner owner{}; ///< Of its page, at the end of the step that wrote it.
    bool operator==(const Frame&) const = default;
};

enum class FrameStatus {
    Checkpointed, ///< A checkpoint has passed it, and its page is in the file unless a later frame is.
    Skipped,      ///< A checkpoint has passed it without copying it, since its page has a frame beyond the reach.
    Committed,
    Uncommitted, ///< Spilled by a transaction that is open, or that never committed.
    Stale,       ///< From before the last restart.
};

/// The `-wal` file. Each count ends a run of frames, and backfilled ≤ committed ≤ current ≤ frames.size().
struct Log {
    std::optional<std::int64_t> bytes; ///< Empty if there is no such file.
    std::optional<LogHeader> header;   ///< Empty if there is none, or it is damaged.
    SharedList<Frame> frames;
    std::uint32_t backfilled = 0;
    std::uint32_t committed = 0;
    std::uint32_t current = 0; ///< Written since the last restart.
};

struct Page {
    Owner owner{};
    std::uint32_t newestFrame = 0; ///< The last committed one for this page.
    std::uint32_t frameInFile = 0; ///< The last committed one whose bytes the database file has.

    bool newerInLog() const { return newestFrame > frameInFile; }
    bool operator==(const Page&) const = default;
};

struct DatabaseFile {
    std::int64_t bytes = 0;
    std::uint32_t pageSize = 0;
    SharedList<Page> pages; ///< With those past the file's end, which only the log has.

    std::size_t pagesInFile() const { return pageSize == 0 ? 0 : bytes / pageSize; }
};

/// The `-journal` file.
struct Journal {
    std::int64_t bytes = 0;
    bool sealed = false;              ///< Its header is complete, so it would be played back if its writer died.
    std::vector<std::uint32_t> pages; ///< Those whose old content it keeps.
    bool operator==(const Journal&) const = default;
};

enum class Doing { Closed, Idle, Running, Waiting };

/// A hold on one of the five read slots. On slot 0 a reader uses the database file alone.
struct ReadLock {
    int slot = 0;
    std::uint32_t mark = 0;     ///< No checkpoint passes it. It lags the snapshot when readers share a slot.
    std::uint32_t snapshot = 0; ///< The last frame that the reader can see.
    bool operator==(const ReadLock&) const = default;
};

struct Locks {
    HeldLock level = HeldLock::None; ///< On the database file. In WAL mode every connection keeps Shared.
    bool write = false;
    bool checkpoint = false;
    std::optional<ReadLock> read;
    bool operator==(const Locks&) const = default;
};

struct ConnectionState {
    std::string name;
    Doing doing = Doing::Closed;
    Locks locks;
    bool inTransaction = false; ///< After BEGIN.
    bool unfinishedSelect = false;
    Duration timeout{};
    bool operator==(const ConnectionState&) const = default;
};

struct State {
    bool walMode = false;
    std::vector<ConnectionState> connections; ///< In the order of their first steps. A closed one keeps its place.
    DatabaseFile file;
    Log log;
    std::optional<Journal> journal;
    SharedList<std::string> owners; ///< Tables and indexes, "schema" and "free". It only grows.

    /// Null if it has taken no step.
    const ConnectionState* connection(std::string_view name) const;
    const std::string& nameOf(Owner owner) const { return owners[static_cast<std::size_t>(owner)]; }
    FrameStatus statusOf(std::uint32_t frame) const;
    std::uint32_t framesThatAre(FrameStatus status) const;
    /// Whether it has a snapshot, or in a rollback mode any lock.
    bool isReading(const ConnectionState& connection) const;
    /// The one with the write lock, or with RESERVED or more. Null if there is none.
    const ConnectionState* writer() const;
    /// A journal whose writer has died: the next reader plays it back.
    bool journalIsHot() const { return journal && journal->sealed && !writer(); }
};

} // namespace pragmascope::sandbox
