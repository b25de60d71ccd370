#include "core/probe/probe.h"

#include "core/probe/probe_vfs.h"

#include <algorithm>
#include <map>
#include <utility>

namespace pragmascope::probe {
namespace {

constexpr std::size_t mostLanes = 24;
constexpr std::size_t stepsInACapture = 36'000;
constexpr std::size_t mostStepsOfAReader = 4000;
/// A commit is about twice as many steps as a read.
constexpr std::size_t weightOfAWriter = 2;

} // namespace

Probe::Probe() : vfs_(std::make_unique<ProbeVfs>(*this)) {
    checkpoints_.reserve(checkpointsKept + 1);
}

Probe::~Probe() = default;

void Probe::withdraw(ConnectionProbe& connection) {
    std::erase(connections_, &connection);
    lastWriter_ = nullptr;
}

void Probe::planLanes() {
    // The write queue has the last place, but is the connection most worth watching.
    const auto rank = [](const ConnectionProbe* each) {
        return std::pair((placeOf(each->id()) + 1) % connectionsInAGroup, each->id());
    };
    std::ranges::sort(connections_, {}, rank);
    const std::size_t lanes = std::min(connections_.size(), mostLanes);
    const auto weightOf = [](const ConnectionProbe* each) { return each->writes() ? weightOfAWriter : 1; };
    std::size_t weights = 0;
    for (const ConnectionProbe* each : std::span(connections_).first(lanes)) {
        weights += weightOf(each);
    }
    for (std::size_t index = 0; index < connections_.size(); ++index) {
        const std::size_t share = index < lanes ? std::min(stepsInACapture / weights, mostStepsOfAReader) : 0;
        connections_[index]->lane().makeRoom(share * weightOf(connections_[index]));
    }
    std::ranges::sort(connections_, {}, &ConnectionProbe::id);
}

std::optional<WalState> Probe::walState() const {
    const std::scoped_lock lock(mutex_);
    if (!index_) {
        return std::nullopt;
    }
    // The figures are not in step with each other, so one that a restart has overtaken is cut down to the frames.
    WalState state{.checkpointed = index_.checkpointed()};
    state.frames = index_.frames();
    state.checkpointed = std::min(state.checkpointed, state.frames);
    std::map<std::pair<int, std::size_t>, int> holders;
    for (const ConnectionProbe* each : connections_) {
        if (const int slot = each->readSlot(); slot >= 0) {
            ++holders[{slot, groupOf(each->id())}];
            const std::int64_t sees =
                std::min<std::int64_t>(each->snapshot(), slot == 0 ? state.checkpointed : state.frames);
            if (!state.oldestReader || sees < state.oldestReader->frame) {
                state.oldestReader = {sees, each->id()};
            }
        }
    }
    for (const auto& [where, count] : holders) {
        state.marks.push_back(
            {where.first, std::min<std::int64_t>(index_.readMark(where.first), state.frames), where.second, count});
    }
    return state;
}

void Probe::offer(const CheckpointSpan& checkpoint) {
    if (checkpoint.length <= tooShortToKeep_.load(std::memory_order_relaxed)) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    checkpoints_.insert(
        std::ranges::upper_bound(checkpoints_, checkpoint.length, std::greater(), &CheckpointSpan::length), checkpoint);
    if (checkpoints_.size() > checkpointsKept) {
        checkpoints_.pop_back();
        tooShortToKeep_ = checkpoints_.back().length;
    }
}

std::vector<CheckpointSpan> Probe::takeCheckpoints(TimePoint origin) {
    const std::scoped_lock lock(mutex_);
    std::vector<CheckpointSpan> taken = checkpoints_;
    checkpoints_.clear();
    tooShortToKeep_ = Duration();
    for (CheckpointSpan& checkpoint : taken) {
        checkpoint.at -= origin.time_since_epoch();
    }
    return taken;
}

void Probe::startCapture(TimePoint now) {
    capturingSince_ = now;
    for (ConnectionProbe* each : connections_) {
        if (each->lane().hasRoom()) {
            each->lane().start(now);
        }
    }
}

Capture Probe::takeCapture(TimePoint now) {
    Capture capture{now - *std::exchange(capturingSince_, std::nullopt)};
    for (ConnectionProbe* each : connections_) {
        if (each->lane().hasRoom()) {
            capture.lanes.emplace_back(each->lane().take(now)).connection = each->id();
        } else {
            ++capture.leftOut;
        }
    }
    return capture;
}

void Probe::joinIndex(WalIndex index) {
    const std::scoped_lock lock(mutex_);
    index_ = index;
    ++indexUsers_;
}

void Probe::leaveIndex() {
    const std::scoped_lock lock(mutex_);
    if (--indexUsers_ == 0) {
        index_ = {};
    }
}

} // namespace pragmascope::probe
