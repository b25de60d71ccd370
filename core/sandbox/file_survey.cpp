#include "core/sandbox/file_survey.h"

#include "core/sandbox/stored_columns.h"

namespace pragmascope::sandbox {
namespace {

// No sandbox's file can have more, whatever a frame may say.
constexpr std::size_t mostPages = 2 * largestFile / 512;

std::int64_t offsetOfPage(std::size_t page, std::uint32_t pageSize) {
    return static_cast<std::int64_t>((page - 1) * pageSize);
}

Image committedImageOf(const State& state, std::uint32_t number) {
    if (number == 0 || number > state.file.pages.size()) {
        return Image::None;
    }
    const Page& page = state.file.pages[number - 1];
    return page.newestFrame > 0 ? state.log.frames[page.newestFrame - 1].image : page.image;
}

} // namespace

const State& FileSurvey::look(const std::optional<IndexCounts>& index, bool indexIsPrivate) {
    FileBytes database(files_.database());
    FileBytes log(files_.log());
    FileBytes journal(files_.journal());
    log_ = decodeLog(log, std::move(log_));
    const State before = state_;
    state_.journal = decodeJournal(journal, [this](std::uint32_t page, std::string_view bytes) {
        return images_.imageOf(page, bytes, Owner::Unknown);
    });

    const std::string_view header = database.read(0, 20);
    const std::uint32_t statedSize = numberAt(header, 16, 2) == 1 ? 65'536 : numberAt(header, 16, 2);
    state_.walMode = numberAt(header, 18, 1) == 2;
    state_.file.bytes = database.size();
    state_.file.pageSize = isPageSize(statedSize) ? statedSize : log_.header.value_or(LogHeader()).pageSize;

    Log& now = state_.log;
    now.bytes = log.exists() ? std::optional(log.size()) : std::nullopt;
    now.header = log_.header;
    now.committed = std::min(log_.committed(), index ? index->committed : log_.committed());
    now.backfilled = std::min(now.committed, index ? index->backfilled : 0);
    now.current = log_.current;
    copiedUpTo_ =
        std::max(now.header == before.log.header ? copiedUpTo_ : 0, indexIsPrivate ? now.committed : now.backfilled);

    const std::size_t pageCount =
        now.committed > 0 ? log_.frames[now.committed - 1].pagesAfterCommit : state_.file.pagesInFile();
    const std::vector<Page> pages = pagesOf(std::min(pageCount, mostPages), database, log);
    state_.file.pages = {pages, state_.file.pages};
    std::vector<Frame> frames = framesOf(pages, before.log, database, log);
    addImages(frames, before, log);
    now.frames = {frames, before.log.frames};
    state_.owners = {ownerList_, state_.owners};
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
    state_.file.encoding = encodingIn(source(1));
    std::vector<Owner> owners(newestFrames.size());
    for (const OwnedPages& owned : pageOwnersOf(source, static_cast<std::uint32_t>(owners.size() - 1))) {
        const Owner owner = ownerOf(owned);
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
    // A checkpoint also counts frames that it skips, so only the bytes tell which it copied.
    for (std::uint32_t frame = 1; frame <= std::min(state_.log.committed, copiedUpTo_); ++frame) {
        const std::uint32_t page = log_.frames[frame - 1].page;
        if (page <= pageCount && digests[page - 1] == log_.digests[frame - 1]) {
            pages[page - 1].frameInFile = frame;
        }
    }
    for (std::uint32_t number = 1; number <= std::min(pageCount, state_.file.pagesInFile()); ++number) {
        Page& page = pages[number - 1];
        page.image = images_.imageOf(number, database.read(offsetOfPage(number, pageSize), pageSize),
                                     page.newerInLog() ? Owner::Unknown : page.owner);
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

void FileSurvey::addImages(std::vector<Frame>& frames, const State& before, FileBytes& log) {
    const auto isAsBefore = [&](std::uint32_t at) {
        // An open transaction can write a page again without touching the frame's header.
        return at < before.log.frames.size() && before.log.frames[at].header == frames[at].header &&
               (at < before.log.committed || at >= state_.log.current);
    };
    std::map<std::uint32_t, Image> newest;
    for (std::uint32_t at = 0; at < frames.size(); ++at) {
        Frame& frame = frames[at];
        if (isAsBefore(at)) {
            frame.image = before.log.frames[at].image;
            frame.replaces = before.log.frames[at].replaces;
            continue;
        }
        const std::uint32_t page = frame.header.page;
        const std::uint32_t pageSize = log_.header->pageSize;
        // If the page changed hands during the step, only its last frame is known to be the new owner's.
        const bool wasOvertaken =
            page > 0 && page <= state_.file.pages.size() && state_.file.pages[page - 1].newestFrame > at + 1;
        const bool changedHands =
            ownerList_.at(static_cast<std::size_t>(frame.owner)).kind == OwnerKind::Free ||
            (page > 0 && page <= before.file.pages.size() && before.file.pages[page - 1].owner != frame.owner);
        frame.image =
            images_.imageOf(page, log.read(offsetOfFrame(at + 1, pageSize) + std::int64_t{frameHeaderBytes}, pageSize),
                            wasOvertaken && changedHands ? Owner::Unknown : frame.owner);
        frame.replaces =
            std::exchange(newest.try_emplace(page, committedImageOf(before, page)).first->second, frame.image);
    }
}

Owner FileSurvey::ownerOf(const OwnedPages& owned) {
    const auto [entry, isNew] =
        owners_.try_emplace({owned.owner, owned.kind, owned.sql}, static_cast<Owner>(ownerList_.size()));
    if (isNew) {
        ownerList_.push_back(withStoredColumns(owned));
    }
    return entry->second;
}

} // namespace pragmascope::sandbox
