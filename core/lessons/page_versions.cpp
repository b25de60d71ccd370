#include "core/lessons/page_versions.h"

#include "core/lessons/phrases.h"
#include "core/support/format.h"
#include "core/support/lists.h"

#include <fmt/core.h>

#include <set>

namespace pragmascope::sandbox {
namespace {

using Within = PagePlace::Within;

PageContent contentOf(const Transcript& transcript, Image image) {
    const PageImage* kept = transcript.image(image);
    if (!kept) {
        return {image == Image::None ? PageUse::Absent : PageUse::NotKept};
    }
    return decodePage(kept->bytes(), kept->page, transcript.state().ownerOf(kept->owner),
                      transcript.state().file.encoding);
}

// A row of a table is known by its rowid, and an entry of an index only by its bytes.
void markChanges(PageContent& content, PageContent earlier) {
    using RowKey = std::pair<std::optional<std::int64_t>, std::size_t>;
    const auto identityOf = [](const PageRow& row) { return RowKey(row.rowid, row.rowid ? 0 : row.digest); };
    std::set<RowKey> versionsBefore;
    std::set<RowKey> present;
    for (const PageRow& row : earlier.rows) {
        versionsBefore.emplace(row.rowid, row.digest);
    }
    for (PageRow& row : content.rows) {
        row.changed = !versionsBefore.contains({row.rowid, row.digest});
        present.insert(identityOf(row));
    }
    std::erase_if(earlier.rows, [&](const PageRow& row) { return present.contains(identityOf(row)); });
    content.removed = earlier.columns == content.columns ? std::move(earlier.rows) : std::vector<PageRow>();
}

// Returns what follows the page's title, up to a full stop.
std::string describeValues(const PageContent& content) {
    constexpr std::size_t mostRows = 4;
    if (content.use != PageUse::Rows) {
        return ". " + explain(content);
    }
    if (content.rows.empty() || content.rows.size() > mostRows) {
        return " has " + labelOf(content) + ".";
    }
    return " has " +
           shortened(
               joined(content.rows, "; ",
                      [](const PageRow& row) { return textOf(row.values) + (row.changed ? " (changed)" : ""); })) +
           ".";
}

} // namespace

PageContent contentAt(const Transcript& transcript, const Moment& moment, PagePlace place) {
    const State& state = *moment.after;
    const std::size_t index = place.number - 1;
    Image image{};
    Image earlier{};
    if (place.within == Within::Log) {
        image = state.log.frames[index].image;
        earlier = state.log.frames[index].replaces;
    } else if (place.within == Within::Journal) {
        earlier = image = state.journal->images.at(index);
    } else {
        const auto& before = moment.before->file.pages;
        image = state.file.pages[index].image;
        const Image ofANewPage = before.size() == 0 ? image : Image::None;
        earlier = index < before.size() ? before[index].image : ofANewPage;
    }
    PageContent content = contentOf(transcript, image);
    if (earlier != image && earlier != Image::NotKept) {
        markChanges(content, contentOf(transcript, earlier));
    }
    return content;
}

std::string titleOf(const State& state, PagePlace place) {
    const auto pageOf = [&](std::uint32_t page, Owner owner) {
        const PageOwner& known = state.ownerOf(owner);
        const bool isNamed = known.kind == OwnerKind::Table || known.kind == OwnerKind::Index;
        return "page " + formatCount(page) + (isNamed ? " of " + shortened(known.name) : "");
    };
    if (place.within == Within::Log) {
        const Frame& frame = state.log.frames[place.number - 1];
        return fmt::format("Frame {}: {}", formatCount(place.number), pageOf(frame.header.page, frame.owner));
    }
    const std::uint32_t page = place.within == Within::File ? place.number : state.journal->pages.at(place.number - 1);
    const Owner owner = page > 0 && page <= state.file.pages.size() ? state.file.pages[page - 1].owner : Owner::Unknown;
    return (place.within == Within::File ? "Database file: " : "Journal: the old ") + pageOf(page, owner);
}

std::string labelOf(const PageContent& content) {
    switch (content.use) {
    case PageUse::Absent:
        return "not yet";
    case PageUse::NotKept:
        return "not kept";
    case PageUse::Rows:
        return content.rows.empty() ? "no rows" : formatCount(std::ssize(content.rows), "row");
    case PageUse::IndexEntries:
        return formatCount(std::ssize(content.rows), "key");
    case PageUse::Branch:
        return "branch";
    case PageUse::Overflow:
        return "overflow";
    case PageUse::Unused:
    case PageUse::Free:
    case PageUse::PointerMap:
        return "no rows";
    case PageUse::Damaged:
        break;
    }
    return "damaged";
}

std::string explain(const PageContent& content) {
    constexpr std::size_t mostNamed = 12;
    const std::span<const std::uint32_t> pages = content.pointsTo;
    const std::string targets = joined(pages.first(std::min(pages.size(), mostNamed)), ", ",
                                       [](std::uint32_t page) { return std::to_string(page); }) +
                                (pages.size() > mostNamed ? " and more" : "");
    switch (content.use) {
    case PageUse::Absent:
        return "The database file does not have this page yet.";
    case PageUse::NotKept:
        return "The sandbox has already kept 64 MiB of pages, so it did not keep this one.";
    case PageUse::Rows:
        return "The page holds " + labelOf(content) + " of a table.";
    case PageUse::IndexEntries:
        return "The page holds " + labelOf(content) +
               " of an index. A key has the indexed values, and then the rowid or primary key of its row.";
    case PageUse::Branch:
        return "This branch page leads to the pages below it: " + targets + ".";
    case PageUse::Overflow:
        return "This overflow page holds a part of a row that is too long for one page." +
               (pages.empty() ? "" : " The row goes on in page " + targets + ".");
    case PageUse::Unused:
        return "The page has no rows of its own, and no table is known to lead to it.";
    case PageUse::Free:
        return "The page is free, and will be used again.";
    case PageUse::PointerMap:
        return "This pointer map records the parent of each page, for auto-vacuum.";
    case PageUse::Damaged:
        break;
    }
    return "The page is damaged: its bytes break the rules of SQLite's format, so no rows are read from it.";
}

std::string describePages(const Transcript& transcript, const Moment& moment) {
    constexpr std::uint32_t mostOfEach = 6;
    const State& state = *moment.after;
    std::vector<std::string> sentences;
    const auto add = [&](Within within, std::size_t first, std::size_t last) {
        for (auto number = static_cast<std::uint32_t>(first); number <= last; ++number) {
            sentences.push_back(titleOf(state, {within, number}) +
                                describeValues(contentAt(transcript, moment, {within, number})));
        }
    };
    add(Within::Log, std::max(state.log.current, mostOfEach) - mostOfEach + 1, state.log.current);
    add(Within::Journal, 1, state.journal ? std::min<std::size_t>(state.journal->pages.size(), mostOfEach) : 0);
    add(Within::File, 2, std::min<std::size_t>({state.file.pages.size(), state.file.pagesInFile(), mostOfEach}));
    return joined(sentences, " ");
}

} // namespace pragmascope::sandbox
