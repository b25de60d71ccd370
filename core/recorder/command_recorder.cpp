#include "core/recorder/command_recorder.h"

#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/host.h"
#include "core/support/host_load.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <unordered_map>

namespace fs = std::filesystem;

namespace pragmascope::record {
namespace {

/// The channel holds what 400,000 statements a second bring in this time.
constexpr timespec drainInterval{.tv_nsec = 10'000'000};

std::string lastError() {
    return std::generic_category().message(errno);
}

/// The recorder's end of the channel. Other processes reach it through this process's descriptor.
class ChannelOwner {
public:
    ChannelOwner()
        : descriptor_(host::makeMemoryFile(
              fmt::format("pragmascope-record-{}-{}", getpid(), host::timeSinceBoot().count()), sizeof(Channel))),
          memory_(mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0)) {
        if (memory_ == MAP_FAILED) {
            throw InputError("there is no memory for a recording: " + lastError());
        }
    }
    ChannelOwner(const ChannelOwner&) = delete;
    ChannelOwner& operator=(const ChannelOwner&) = delete;
    ~ChannelOwner() {
        channel().closed = true;
        munmap(memory_, sizeof(Channel));
        close(descriptor_);
    }

    Channel& channel() const { return *static_cast<Channel*>(memory_); }
    std::string setting() const {
        const fs::path path = host::pathForOthersThrough(descriptor_);
        return path.string() + " " + fs::read_symlink(path).string();
    }

private:
    int descriptor_;
    void* memory_;
};

/// The output is written under another name until the command has started, so that a typo loses no earlier recording.
class OutputFile {
public:
    explicit OutputFile(const fs::path& path) : path_(path), temporary_(path.string() + ".XXXXXX") {
        std::error_code missing;
        if (const fs::file_status status = fs::status(path, missing);
            fs::exists(status) &&
            (!fs::is_regular_file(status) || (fs::file_size(path) > 0 && !isARecording(readAtMost(path, 64))))) {
            throw InputError("--output: " + quote(path.string()) +
                             " exists and is no recording, so it is not replaced");
        }
        descriptor_ = mkostemp(temporary_.data(), O_CLOEXEC);
        if (descriptor_ < 0) {
            throw InputError("--output: cannot write " + quote(path.string()) + ": " + lastError());
        }
    }
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile() {
        close(descriptor_);
        unlink(temporary_.c_str());
    }

    bool takeItsName() const { return rename(temporary_.c_str(), path_.c_str()) == 0; }

    bool append(std::string_view bytes) const {
        for (ssize_t written = 0; !bytes.empty() && written >= 0; bytes.remove_prefix(std::max<ssize_t>(written, 0))) {
            written = write(descriptor_, bytes.data(), bytes.size());
        }
        return bytes.empty();
    }

private:
    fs::path path_;
    std::string temporary_;
    int descriptor_ = -1;
};

std::vector<std::string> environmentFor(const ChannelOwner& owner) {
    const std::string library = recordingLibrary().string();
    if (!fs::exists(library) || library.find_first_of(" :") != std::string::npos) {
        throw InputError("the library " + library +
                         " is missing, or has a space or a colon in its path, which the system's loader cannot take");
    }
    const std::string ownVariable = fmt::format("{}=", channelVariable);
    std::vector<std::string> variables{"LD_PRELOAD=" + library, ownVariable + owner.setting()};
    for (char** each = environ; *each; ++each) {
        if (const std::string_view variable = *each; variable.starts_with("LD_PRELOAD=")) {
            variables.front().append(" ").append(variable.substr(variable.find('=') + 1));
        } else if (!variable.starts_with(ownVariable)) {
            variables.emplace_back(variable);
        }
    }
    return variables;
}

pid_t spawn(std::vector<std::string> command, std::vector<std::string> variables, const sigset_t& mask) {
    const auto pointersTo = [](std::vector<std::string>& texts) {
        std::vector<char*> pointers(texts.size() + 1);
        std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
        return pointers;
    };
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    errno = posix_spawnp(&child, command.front().c_str(), nullptr, &attributes, pointersTo(command).data(),
                         pointersTo(variables).data());
    posix_spawnattr_destroy(&attributes);
    if (errno != 0) {
        throw InputError("cannot start " + quote(command.front()) + ": " + lastError());
    }
    return child;
}

class CommandRecorder {
public:
    CommandRecorder(const RecordRequest& request, const std::function<void(const std::string&)>& onCutShort)
        : request_(request), onCutShort_(onCutShort), output_(request.output) {}

