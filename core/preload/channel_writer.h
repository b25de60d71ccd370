#pragma once

// A recorded process's end of the channel. Any thread may call these functions, and none of them waits or allocates.

#include "core/record_channel/channel.h"

#include <string_view>

namespace pragmascope::record {

/// Maps the channel that the environment names, if it is there. Call this once, as the library is loaded.
void joinChannel();
/// Whether this process has a channel, and the recorder still wants events.
bool isRecording();

/// Returns this process's id, which follows a fork.
std::int32_t processId();
std::uint32_t newConnectionNumber();
void noteAConnection();
void noteADroppedEvent();
std::int64_t monotonicNs();

/// Returns a slot whose head has the kind, the process, the thread and the time. Returns null if none is free.
Slot* claimSlot(EventKind kind, std::uint32_t connection);
/// Adds to the slot's text, and returns false, having added nothing, if the text does not fit.
bool append(Slot& slot, std::string_view text);
/// Each of these ends the claim.
void publish(Slot& slot);
void abandon(Slot& slot);

} // namespace pragmascope::record
