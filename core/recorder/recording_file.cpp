#include "core/recorder/recording_file.h"

#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/parse_number.h"

#include <fmt/compile.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace pragmascope::record {
namespace {

constexpr std::string_view opening = "Pragmascope recording ";

/// Takes the words of one line in turn.
class LineReader {
public:
    LineReader(std::string_view line, std::size_t offset) : rest_(line), offset_(offset) {}

    std::string_view word() {
        const std::string_view taken = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(std::min(taken.size() + 1, rest_.size()));
        return taken;
    }

    template <class Number>
    void read(Number& number, std::type_identity_t<Number> least = 0,
              std::type_identity_t<Number> most = std::numeric_limits<Number>::max()) {
        const std::optional<Number> parsed = parseNumber<Number>(word());
        if (!parsed || *parsed < least || *parsed > most) {
            refuse();
        }
        number = *parsed;
    }

    [[noreturn]] void refuse() const {
        throw InputError("the recording is damaged after " + formatCount(static_cast<std::int64_t>(offset_), "byte"));
    }

private:
    std::string_view rest_;
    std::size_t offset_;
};

EventHead headOf(std::string_view kind, LineReader& line) {
    // These bounds keep every sum of times within 64 bits.
    constexpr std::int64_t latest = std::int64_t{1} << 60;
    constexpr std::int64_t longest = std::int64_t{1} << 42;
    if (kind.size() != 1 || std::string_view("LOSC").find(kind) == std::string_view::npos) {
        line.refuse();
    }
    EventHead head{.kind = static_cast<EventKind>(kind.front())};
    int leavesOpen = 0;
    line.read(head.process);
    line.read(head.thread);
    line.read(head.connection);
    line.read(head.beganNs, 0, latest);
    line.read(head.tookNs, 0, latest);
    line.read(head.workBeforeNs, EventHead::unknown, latest);
    line.read(head.resultCode, EventHead::unknown);
    line.read(head.busyTimeoutMs, EventHead::ownBusyHandler);
    line.read(leavesOpen, 0, 1);
    line.read(head.sqlHash);
    line.read(head.textBytes, 0, Slot::mostTextBytes);
    head.tookNs = std::min(head.tookNs, longest);
    head.workBeforeNs = std::min(head.workBeforeNs, longest);
    head.leavesATransactionOpen = leavesOpen == 1;
    return head;
}

} // namespace

bool isARecording(std::string_view bytes) {
    return bytes.starts_with(opening);
}

std::string firstLinesOfARecording(int cores) {
    return fmt::format("{}{}\ncores {}\n", opening, recordingFormat, cores);
}

void appendEvent(std::string& bytes, const EventHead& head, std::string_view text) {
    std::array<char, 256> line{};
    char* end = fmt::format_to(line.data(), FMT_COMPILE("{} {} {} {} {} {} {} {} {} {} {} {}\n"),
                               static_cast<char>(head.kind), head.process, head.thread, head.connection, head.beganNs,
                               head.tookNs, head.workBeforeNs, head.resultCode, head.busyTimeoutMs,
                               head.leavesATransactionOpen ? 1 : 0, head.sqlHash, text.size());
    bytes.append(line.data(), end).append(text).push_back('\n');
}

void appendDropped(std::string& bytes, std::int64_t events) {
    bytes += fmt::format("dropped {}\n", events);
}

RecordingFacts readRecording(std::string_view bytes,
                             const std::function<void(const EventHead&, std::string_view text)>& visit) {
    RecordingFacts facts;
    for (std::size_t at = 0, end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n', at)) {
        const std::size_t begin = std::exchange(at, end + 1);
        LineReader line(bytes.substr(begin, end - begin).substr(begin == 0 ? opening.size() : 0), begin);
        if (begin == 0) {
            int format = 0;
            if (line.read(format, 1); format > recordingFormat) {
                throw InputError(fmt::format("the recording has format {}, from a newer Pragmascope. This one reads "
                                             "format {}",
                                             format, recordingFormat));
            }
        } else if (const std::string_view kind = line.word(); kind == "cores") {
            line.read(facts.cores, 1);
        } else if (kind == "dropped") {
            line.read(facts.eventsDropped);
        } else if (const EventHead head = headOf(kind, line); at + head.textBytes < bytes.size()) {
            visit(head, bytes.substr(at, head.textBytes));
            at += head.textBytes + 1;
        } else {
            break;
        }
    }
    return facts;
}

} // namespace pragmascope::record
