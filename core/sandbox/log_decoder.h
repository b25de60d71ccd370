#pragma once

// Reads a write-ahead log as SQLite's recovery would, and also lists what recovery would ignore.
//
// A log is a 32-byte header, then frames of a 24-byte header and one page. A checksum runs from the log's header
// through every frame, and each frame repeats the log's two salts, which change at a restart. The first frame that
// fails either test ends the log, and the last commit before it ends what counts. The file can go on far beyond that.

#include "core/protocol/sandbox_state.h"
#include "core/sandbox/file_bytes.h"

namespace pragmascope::sandbox {

struct DecodedLog {
    std::optional<LogHeader> header;  ///< Without a sound one there are no frames.
    std::vector<FrameHeader> frames;  ///< Every whole one in the file.
    std::vector<std::size_t> digests; ///< Of the page in each committed frame.
    std::uint32_t current = 0;        ///< As in Log.

    std::uint32_t committed() const { return static_cast<std::uint32_t>(digests.size()); }
};

std::size_t digestOf(std::string_view page);

/// Takes any bytes. `earlier` is what the same file held before: committed frames are only ever added to, so while
/// its last one still stands they are not read again.
DecodedLog decodeLog(FileBytes& file, DecodedLog earlier = {});

/// Empty if there is no such file.
std::optional<Journal> decodeJournal(FileBytes& file);

} // namespace pragmascope::sandbox
