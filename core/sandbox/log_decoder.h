#pragma once

// Reads a write-ahead log as SQLite's recovery would, and also lists what recovery would ignore.
//
// A log is a 32-byte header, then frames of a 24-byte header and one page. A checksum runs from the log's header
// through every frame, and each frame repeats the log's two salts, which change at a restart. The first frame that
// fails either test ends the log, and the last commit before it ends what counts. The file can go on far beyond that.

#include "core/protocol/sandbox_state.h"
#include "core/sandbox/file_bytes.h"

#include <functional>

namespace pragmascope::sandbox {

struct DecodedLog {
    std::optional<LogHeader> header;  ///< Without a valid header there are no frames.
    std::vector<FrameHeader> frames;  ///< Every whole frame in the file.
    std::vector<std::size_t> digests; ///< A hash of the page in each committed frame.
    std::uint32_t current = 0;        ///< See Log::current.

    std::uint32_t committed() const { return static_cast<std::uint32_t>(digests.size()); }
};

std::size_t digestOf(std::string_view page);

/// Decodes a WAL, however damaged. `earlier` is what the same file held before. Committed frames are only ever added
/// to, so they are not read again while the last of them still stands.
DecodedLog decodeLog(FileBytes& file, DecodedLog earlier = {});

/// Decodes a rollback journal, and has `imageOf` name each saved page. Returns nothing if there is no such file.
std::optional<Journal> decodeJournal(FileBytes& file,
                                     const std::function<Image(std::uint32_t page, std::string_view)>& imageOf = {});

} // namespace pragmascope::sandbox
