#include "core/protocol/sandbox_state.h"

namespace pragmascope::sandbox {

const ConnectionState* State::connection(std::string_view name) const {
    const auto found = std::ranges::find(connections, name, &ConnectionState::name);
    return found == connections.end() ? nullptr : &*found;
}

FrameStatus State::statusOf(std::uint32_t frame) const {
    if (frame > log.committed) {
        return frame > log.current ? FrameStatus::Stale : FrameStatus::Uncommitted;
    }
    if (frame > log.backfilled) {
        return FrameStatus::Committed;
    }
    // A page past the end belonged to a database that has shrunk since.
    const std::uint32_t page = log.frames[frame - 1].header.page;
    return page <= file.pages.size() && file.pages[page - 1].frameInFile < frame ? FrameStatus::Skipped
                                                                                 : FrameStatus::Checkpointed;
}

std::uint32_t State::framesThatAre(FrameStatus status) const {
    std::uint32_t count = 0;
    for (std::uint32_t frame = 1; frame <= log.frames.size(); ++frame) {
        count += statusOf(frame) == status ? 1 : 0;
    }
    return count;
}

bool State::isReading(const ConnectionState& connection) const {
    return walMode ? connection.locks.read.has_value() : connection.locks.level != HeldLock::None;
}

const ConnectionState* State::writer() const {
    const auto found = std::ranges::find_if(connections, [](const ConnectionState& each) {
        return each.locks.write || each.locks.level > HeldLock::Shared;
    });
    return found == connections.end() ? nullptr : &*found;
}

} // namespace pragmascope::sandbox
