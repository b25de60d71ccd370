#pragma once

// The sandbox between two steps: its files as they are on disk, and what each connection holds. Frames and pages count
// from 1, as in SQLite, so that 0 is none.

#include "core/protocol/observations.h"
#include "core/protocol/page_format.h"
#include "core/support/shared_list.h"

namespace pragmascope::sandbox {

/// An index into `State::owners`.
enum class Owner : std::uint32_t { Unknown };

enum class OwnerKind { Unknown, Table, Index, Free, PointerMap };

struct PageOwner {
    std::string name; ///< This is a table's or an index's, or "schema", "free" or "pointer map".
    OwnerKind kind = OwnerKind::Unknown;
    std::vector<std::string> columns{}; ///< These are a table's stored columns, in their order on the page.
    std::optional<std::size_t> rowidColumn{};
    bool operator==(const PageOwner&) const = default;
};

/// Names one version of one page. Images count from 1, in the order in which the runner reports them.
enum class Image : std::uint32_t { None = 0, NotKept = UINT32_MAX };

/// The bytes of a page. Most of a page is usually one run of zeros, which is left out.
struct PageImage {
    std::uint32_t page = 0;
    Owner owner{};
    std::string head{};
    std::uint32_t zeros = 0;
    std::string tail{};

    std::string bytes() const { return head + std::string(zeros, '\0') + tail; }
};

constexpr std::size_t logHeaderBytes = 32;
constexpr std::size_t frameHeaderBytes = 24;

/// Returns the offset of the frame's header in the WAL. The frame's page follows the header.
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
    std::uint32_t pagesAfterCommit = 0; ///< The database's size in pages if this frame commits, or else zero.
    std::uint32_t salt1 = 0;
    std::uint32_t salt2 = 0;
    std::uint32_t checksum1 = 0;
    std::uint32_t checksum2 = 0;

    bool commits() const { return pagesAfterCommit != 0; }
    bool operator==(const FrameHeader&) const = default;
};

struct Frame {
    FrameHeader header;
    Owner owner{}; ///< The page's owner at the end of the step that wrote the frame.
    Image image{};
    Image replaces{}; ///< This is the version of the page that was the newest until this frame.
    bool operator==(const Frame&) const = default;
};

enum class FrameStatus {
    Checkpointed, ///< A checkpoint has passed the frame, so the file has this or a later copy of its page.
    Skipped,      ///< A checkpoint passed the frame uncopied, since its page has a later frame out of reach.
    Committed,
    Uncommitted, ///< An open transaction spilled the frame, or one that never committed did.
    Stale,       ///< The frame dates from before the WAL's last restart.
};

/// The `-wal` file. Each count ends a run of frames, and backfilled ≤ committed ≤ current ≤ frames.size().
struct Log {
    std::optional<std::int64_t> bytes; ///< Empty if there is no such file.
    std::optional<LogHeader> header;   ///< Empty if the header is missing or damaged.
    SharedList<Frame> frames;
    std::uint32_t backfilled = 0;
    std::uint32_t committed = 0;
    std::uint32_t current = 0; ///< The number of frames written since the last restart.
};

struct Page {
    Owner owner{};
    std::uint32_t newestFrame = 0; ///< The last committed frame for this page.
    std::uint32_t frameInFile = 0; ///< The last committed frame that was copied into the database file.
    Image image{};                 ///< This is the page as the database file has it.

    bool newerInLog() const { return newestFrame > frameInFile; }
    bool operator==(const Page&) const = default;
};

struct DatabaseFile {
    std::int64_t bytes = 0;
    std::uint32_t pageSize = 0;
    TextEncoding encoding = TextEncoding::Utf8;
    SharedList<Page> pages; ///< This includes pages past the file's end, which only the WAL has.

    std::size_t pagesInFile() const { return pageSize == 0 ? 0 : bytes / pageSize; }
};

/// The `-journal` file.
struct Journal {
    std::int64_t bytes = 0;
    bool sealed = false;              ///< The header is complete, so the journal is played back if its writer dies.
    std::vector<std::uint32_t> pages; ///< The pages whose old content the journal keeps.
    std::vector<Image> images{};      ///< Each of those pages has one.
    bool operator==(const Journal&) const = default;
};

enum class ConnectionActivity { Closed, Idle, Running, Waiting };

/// A hold on one of the five read slots. On slot 0 a reader uses the database file alone.
struct ReadLock {
    int slot = 0;
    std::uint32_t mark = 0;     ///< No checkpoint passes this frame. It lags the snapshot when readers share a slot.
    std::uint32_t snapshot = 0; ///< The last frame that the reader can see.
    bool operator==(const ReadLock&) const = default;
};

struct Locks {
    HeldLock level = HeldLock::None; ///< The lock on the database file. In WAL mode every connection keeps Shared.
    bool write = false;
    bool checkpoint = false;
    std::optional<ReadLock> read;
    bool operator==(const Locks&) const = default;
};

struct ConnectionState {
    std::string name;
    ConnectionActivity doing = ConnectionActivity::Closed;
    Locks locks;
    bool inTransaction = false; ///< The connection is between BEGIN and its end.
    bool unfinishedSelect = false;
    Duration timeout{};
    bool operator==(const ConnectionState&) const = default;
};

struct State {
    bool walMode = false;
    std::vector<ConnectionState> connections; ///< Ordered by first step. A closed connection keeps its place.
    DatabaseFile file;
    Log log;
    std::optional<Journal> journal;
    SharedList<PageOwner> owners; ///< The list only grows.

    /// Returns null for a connection that has taken no step.
    const ConnectionState* connection(std::string_view name) const;
    const PageOwner& ownerOf(Owner owner) const { return owners[static_cast<std::size_t>(owner)]; }
    const std::string& nameOf(Owner owner) const { return ownerOf(owner).name; }
    FrameStatus statusOf(std::uint32_t frame) const;
    std::uint32_t framesThatAre(FrameStatus status) const;
    /// Says whether the connection has a snapshot, or in a rollback mode any lock.
    bool isReading(const ConnectionState& connection) const;
    /// Returns the connection that has the WAL's write lock, or RESERVED or more. Returns null if none has.
    const ConnectionState* writer() const;
    /// A journal is hot when its writer has died. The next reader plays it back.
    bool journalIsHot() const { return journal && journal->sealed && !writer(); }
};

} // namespace pragmascope::sandbox
