#include "core/engines/postgres_server.h"

#include "core/engines/rows.h"
#include "core/engines/supervision.h"
#include "core/protocol/extras.h"
#include "core/support/host.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/shm.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope::engines {
namespace {

// The account is not `postgres`, which owns the host's real clusters.
std::optional<Account> unprivilegedAccount() {
    if (geteuid() != 0) {
        return std::nullopt;
    }
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> buffer{};
    if (getpwnam_r("nobody", &entry, buffer.data(), buffer.size(), &found) != 0 || !found) {
        throw std::runtime_error("PostgreSQL does not run as root, and this machine has no user named nobody");
    }
    return Account{entry.pw_uid, entry.pw_gid};
}

void changeOwner(const FileDescriptor& file, const std::optional<Account>& account) {
    if (account && fchown(file.number(), account->user, account->group) != 0) {
        throw std::system_error(errno, std::generic_category(),
                                "PostgreSQL does not run as root, and its folder cannot be given to the user nobody");
    }
}

FileDescriptor makePrivateFolder(const fs::path& folder) {
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms::owner_all);
    return {folder, O_RDONLY | O_DIRECTORY};
}

// A closed connection's process lingers for a moment, and live play can add threads.
int connectionsFor(const TrialSpec& trial) {
    int threads = 0;
    for (const GroupSpec& group : trial.workload.groups) {
        threads += group.threads + 1;
    }
    return std::max(trial.live() ? 600 : 100, 2 * threads + 20);
}

// A server that is killed outright leaves a segment of shared memory, which the seventh line of this file names.
void removeSegmentNamedIn(const fs::path& lockFile) {
    std::ifstream lines(lockFile);
    std::string skipped;
    for (int line = 1; line < 7; ++line) {
        std::getline(lines, skipped);
    }
    std::int64_t key = 0;
    int segment = 0;
    if (lines >> key >> segment && shmget(static_cast<key_t>(key), 0, 0) == segment) {
        shmctl(segment, IPC_RMID, nullptr);
    }
}

} // namespace

PostgresServer::PostgresServer(const fs::path& scratch, const TrialSpec& trial, const JobMonitor& monitor)
    : programs_(requireExtra(Extra::Postgres)), scratch_(scratch), account_(unprivilegedAccount()),
      home_(makePrivateFolder(scratch / "postgres")), homePath_(host::pathThrough(home_.number())),
      owner_{homePath_, 5432, "owner", newSecret()} {
    forgetPostgresVariables();
    makeCluster(monitor);
    std::unique_ptr<Client> superuser;
    for (int tries = 0; !superuser; ++tries) {
        if (tries == 5) {
            process_->fail("found no free port");
        }
        superuser = start(trial, monitor);
    }
    client_ = {descriptorOf(trial.engine).overTcp ? "127.0.0.1" : owner_.host, owner_.port, "trial", newSecret()};
    superuser->execute("CREATE ROLE trial LOGIN PASSWORD '" + client_.password + "'");
    superuser->execute("GRANT ALL ON SCHEMA public TO trial");
}

PostgresServer::~PostgresServer() {
    process_.reset();
    removeSegmentNamedIn(homePath_ / "data/postmaster.pid");
}

Launch PostgresServer::launchOf(const std::string& program, std::vector<std::string> arguments) const {
    return {.title = "PostgreSQL",
            .program = programs_ / program,
            .arguments = std::move(arguments),
            .log = scratch_ / "postgres.log",
            .account = account_,
            .inherited = home_.number(),
            // The quickest end after which the server still takes its processes and its shared memory along.
            .endingSignal = SIGQUIT};
}

void PostgresServer::makeCluster(const JobMonitor& monitor) {
    {
        const FileDescriptor password(homePath_ / "password", O_WRONLY | O_CREAT | O_EXCL);
        password.writeAt(0, owner_.password);
        changeOwner(password, account_);
    }
    changeOwner(home_, account_);
    // The C locale sorts text by its bytes, as SQLite does.
    Launch launch = launchOf("initdb", {"--pgdata", homePath_ / "data", "--username", owner_.user, "--pwfile",
                                        homePath_ / "password", "--auth", "scram-sha-256", "--encoding", "UTF8",
                                        "--locale", "C", "--no-sync"});
    launch.title = "PostgreSQL's initdb";
    launch.endingSignal = 0; // initdb takes a second, and any signal would make it leave shared memory behind.
    Subprocess(std::move(launch)).awaitSuccess(monitor, Phase::StartingServer);
    fs::remove(homePath_ / "password");
}

std::unique_ptr<Client> PostgresServer::start(const TrialSpec& trial, const JobMonitor& monitor) {
    const bool overTcp = descriptorOf(trial.engine).overTcp;
    owner_.port = overTcp ? Socket::listen().port() : owner_.port;
    process_.emplace(
        launchOf("postgres", {"-D", homePath_ / "data", "-k", homePath_, "-p", std::to_string(owner_.port),
                              overTcp ? "--listen_addresses=127.0.0.1" : "--listen_addresses=",
                              "--max_connections=" + std::to_string(connectionsFor(trial)),
                              // A crash must end the trial, and leave nothing outside the folder.
                              "--restart_after_crash=off", "--dynamic_shared_memory_type=mmap",
                              // Workers count their own errors, and a line for each would be measured too.
                              "--log_min_messages=log", "--log_min_error_statement=panic", "--log_checkpoints=off"}));
    for (const TimePoint deadline = Clock::now() + 30s; process_->running(); std::this_thread::sleep_for(10ms)) {
        monitor({Phase::StartingServer});
        if (acceptsConnections(owner_)) {
            return connectToPostgres(owner_);
        }
        if (Clock::now() > deadline) {
            process_->fail("did not answer within 30 s");
        }
    }
    if (process_->log().find("could not bind IPv4") == std::string::npos) {
        process_->fail("did not start");
    }
    return nullptr;
}

Software PostgresServer::describe() {
    const std::unique_ptr<Client> client = connect();
    const std::string version = textOf(*client, "SHOW server_version");
    return {"PostgreSQL", version.substr(0, version.find(' ')),
            textOf(*client, "SELECT string_agg(name || '=' || current_setting(name), ', ' ORDER BY name) "
                            "FROM pg_settings WHERE name IN ('shared_buffers', 'work_mem', 'jit', 'fsync', "
                            "'wal_sync_method', 'max_connections', 'max_parallel_workers_per_gather')")};
}

void PostgresServer::settle(const JobMonitor& monitor) {
    const std::unique_ptr<Client> client = connect();
    supervise(*client, monitor, {Phase::Loading, 1}, [&] { client->execute("VACUUM ANALYZE"); });
    const std::unique_ptr<Client> superuser = connectToPostgres(owner_);
    supervise(*superuser, monitor, {Phase::Loading, 1}, [&] {
        host::syncFilesystemOf(home_.number());
        superuser->execute("CHECKPOINT");
    });
}

void PostgresServer::throwIfDying() {
    // A dying server drops its connections a moment before its death can be seen.
    std::this_thread::sleep_for(200ms);
    throwIfDown();
}

} // namespace pragmascope::engines
