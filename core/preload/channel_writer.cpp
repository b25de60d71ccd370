#include "core/preload/channel_writer.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace pragmascope::record {
namespace {

// Both are set before the program has a second thread, or before this library has a second caller.
Channel* channel = nullptr;
std::int32_t ownProcess = 0;

struct ThreadIdentity {
    std::int32_t process = 0;
    std::int32_t thread = 0;
};
thread_local ThreadIdentity identity;

std::atomic<SlotState>& stateOf(const Slot& slot) {
    return channel->states[&slot - channel->pool.data()];
}

// Opening anything but the channel could do harm: closing a database's descriptor drops the process's locks on it.
int openChannel(const char* setting) {
    const char* space = std::strchr(setting, ' ');
    std::array<char, PATH_MAX> path{};
    std::array<char, PATH_MAX> target{};
    if (!space || space - setting >= PATH_MAX) {
        return -1;
    }
    std::memcpy(path.data(), setting, space - setting);
    if (readlink(path.data(), target.data(), target.size() - 1) < 0 || std::strcmp(target.data(), space + 1) != 0) {
        return -1;
    }
    return open(path.data(), O_RDWR | O_CLOEXEC);
}

} // namespace

void joinChannel() {
    const char* setting = std::getenv(channelVariable); // NOLINT(concurrency-mt-unsafe): the loader's lock is held
    const int descriptor = setting ? openChannel(setting) : -1;
    if (descriptor < 0) {
        return;
    }
    struct stat status{};
    void* memory = fstat(descriptor, &status) == 0 && status.st_size == sizeof(Channel)
                       ? mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                       : MAP_FAILED;
    close(descriptor);
    if (memory == MAP_FAILED) {
        return;
    }
    madvise(memory, sizeof(Channel), MADV_DONTDUMP);
    ownProcess = getpid();
    pthread_atfork(nullptr, nullptr, [] { ownProcess = getpid(); });
    channel = static_cast<Channel*>(memory);
    ++channel->programsStarted;
}

bool isRecording() {
    return channel && !channel->closed.load(std::memory_order_relaxed);
}

std::int32_t processId() {
    return ownProcess;
}

std::uint32_t newConnectionNumber() {
    return ++channel->connectionsNumbered;
}

void noteAConnection() {
    channel->sawAConnection = true;
}

void noteADroppedEvent() {
    ++channel->eventsDropped;
}

std::int64_t monotonicNs() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

Slot* claimSlot(EventKind kind, std::uint32_t connection) {
    // A statement that is still running keeps its slot, so one that is taken does not mean that all are.
    constexpr int mostTries = 32;
    if (identity.process != ownProcess) {
        identity = {ownProcess, gettid()};
    }
    for (int tries = 0; tries < mostTries; ++tries) {
        const std::size_t index = channel->nextSlot.fetch_add(1, std::memory_order_relaxed) % Channel::slotCount;
        if (auto expected = SlotState::Free;
            channel->states[index].compare_exchange_strong(expected, SlotState::Claimed, std::memory_order_acquire)) {
            Slot& slot = channel->pool[index];
            slot.head = {.kind = kind,
                         .process = identity.process,
                         .thread = identity.thread,
                         .connection = connection,
                         .beganNs = monotonicNs()};
            return &slot;
        }
    }
    noteADroppedEvent();
    return nullptr;
}

bool append(Slot& slot, std::string_view text) {
    const std::size_t used = slot.head.textBytes;
    if (used + text.size() > slot.text.size()) {
        return false;
    }
    std::memcpy(slot.text.data() + used, text.data(), text.size());
    slot.head.textBytes = static_cast<std::uint32_t>(used + text.size());
    return true;
}

void publish(Slot& slot) {
    stateOf(slot).store(SlotState::Full, std::memory_order_release);
}

void abandon(Slot& slot) {
    stateOf(slot).store(SlotState::Free, std::memory_order_release);
}

} // namespace pragmascope::record
