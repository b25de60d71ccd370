#include "core/sandbox/connection_process.h"

#include "core/sqlite/copying.h"

#include <algorithm>

namespace pragmascope::sandbox {

void ConnectionProcess::serve(const SandboxFiles& files, LinePipe& runner) {
    sqlite3_temp_directory = sqlite3_mprintf("%s", files.folder.c_str());
    static ConnectionProcess process(files); // Static, so that it is never destroyed.
    while (const std::optional<std::string> line = runner.receive()) {
        runner.send(encode(process.follow(decodeStepCommand(*line))));
    }
}

ConnectionProcess::ConnectionProcess(SandboxFiles files) : files_(std::move(files)), vfs_(files_) {}

Turn ConnectionProcess::follow(const StepCommand& command) {
    Turn turn;
    if (command.step) {
        turn.ended = take(*command.step, command.number);
    } else if (Member* member = nextUp(); member && member->client.nextTurn() <= Clock::now()) {
        turn.ended = giveTurn(*member);
    }
    const std::optional<WalState> index = probe_.walState();
    if (index) {
        turn.index = {static_cast<std::uint32_t>(index->frames), static_cast<std::uint32_t>(index->checkpointed)};
    }
    const std::vector<Locks> locks = allLocks();
    for (const Member& member : members_) {
        ConnectionState& state = turn.connections.emplace_back(member.client.state());
        if (auto& read = state.locks.read; read && index) {
            const auto mark = std::ranges::find(index->marks, read->slot, &MarkInUse::slot);
            read->mark = mark == index->marks.end() ? 0 : static_cast<std::uint32_t>(mark->frame);
            // Slot 0 sees what the file has, even after a restart has begun the count again.
            read->snapshot = read->slot == 0 ? turn.index->backfilled : read->snapshot;
        }
        const bool mayGoOn = member.client.interrupted() || member.locksAtLastTry != locks;
        turn.settled = turn.settled && state.doing != ConnectionActivity::Running &&
                       (state.doing != ConnectionActivity::Waiting || !mayGoOn);
    }
    if (const Member* member = nextUp()) {
        turn.nextIn = *member->client.nextTurn() - Clock::now();
    }
    return turn;
}

std::optional<Outcome> ConnectionProcess::take(const Step& step, std::size_t number) {
    if (step.connection.empty() || step.action == Action::Wait) {
        return runWithoutClient(step.action, number);
    }
    Member& member = memberNamed(step.connection);
    if (step.action == Action::Interrupt) {
        member.client.interrupt();
        return Outcome{number};
    }
    if (member.client.nextTurn()) {
        throw std::logic_error(step.connection + " was given a step before its last had ended");
    }
    member.client.begin(step, number);
    return giveTurn(member);
}

// These actions use a connection of their own, which waits for no lock.
Outcome ConnectionProcess::runWithoutClient(Action action, std::size_t number) const {
    using enum Action;
    try {
        if (action == SampleInWal || action == SampleInDelete) {
            sqlite::Connection connection(files_.database(), sqlite::OpenMode::Create);
            connection.execute("PRAGMA synchronous = EXTRA; BEGIN;" + std::string(sampleSchema) + "COMMIT;" +
                               (action == SampleInWal ? "PRAGMA journal_mode = WAL" : ""));
        } else if (action == CopyByBackup || action == CopyByVacuum) {
            sqlite::Connection source(files_.database(), sqlite::OpenMode::Create);
            source.skipCheckpointOnClose(); // After a crash this is the only connection, and would delete the WAL.
            const std::filesystem::path copy = files_.copy().database();
            if (action == CopyByBackup) {
                sqlite::Connection target(copy, sqlite::OpenMode::Create);
                constexpr int allPages = -1;
                sqlite::backUp(source, target, allPages, [](double) {});
            } else {
                sqlite::vacuumInto(source, copy);
            }
        }
        return {number};
    } catch (const sqlite::Error& error) {
        return {number, sqlite::nameOf(error.code()), std::string(error.message())};
    }
}

ConnectionProcess::Member& ConnectionProcess::memberNamed(const std::string& name) {
    const auto found = std::ranges::find_if(members_, [&](const Member& each) { return each.client.name() == name; });
    return found == members_.end() ? members_.emplace_back(name, files_, probe_) : *found;
}

ConnectionProcess::Member* ConnectionProcess::nextUp() {
    const auto first = std::ranges::min_element(
        members_, {}, [](const Member& each) { return each.client.nextTurn().value_or(TimePoint::max()); });
    return first != members_.end() && first->client.nextTurn() ? &*first : nullptr;
}

std::optional<Outcome> ConnectionProcess::giveTurn(Member& member) {
    vfs_.setCaller(&member.client);
    std::optional<Outcome> outcome = member.client.takeTurn();
    vfs_.setCaller(nullptr);
    member.locksAtLastTry = allLocks();
    return outcome;
}

std::vector<Locks> ConnectionProcess::allLocks() const {
    std::vector<Locks> locks(members_.size());
    std::ranges::transform(members_, locks.begin(), [](const Member& each) { return each.client.state().locks; });
    return locks;
}

} // namespace pragmascope::sandbox
