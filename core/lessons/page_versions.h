#pragma once

// The versions of a page that a moment shows, each compared with the version before it, and their wording.

#include "core/lessons/page_decoder.h"
#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Says where a version of a page lies. `number` counts the frames, the file's pages or the journal's, from 1.
struct PagePlace {
    enum class Within { Log, File, Journal };

    Within within = Within::File;
    std::uint32_t number = 0;
};

/// A frame is compared with the page before that frame, and a page of the file with itself before the moment.
PageContent contentAt(const Transcript& transcript, const Moment& moment, PagePlace place);

/// Names the version as "Frame 3: page 2 of accounts".
std::string titleOf(const State& state, PagePlace place);
/// Sums the content up in a word or two: "7 rows", "overflow".
std::string labelOf(const PageContent& content);
/// Says in whole sentences what kind of page it is.
std::string explain(const PageContent& content);
/// Lists the values of the last few frames and the first few pages, for a reader who cannot see the picture.
std::string describePages(const Transcript& transcript, const Moment& moment);

} // namespace pragmascope::sandbox
