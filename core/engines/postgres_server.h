#pragma once

#include "core/datasets/files.h"
#include "core/engines/postgres_client.h"
#include "core/engines/subprocess.h"

namespace pragmascope::engines {

/// A PostgreSQL cluster made for one trial, with default settings. Under root it runs as `nobody`. The superuser only
/// makes the role that clients log in as, and asks for a checkpoint. Threading is as for Subprocess.
class PostgresServer final : public Server {
public:
    /// The files go in `scratch`, for the caller to delete. Only for Engine::PostgresTcp does it listen on 127.0.0.1.
    PostgresServer(const std::filesystem::path& scratch, const TrialSpec& trial, const JobMonitor& monitor);
    PostgresServer(const PostgresServer&) = delete;
    PostgresServer& operator=(const PostgresServer&) = delete;
    ~PostgresServer() override;

    std::unique_ptr<Client> connect() override { return connectToPostgres(client_); }
    Software describe() override;
    void settle(const JobMonitor& monitor) override;
    void throwIfDown() override { process_->failIfEnded("died"); }
    void throwIfDying() override;

    /// A socket's folder is a path through a descriptor of this process.
    const PostgresLogin& login() const { return client_; }

private:
    Launch launchOf(const std::string& program, std::vector<std::string> arguments) const;
    void makeCluster(const JobMonitor& monitor);
    /// Starts the server and connects as its superuser. Returns null if the port was taken meanwhile.
    std::unique_ptr<Client> start(const TrialSpec& trial, const JobMonitor& monitor);

    std::filesystem::path programs_;
    std::filesystem::path scratch_;
    std::optional<Account> account_;
    FileDescriptor home_;
    /// A short path to `home_`, since the server's user cannot enter the folders above and a socket's path is limited.
    std::filesystem::path homePath_;
    PostgresLogin owner_;
    PostgresLogin client_;
    std::optional<Subprocess> process_;
};

} // namespace pragmascope::engines
