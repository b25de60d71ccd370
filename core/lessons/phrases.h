#pragma once

// These functions make the pieces of the sandbox's sentences and labels.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Says what a step's SQL is for, going by its first words. Only wording depends on the verb.
enum class Verb { Read, Write, Begin, Commit, RollBack, Checkpoint, Pragma, None };
Verb verbOf(const Step& step);

/// Returns SQLite's name for the lock, such as "RESERVED".
std::string_view nameOf(HeldLock level);
std::string textOf(const Literal& value);
/// Joins the row's values with commas.
std::string textOf(const std::vector<Literal>& row);
/// Puts the text on one line, and cuts it with an ellipsis after about `length` bytes.
std::string shortened(std::string_view text, std::size_t length = 60);

/// Joins names as "A", "A and B" or "A, B, C and 5 others".
std::string namesOf(std::vector<std::string> names);
/// Names a range of WAL frames as "frame 5", "frames 5 and 6" or "frames 5 to 90".
std::string framesFrom(std::uint32_t first, std::uint32_t last);

/// Says what a connection is doing: "Reading · snapshot at frame 4".
std::string statusOf(const State& state, const ConnectionState& connection);
/// Sums up the WAL: "10 frames · 4 checkpointed · 49.5 kB on disk".
std::string summaryOf(const Log& log);
/// Says in a sentence what became of a WAL frame. Frames are counted from 1.
std::string describeFrame(const State& state, std::uint32_t frame);

/// Whether the WAL restarted from frame 1 at this moment.
bool restartsLog(const Moment& moment);
/// Whether a connection rebuilt the index of a WAL that had frames, or played back a hot journal.
bool recovers(const Moment& moment);

} // namespace pragmascope::sandbox
