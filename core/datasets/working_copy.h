#pragma once

#include "core/datasets/files.h"

#include <memory>

namespace pragmascope {

/// From this size on, a dataset is worth the bookkeeping that spares each trial a pass over all of it.
constexpr std::int64_t largeDataset = std::int64_t{64} << 20;

/// The copy of a dataset that one trial works on. The copy of a large dataset is reused: the blocks that SQLite wrote
/// are restored, and the file waits in the work folder as a *spare* for the run's next trial. A trial claims the spare
/// by moving it to its scratch folder, so the spare is deleted if that trial dies.
class WorkingCopy {
public:
    /// `token` names the run, and begins with the id of its process. Without a token no spare is kept. While this
    /// object lives it may be SQLite's default VFS, so it must outlive every connection to the copy.
    WorkingCopy(const std::filesystem::path& dataset, const std::filesystem::path& scratch, const std::string& token,
                const JobMonitor& monitor);
    WorkingCopy(const WorkingCopy&) = delete;
    WorkingCopy& operator=(const WorkingCopy&) = delete;
    ~WorkingCopy();

    static std::filesystem::path pathIn(const std::filesystem::path& scratch) { return scratch / "trial.sqlite"; }
    const std::filesystem::path& path() const { return path_; }
    /// Call this once every connection has closed. Returns true if it left a spare, identical to the dataset.
    bool keep(const JobMonitor& monitor);

    /// Deletes the spares of that run, and of every process that has gone.
    static void sweep(const std::filesystem::path& workFolder, const std::string& token = {});

private:
    class WriteLog;

    std::filesystem::path path_;
    std::filesystem::path spare_;
    FileDescriptor dataset_;
    std::int64_t bytes_;
    std::unique_ptr<WriteLog> written_; ///< Null if the copy is not to be kept.
};

} // namespace pragmascope
