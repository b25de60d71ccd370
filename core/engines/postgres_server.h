#pragma once

#include "core/datasets/files.h"
#include "core/engines/postgres_client.h"
#include "core/engines/subprocess.h"

namespace pragmascope::engines {

/// A cluster made for one trial, with the settings that it comes with. It runs as `nobody` if this process is root's.
/// Its superuser only makes the role that clients log in as, and asks for a checkpoint. See Subprocess for its thread.
class PostgresServer final : public Server {
public:
    /// Its files go in `scratch`, for the caller to delete. It listens on 127.0.0.1 only for Engine::PostgresTcp.
    PostgresServer(const std::filesystem::path& scratch, const TrialSpec& trial, const JobMonitor& monitor);
    PostgresServer(const PostgresServer&) = delete;
    PostgresServer& operator=(const PostgresServer&) = delete;
    ~PostgresServer() override;

    std::unique_ptr<Client> connect() override { return connectToPostgres(client_); }
    Software describe() override;
    void settle(const JobMonitor& monitor) override;
    void throwIfDown() override;
    void throwIfDying() override;

    /// A socket's folder is a path through a descriptor of this process.
    const PostgresLogin& login() const { return client_; }

private:
    Launch launchOf(const std::string& program, std::vector<std::string> arguments) const;
    void makeCluster(const JobMonitor& monitor);
    /// Null if the port was taken meanwhile.
    std::unique_ptr<Client> start(const TrialSpec& trial, const JobMonitor& monitor);

    std::filesystem::path programs_;
    std::filesystem::path scratch_;
    std::optional<Account> account_;
    FileDescriptor home_;
    /// `home_` as the server reaches it. Its user has no way through the folders above, and a socket's path is short.
    std::filesystem::path reach_;
    PostgresLogin owner_;
    PostgresLogin client_;
    std::optional<Subprocess> process_;
};

} // namespace pragmascope::engines
