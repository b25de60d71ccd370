#include "core/sandbox/file_survey.h"

#include "core/sandbox/page_owners.h"

namespace pragmascope::sandbox {
namespace {

// No sandbox's file can have more, whatever a frame may say.
constexpr std::size_t mostPages = 2 * largestFile / 512;

std::int64_t offsetOfPage(std::size_t page, std::uint32_t pageSize) {
    return static_cast<std::int64_t>((page - 1) * pageSize);
}

} // namespace

const State& FileSurvey::look(const std::optional<IndexCounts>& index, bool indexIsPrivate) {
    FileBytes database(files_.database());
    FileBytes log(files_.log());
    FileBytes journal(files_.journal());
    log_ = decodeLog(log, std::move(log_));
    state_.journal = decodeJournal(journal);

    const std::string_view header = database.read(0, 20);
    const std::uint32_t statedSize = numberAt(header, 16, 2) == 1 ? 65'536 : numberAt(header, 16, 2);
    state_.walMode = numberAt(header, 18, 1) == 2;
    state_.file.bytes = database.size();
    state_.file.pageSize = isPageSize(statedSize) ? statedSize : log_.header.value_or(LogHeader()).pageSize;

    const Log before = state_.log;
    Log& now = state_.log;
    now.bytes = log.exists() ? std::optional(log.size()) : std::nullopt;
    now.header = log_.header;
    now.committed = std::min(log_.committed(), index ? index->committed : log_.committed());
    now.backfilled = std::min(now.committed, index ? index->backfilled : 0);
    now.current = log_.current;

    const std::size_t pageCount =
        now.committed > 0 ? log_.frames[now.committed - 1].pagesAfterCommit : state_.file.pagesInFile();
    const std::vector<Page> pages = pagesOf(std::min(pageCount, mostPages), database, log);
    state_.file.pages = {pages, state_.file.pages};
    now.frames = {framesOf(pages, before, database, log), before.frames};
    state_.owners = {ownerNames_, state_.owners};
    for (; indexIsPrivate && now.backfilled < now.committed; ++now.backfilled) {
        if (const std::uint32_t page = log_.frames[now.backfilled].page;
            page <= pages.size() && pages[page - 1].frameInFile <= now.backfilled) {
            break;
        }
    }
    return state_;
}

std::vector<std::uint32_t> FileSurvey::newestFramesUpTo(std::uint32_t lastFrame, std::size_t pageCount) const {
    std::vector<std::uint32_t> newest(pageCount + 1);
    for (std::uint32_t frame = 1; frame <= lastFrame; ++frame) {
        if (const std::uint32_t page = log_.frames[frame - 1].page; page <= pageCount) {
            newest[page] = frame;
        }
    }
    return newest;
}

std::vector<Owner> FileSurvey::ownersWith(const std::vector<std::uint32_t>& newestFrames, FileBytes& database,
                                          FileBytes& log) {
    const std::uint32_t pageSize = state_.file.pageSize;
    const auto source = [&](std::uint32_t page) {
        const std::uint32_t frame = page < newestFrames.size() ? newestFrames[page] : 0;
        return frame == 0 ? database.read(offsetOfPage(page, pageSize), pageSize)
                          : log.read(offsetOfFrame(frame, pageSize) + std::int64_t{frameHeaderBytes}, pageSize);
    };
    std::vector<Owner> owners(newestFrames.size());
    for (const OwnedPages& owned : pageOwnersOf(source, static_cast<std::uint32_t>(owners.size() - 1))) {
        const Owner owner = ownerNamed(owned.owner);
        for (const std::uint32_t page : owned.pages) {
            owners[page] = owner;
        }
    }
    return owners;
}

std::vector<Page> FileSurvey::pagesOf(std::size_t pageCount, FileBytes& database, FileBytes& log) {
    const std::vector<std::uint32_t> newest = newestFramesUpTo(state_.log.committed, pageCount);
    const std::vector<Owner> owners = ownersWith(newest, database, log);
    const std::uint32_t pageSize = state_.file.pageSize;
    std::vector<Page> pages(pageCount);
    std::vector<std::optional<std::size_t>> digests(pageCount);
    for (std::size_t page = 1; page <= pageCount; ++page) {
        pages[page - 1] = {owners[page], newest[page]};
        if (newest[page] != 0 && page <= state_.file.pagesInFile()) {
            digests[page - 1] = digestOf(database.read(offsetOfPage(page, pageSize), pageSize));
        }
    }
    // Only the bytes can tell: a checkpoint counts frames that it skips, and recovery forgets those that it copied.
    for (std::uint32_t frame = 1; frame <= state_.log.committed; ++frame) {
        const std::uint32_t page = log_.frames[frame - 1].page;
        if (page <= pageCount && digests[page - 1] == log_.digests[frame - 1]) {
            pages[page - 1].frameInFile = frame;
        }
    }
    return pages;
}

std::vector<Frame> FileSurvey::framesOf(const std::vector<Page>& pages, const Log& before, FileBytes& database,
                                        FileBytes& log) {
    const Log& now = state_.log;
    std::vector<Owner> spilledOwners;
    if (now.current > now.committed) {
        const std::size_t room = pages.size() + now.current - now.committed;
        spilledOwners = ownersWith(newestFramesUpTo(now.current, room), database, log);
    }
    std::vector<Frame> frames;
    frames.reserve(log_.frames.size());
    for (const FrameHeader& header : log_.frames) {
        const std::size_t at = frames.size();
        Owner owner{};
        if (at < before.frames.size() && before.frames[at].header == header) {
            owner = before.frames[at].owner; // Its page may have changed hands since.
        }
        if (owner == Owner::Unknown && at >= now.committed && header.page < spilledOwners.size()) {
            owner = spilledOwners[header.page];
        } else if (owner == Owner::Unknown && header.page > 0 && header.page <= pages.size()) {
            owner = pages[header.page - 1].owner;
        }
        frames.push_back({header, owner});
    }
    return frames;
}

Owner FileSurvey::ownerNamed(const std::string& name) {
    const auto [entry, isNew] = owners_.try_emplace(name, static_cast<Owner>(ownerNames_.size()));
    if (isNew) {
        ownerNames_.push_back(name);
    }
    return entry->second;
}

} // namespace pragmascope::sandbox
