#pragma once

// The file that `pragmascope record` writes. docs/recording.md describes it. Any prefix of one is a recording too, so
// a kill or a full disk costs only its end.

#include "core/record_channel/channel.h"

#include <functional>
#include <string>
#include <string_view>

namespace pragmascope::record {

constexpr int recordingFormat = 1;
constexpr std::int64_t largestRecording = std::int64_t{64} << 20;

bool isARecording(std::string_view bytes);

std::string firstLinesOfARecording(int cores);
void appendEvent(std::string& bytes, const EventHead& head, std::string_view text);
/// Notes how many events found no room in the channel, in all.
void appendDropped(std::string& bytes, std::int64_t events);

struct RecordingFacts {
    int cores = 1;
    std::int64_t eventsDropped = 0;
};

/// Visits the events in the file's order, which is only roughly that of time. Each text points into `bytes`. Throws
/// InputError if the file is damaged, or is from a newer version.
RecordingFacts readRecording(std::string_view bytes,
                             const std::function<void(const EventHead&, std::string_view text)>& visit);

} // namespace pragmascope::record
