#include "core/sandbox/sandbox_host.h"

#include "core/datasets/scratch_folder.h"
#include "core/protocol/messages.h"
#include "core/sandbox/connection_process.h"
#include "core/sandbox/database_summary.h"
#include "core/sandbox/file_survey.h"
#include "core/support/child_process.h"
#include "core/support/host.h"
#include "core/support/lists.h"

#include <sqlite3.h>

#include <deque>

namespace fs = std::filesystem;

namespace pragmascope::sandbox {
namespace {

/// How stale the picture of a running statement may get.
constexpr Duration reportInterval = 200ms;
/// One call of an SQL function cannot be interrupted. If it is still going this long after, its process is killed.
constexpr Duration interruptGrace = 2s;

class SandboxHost {
public:
    explicit SandboxHost(LinePipe& parent)
        : parent_(parent), scratch_(cacheFolder()), files_{fs::canonical(scratch_.path())}, survey_(files_) {
        files_.synced().clear();
    }

    void serve() {
        while (!parent_.closed()) {
            if (steps_.empty()) {
                listen(nextTurn_);
            }
            if (!steps_.empty()) {
                const Step step = std::move(steps_.front());
                steps_.pop_front();
                take(step);
            } else if (!parent_.closed()) {
                publish(command({}));
            }
        }
    }

private:
    void listen(TimePoint deadline) {
        if (const std::optional<std::string> line = parent_.receive(deadline)) {
            steps_.push_back(decodeStep(*line));
        }
    }

    void take(const Step& step) {
        using enum Action;
        const std::size_t number = stepsTaken_++;
        answerOwed_ = true;
        if (step.action == Kill || step.action == PowerCut) {
            process_.reset();
            if (step.action == PowerCut) {
                files_.replaceWith(files_.synced());
            }
            publish({Outcome{.step = number, .actual = summaryOfTheDatabase()}});
            return;
        }
        const bool copies = step.action == CopyFile || step.action == CopyByBackup || step.action == CopyByVacuum;
        if (copies) {
            files_.copy().clear();
        }
        Turn turn = command({step, number});
        if (copies && turn.ended && turn.ended->ok()) {
            if (step.action == CopyFile && fs::exists(files_.database())) {
                fs::copy_file(files_.database(), files_.copy().database());
            }
            turn.ended->copy = summaryOf(files_.copy().database());
            turn.ended->actual = summaryOfTheDatabase();
        }
        publish(std::move(turn));
    }

    // Summarises a copy of all the files, so that no lock is taken and the original still awaits recovery.
    DatabaseSummary summaryOfTheDatabase() const {
        files_.copy().replaceWith(files_);
        return summaryOf(files_.copy().database());
    }

    // If the process dies or must be killed, the turn is that of one with no connections.
    Turn command(const StepCommand& command) {
        if (!process_) {
            process_.emplace([this](LinePipe& runner) {
                host::limitMemory(mostMemory, mostConnections);
                ConnectionProcess::serve(files_, runner);
            });
        }
        LinePipe& pipe = process_->pipe();
        pipe.send(encode(command));
        TimePoint deadline = Clock::now() + longestRun + interruptGrace;
        while (!pipe.closed() && !parent_.closed() && Clock::now() < deadline) {
            if (const std::optional<std::string> line = pipe.receive(Clock::now() + reportInterval)) {
                return decodeTurn(*line);
            }
            if (answerOwed_ && !command.step->connection.empty()) {
                reportRunning(command.step->connection);
            }
            listen(Clock::now());
            if (std::ranges::count(steps_, Action::Interrupt, &Step::action) > 0) {
                deadline = std::min(deadline, Clock::now() + interruptGrace);
            }
        }
        process_.reset();
        return {};
    }

    // The files may be half written, so the picture stays as it was.
    void reportRunning(const std::string& name) {
        Report report{.settled = false, .state = last_.state};
        entryOf(name, report.state.connections).doing = ConnectionActivity::Running;
        send(std::move(report));
    }

    static ConnectionState& entryOf(const std::string& name, std::vector<ConnectionState>& connections) {
        const auto found = std::ranges::find(connections, name, &ConnectionState::name);
        return found == connections.end() ? connections.emplace_back(ConnectionState{name}) : *found;
    }

    void publish(Turn turn) {
        nextTurn_ = turn.nextIn ? Clock::now() + *turn.nextIn : TimePoint::max();
        auto connections = mapped(last_.state.connections, [](const auto& each) { return ConnectionState{each.name}; });
        for (const ConnectionState& each : turn.connections) {
            entryOf(each.name, connections) = each;
        }
        const bool isNews =
            answerOwed_ || turn.ended || turn.settled != last_.settled ||
            !std::ranges::equal(connections, last_.state.connections, {}, &ConnectionState::doing,
                                &ConnectionState::doing) ||
            (turn.settled ? connections != last_.state.connections : Clock::now() - reportedAt_ > reportInterval);
        if (!isNews) {
            return;
        }
        const bool locksExclusively = std::ranges::any_of(
            connections, [](const ConnectionState& each) { return each.locks.level == HeldLock::Exclusive; });
        Report report{.ended = std::move(turn.ended),
                      .settled = turn.settled,
                      .state = survey_.look(turn.index, !turn.index && locksExclusively)};
        report.state.connections = std::move(connections);
        if (report.ended) {
            namePages(report.ended->reads, report.state.log);
        }
        send(std::move(report));
    }

    static void namePages(std::vector<PageRead>& reads, const Log& log) {
        for (PageRead& read : reads) {
            if (read.source == Source::Log && read.frame <= log.frames.size()) {
                read.page = log.frames[read.frame - 1].header.page;
            }
        }
    }

    void send(Report report) {
        report.answersStep = std::exchange(answerOwed_, false);
        report.newImages = survey_.takeNewImages();
        report.databaseFile = files_.database();
        parent_.send(encode(Event(report), last_.state));
        last_ = std::move(report);
        reportedAt_ = Clock::now();
    }

    LinePipe& parent_;
    ScratchFolder scratch_;
    SandboxFiles files_;
    FileSurvey survey_;
    std::optional<ChildProcess> process_; ///< Started by the first command, and again after a kill.
    std::deque<Step> steps_;
    std::size_t stepsTaken_ = 0;
    bool answerOwed_ = false;
    TimePoint nextTurn_ = TimePoint::max();
    Report last_;
    TimePoint reportedAt_;
};

} // namespace

bool serveSandbox(LinePipe& parent) {
    parent.send(encode(Ready{protocolVersion, sqlite3_libversion()}));
    try {
        ScratchFolder::sweep(cacheFolder());
        SandboxHost(parent).serve();
        return true;
    } catch (const std::exception& error) {
        parent.send(encode(Breakdown{error.what()}));
        return false;
    }
}

} // namespace pragmascope::sandbox
