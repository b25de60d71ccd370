#pragma once

// The probe watches SQLite from below, as a VFS that hands every call on unchanged. It runs no SQL, takes none of
// SQLite's locks, opens none of its files and installs no WAL hook, since each of those would change the experiment.
// It sees only this process.

#include "core/probe/connection_probe.h"

#include <memory>
#include <mutex>

namespace pragmascope::probe {

class ProbeVfs;

/// What the connections to one database share. While a Probe lives, its VFS is SQLite's default, so it must outlive
/// every connection opened meanwhile. The sampling thread owns the Probe.
class Probe {
public:
    Probe();
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;
    ~Probe();

    // Call these between measuring periods.

    void enrol(ConnectionProbe& connection) { connections_.push_back(&connection); }
    void withdraw(ConnectionProbe& connection);
    /// Shares a capture's room out among the first connections of each group.
    void planLanes();

    // The sampling thread may call these at any time.

    /// Returns nothing outside WAL mode, and under exclusive locking, which keeps the wal-index private.
    std::optional<WalState> walState() const;
    /// Returns the longest checkpoints since the last call, timed from `origin`.
    std::vector<CheckpointSpan> takeCheckpoints(TimePoint origin);
    void startCapture(TimePoint now);
    std::optional<TimePoint> capturingSince() const { return capturingSince_; }
    Capture takeCapture(TimePoint now);

    // The connections' threads call these.

    std::span<ConnectionProbe* const> connections() const { return connections_; }
    void noteWriter(ConnectionProbe& connection) { lastWriter_.store(&connection, std::memory_order_relaxed); }
    /// Returns the last connection to take a write lock, which it may have dropped since.
    ConnectionProbe* lastWriter() const { return lastWriter_.load(std::memory_order_relaxed); }
    /// Keeps the checkpoint if it is among the longest. Its `at` is timed from the clock's epoch.
    void offer(const CheckpointSpan& checkpoint);
    /// All connections of a process share one mapping, which goes when the last has left it.
    void joinIndex(WalIndex index);
    void leaveIndex();
    /// Call this at each new WAL header. Returns false for a file's first header, which restarts nothing.
    bool beginGeneration() { return hadGeneration_.exchange(true, std::memory_order_relaxed); }
    void noteWalDeleted() { hadGeneration_ = false; }

private:
    std::vector<ConnectionProbe*> connections_;
    std::optional<TimePoint> capturingSince_;
    mutable std::mutex mutex_;
    WalIndex index_;
    int indexUsers_ = 0;
    std::vector<CheckpointSpan> checkpoints_;
    std::atomic<Duration> tooShortToKeep_{}; ///< Spares most checkpoints the mutex.
    std::atomic<ConnectionProbe*> lastWriter_ = nullptr;
    std::atomic<bool> hadGeneration_ = false;
    std::unique_ptr<ProbeVfs> vfs_;
};

} // namespace pragmascope::probe
