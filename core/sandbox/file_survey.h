#pragma once

#include "core/protocol/sandbox_messages.h"
#include "core/sandbox/log_decoder.h"
#include "core/sandbox/page_images.h"
#include "core/sandbox/page_owners.h"
#include "core/sandbox/sandbox_files.h"

#include <map>

namespace pragmascope::sandbox {

/// Reads a sandbox's files into a State, as often as asked. It must run in a process that has no connection to the
/// files, while the connections' process is paused.
class FileSurvey {
public:
    explicit FileSurvey(SandboxFiles files) : files_(std::move(files)) {}

    /// Fills in all but the connections. Without an `index`, the WAL is read as recovery would read it. Exclusive
    /// locking keeps the wal-index private, and the checkpoint's progress is then told from the bytes.
    const State& look(const std::optional<IndexCounts>& index, bool indexIsPrivate = false);
    /// Returns the images that the looks since the last call were the first to name.
    std::vector<PageImage> takeNewImages() { return images_.takeNew(); }

private:
    /// Returns each page's last frame up to `lastFrame`, indexed by page number from 1.
    std::vector<std::uint32_t> newestFramesUpTo(std::uint32_t lastFrame, std::size_t pageCount) const;
    std::vector<Owner> ownersWith(const std::vector<std::uint32_t>& newestFrames, FileBytes& database, FileBytes& log);
    std::vector<Page> pagesOf(std::size_t pageCount, FileBytes& database, FileBytes& log);
    std::vector<Frame> framesOf(const std::vector<Page>& pages, const Log& before, FileBytes& database, FileBytes& log);
    void addImages(std::vector<Frame>& frames, const State& before, FileBytes& log);
    Owner ownerOf(const OwnedPages& owned);

    SandboxFiles files_;
    DecodedLog log_;
    std::uint32_t copiedUpTo_ = 0; ///< No checkpoint has passed this frame since the WAL's last restart.
    std::map<std::tuple<std::string, OwnerKind, std::string>, Owner> owners_; ///< By name, kind and SQL.
    std::vector<PageOwner> ownerList_{{}};
    PageImages images_;
    State state_;
};

} // namespace pragmascope::sandbox
