#pragma once

#include "core/engines/subprocess.h"

namespace pragmascope::engines {

/// Runs Litestream with default settings, copying one database to a folder beside it. Threading is as for Subprocess.
class Litestream {
public:
    /// Returns once the replica holds the database as it is. `seed` picks a further delay of up to a second, so that
    /// trials of one length do not all end at the same point of Litestream's one-second cycle.
    Litestream(const std::filesystem::path& database, std::uint64_t seed, const JobMonitor& monitor);

    const Software& software() const { return software_; }
    void throwIfDown() { process_->failIfEnded("died"); }
    /// Kills Litestream as a crash would, so that it copies nothing more.
    void kill() { process_.reset(); }
    /// Lets Litestream copy what is left, and waits for it to exit.
    void finish(const JobMonitor& monitor);
    /// Returns a new database file, made from the replica alone. Call this after `kill` or `finish`.
    std::filesystem::path restore(const JobMonitor& monitor) const;

private:
    Launch launchOf(std::vector<std::string> arguments) const;
    std::filesystem::path beside(const char* name) const { return database_.parent_path() / name; }
    bool hasReplicated() const;

    std::filesystem::path program_;
    std::filesystem::path database_;
    Software software_;
    std::optional<Subprocess> process_;
};

} // namespace pragmascope::engines
