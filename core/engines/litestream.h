#pragma once

#include "core/engines/subprocess.h"

namespace pragmascope::engines {

/// Litestream with its default settings, copying one database to a folder beside it. See Subprocess for its thread.
class Litestream {
public:
    /// Returns once the replica holds the database as it is. `seed` picks the moment of Litestream's second at which
    /// it does, so that trials of one length do not all end at the same one.
    Litestream(const std::filesystem::path& database, std::uint64_t seed, const JobMonitor& monitor);

    const Software& software() const { return software_; }
    void throwIfDown();
    /// As a crash would: it copies nothing more.
    void kill() { process_.reset(); }
    /// Lets it copy what is left.
    void finish(const JobMonitor& monitor);
    /// After either. Gives a new file, made from the replica alone.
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
