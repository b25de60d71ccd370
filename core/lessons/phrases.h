#pragma once

// Pieces of the sandbox's sentences and labels.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// What a step's SQL is for, going by its first words. Only wording depends on it.
enum class Verb { Read, Write, Begin, Commit, RollBack, Checkpoint, Pragma, None };
Verb verbOf(const Step& step);

/// "RESERVED".
std::string_view nameOf(HeldLock level);
std::string textOf(const Literal& value);
/// Its values between commas.
std::string textOf(const std::vector<Literal>& row);
/// On one line, with an ellipsis past about `length` bytes.
std::string shortened(std::string_view text, std::size_t length = 60);

/// "A", "A and B", "A, B and 5 others".
std::string namesOf(std::vector<std::string> names);
/// "frame 5", "frames 5 and 6", "frames 5 to 90".
std::string framesFrom(std::uint32_t first, std::uint32_t last);

/// "Reading · snapshot at frame 4".
std::string statusOf(const State& state, const ConnectionState& connection);
/// "10 frames · 4 checkpointed · 49.5 kB on disk".
std::string summaryOf(const Log& log);
/// What became of a frame, as a sentence.
std::string describeFrame(const State& state, std::uint32_t frame);

/// Whether the log began again from frame 1.
bool restartsLog(const Moment& moment);
/// Whether a connection rebuilt the index of a log that had frames, or played back a journal.
bool recovers(const Moment& moment);

} // namespace pragmascope::sandbox