    RecordOutcome run() {
        sigset_t awaited;
        sigset_t before;
        sigemptyset(&awaited);
        // A file past the system's size limit, or a closed standard error, must not end the recorder.
        for (const int signal : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXFSZ, SIGPIPE}) {
            sigaddset(&awaited, signal);
        }
        std::ignore = std::signal(SIGCHLD, SIG_DFL); // If it were ignored, the exit code would be lost.
        pthread_sigmask(SIG_BLOCK, &awaited, &before);
        const pid_t child = spawn(request_.command, environmentFor(owner_), before);
        if (!output_.takeItsName()) {
            cutShort("the file could not be written (" + lastError() + ")");
        }
        int status = 0;
        while (waitpid(child, &status, WNOHANG) == 0) {
            drain();
            siginfo_t sender{};
            const int signal = sigtimedwait(&awaited, &sender, &drainInterval);
            // The terminal has already signalled the command, which is in this process's group.
            const bool isFromTheTerminal = (signal == SIGINT || signal == SIGQUIT) && sender.si_code != SI_USER;
            if (signal > 0 && signal != SIGCHLD && signal != SIGXFSZ && signal != SIGPIPE && !isFromTheTerminal) {
                kill(child, signal);
            }
        }
        drain();
        outcome_.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        outcome_.libraryWasLoaded = owner_.channel().programsStarted > 0;
        outcome_.sawAConnection = owner_.channel().sawAConnection;
        outcome_.leftProcessesRunning =
            std::ranges::any_of(outcome_.processes, [](int process) { return kill(process, 0) == 0; });
        return outcome_;
    }

private:
    void drain() {
        Channel& channel = owner_.channel();
        // Starting after the slot that was claimed last keeps the events close to their order.
        const std::size_t first = channel.nextSlot.load(std::memory_order_relaxed);
        for (std::size_t step = 0; step < Channel::slotCount && outcome_.whyCutShort.empty(); ++step) {
            const std::size_t index = (first + step) % Channel::slotCount;
            if (channel.states[index].load(std::memory_order_acquire) == SlotState::Full) {
                take(channel.pool[index]);
                channel.states[index].store(SlotState::Free, std::memory_order_release);
            }
        }
        if (const std::int64_t dropped = channel.eventsDropped; dropped > outcome_.eventsDropped && !channel.closed) {
            appendDropped(pending_, outcome_.eventsDropped = dropped);
        }
        if (!output_.append(pending_)) {
            cutShort("the file could not be written (" + lastError() + ")");
        }
        written_ += std::ssize(pending_);
        pending_.clear();
    }

    void take(const Slot& slot) {
        constexpr std::int64_t roomForALastLine = 32;
        const EventHead head = slot.head;
        const std::string_view text(slot.text.data(), std::min<std::size_t>(head.textBytes, slot.text.size()));
        const std::size_t before = pending_.size();
        appendEvent(pending_, head, text);
        if (written_ + std::ssize(pending_) + roomForALastLine > request_.limitBytes) {
            pending_.resize(before);
            cutShort("the file reached its limit of " + formatBytes(request_.limitBytes));
        } else if (head.kind == EventKind::Open) {
            counters_[head.connection] = &outcome_.statementsByDatabase[std::string(text)];
            outcome_.processes.insert(head.process);
        } else if (head.kind == EventKind::Statement) {
            ++outcome_.statements;
            outcome_.refused += head.wasRefused() ? 1 : 0;
            if (const auto counter = counters_.find(head.connection); counter != counters_.end()) {
                ++*counter->second;
            }
        }
    }

    void cutShort(const std::string& why) {
        if (!owner_.channel().closed.exchange(true)) {
            onCutShort_(outcome_.whyCutShort = why);
        }
    }

    const RecordRequest& request_;
    const std::function<void(const std::string&)>& onCutShort_;
    OutputFile output_;
    ChannelOwner owner_;
    std::string pending_ = firstLinesOfARecording(host::cores());
    std::int64_t written_ = 0;
    std::unordered_map<std::uint32_t, std::int64_t*> counters_; ///< Leads from a connection to its database's count.
    RecordOutcome outcome_;
};

} // namespace

fs::path recordingLibrary() {
    return host::ownExecutable().parent_path() / "pragmascope-record.so";
}

RecordOutcome recordCommand(const RecordRequest& request, const std::function<void(const std::string&)>& onCutShort) {
    return CommandRecorder(request, onCutShort).run();
}

} // namespace pragmascope::record
