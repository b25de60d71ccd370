#include "core/lessons/phrases.h"
#include "core/support/format.h"
#include "core/support/spelling.h"
#include "ui/diagram/page_tile.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {
namespace {

QRect pageAreaIn(const QRect& card) {
    constexpr int tallestBox = 68;
    const QRect area = Canvas::roomIn(card).adjusted(0, 2, 0, -captionHeight - 2);
    const int spare = std::max(0, area.height() - tallestBox);
    return area.adjusted(0, spare / 3, 0, spare / 3 - spare);
}

QRect lineIn(const QRect& box, int line) {
    return {box.left() + 1, box.center().y() - captionHeight + line * (captionHeight + 2), box.width() - 2,
            captionHeight};
}

QRect lineUnder(const QRect& box) {
    return {box.left() - 3, box.bottom() + 3, box.width() + 6, captionHeight};
}

const PageRead* readOf(const Moment& moment, std::uint32_t page) {
    if (!moment.outcome) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(
        moment.outcome->reads, [&](const PageRead& read) { return read.page == page && read.source != Source::Log; });
    return found == moment.outcome->reads.end() ? nullptr : &*found;
}

void paintPage(Canvas& canvas, const QRect& box, std::uint32_t number) {
    const Moment& moment = canvas.scene.moment();
    const State& state = *moment.after;
    const Theme& theme = canvas.theme;
    const Page& page = state.file.pages[number - 1];
    const bool inFile = number <= state.file.pagesInFile();
    canvas.box(box, inFile ? theme.background : theme.surface, inFile ? theme.border : theme.mutedText,
               inFile ? Canvas::Line::Solid : Canvas::Line::Dashed);
    const PageRead* read = readOf(moment, number);
    const auto& before = moment.before->file.pages;
    const bool justWritten = inFile && before.size() > 0 &&
                             (number > before.size() || before[number - 1].image != page.image) && moment.outcome &&
                             moment.outcome->effects.pagesWritten > 0;
    const QColor color = read ? canvas.colorOf(moment.step.connection) : theme.success;
    if (read || justWritten) {
        canvas.box(box, Qt::transparent, color, Canvas::Line::Bold);
    }
    paintPageTile(canvas, box, qt("page " + formatCount(number)), qt(state.nameOf(page.owner)),
                  {PagePlace::Within::File, number});
    if (page.newerInLog()) {
        QString note = qt((inFile ? "newer in frame " : "only in frame ") + formatCount(page.newestFrame));
        if (Canvas::widthOf(note, TextStyle::Caption) > lineUnder(box).width()) {
            note.remove(inFile ? "newer " : "only ");
        }
        canvas.text(lineUnder(box), note, TextStyle::Caption, theme.series(0));
    } else if (read) {
        canvas.text(lineUnder(box),
                    (read->source == Source::Map ? "mapped by " : "read by ") + qt(moment.step.connection),
                    TextStyle::CaptionStrong, color);
    } else if (justWritten) {
        canvas.text(lineUnder(box), "just written", TextStyle::CaptionStrong, color);
    }
}

struct Slot {
    QString name;
    std::vector<std::string> holders{};
    QString note{};
};

std::vector<Slot> slotsOf(const State& state) {
    std::vector<Slot> all{{"Write"}, {"Checkpoint"}, {"Read 0"}, {"Read 1"}, {"Read 2"}, {"Read 3"}, {"Read 4"}};
    for (const ConnectionState& each : state.connections) {
        if (each.locks.write) {
            all[0].holders.push_back(each.name);
        }
        if (each.locks.checkpoint) {
            all[1].holders.push_back(each.name);
        }
        // A mark stays when its readers have left, but means nothing then.
        if (const auto& read = each.locks.read) {
            Slot& slot = all.at(2 + read->slot);
            slot.holders.push_back(each.name);
            slot.note = read->slot == 0 ? "file only" : qt("mark " + formatCount(read->mark));
        }
    }
    return all;
}

std::vector<Slot> ladderOf(const State& state) {
    using enum HeldLock;
    std::vector<Slot> rungs;
    for (const auto& [level, meaning] : {std::pair(None, "idle"),
                                         {Shared, "reading"},
                                         {Reserved, "will write"},
                                         {Pending, "waits to write"},
                                         {Exclusive, "writing"}}) {
        rungs.push_back({qt(capitalised(lowercase(nameOf(level)))), {}, meaning});
        for (const ConnectionState& each : state.connections) {
            if (each.doing != ConnectionActivity::Closed && each.locks.level == level) {
                rungs.back().holders.push_back(each.name);
            }
        }
    }
    return rungs;
}

void paintSlot(Canvas& canvas, const QRect& box, const Slot& slot, bool quiet) {
    const Theme& theme = canvas.theme;
    const bool held = !slot.holders.empty() && !quiet;
    const QColor color = held ? canvas.colorOf(slot.holders.front()) : theme.mutedText;
    canvas.box(box, held ? canvas.tintOf(color) : theme.background, held ? color : theme.border);
    const bool fits = Canvas::widthOf(slot.name, TextStyle::Caption) <= box.width() - 2;
    canvas.text(lineIn(box, 0), fits ? slot.name : QString(slot.name).replace("Checkpoint", "Ckpt"), TextStyle::Caption,
                theme.secondaryText);
    const QStringList names = qtList(slot.holders);
    QString who = names.isEmpty() && !quiet ? "free" : names.join(' ');
    if (names.size() > 1 && Canvas::widthOf(who, TextStyle::Strong) > box.width() - 2) {
        who = names.front() + " +" + QString::number(names.size() - 1);
    }
    canvas.text(lineIn(box, 1), who, held ? TextStyle::Strong : TextStyle::Caption, color);
    canvas.text(lineUnder(box).adjusted(-space::small, 0, space::small, 0), slot.note, TextStyle::Caption, color);
}

} // namespace

BoxRow pageRowIn(const QRect& card, const Scene& scene) {
    const int count = static_cast<int>(scene.state().file.pages.size());
    return {card, pageAreaIn(card), count, 84, scene.focus.firstPage, 0};
}

void paintFile(Canvas& canvas, const QRect& card) {
    const DatabaseFile& file = canvas.scene.state().file;
    const QRect room = canvas.card(card, "Database file", qt(formatBytes(file.bytes)));
    if (file.pages.size() == 0) {
        canvas.text(room, "The file has no pages yet.", TextStyle::Body, canvas.theme.mutedText);
    }
    const BoxRow row = pageRowIn(card, canvas.scene);
    for (int number = row.first(); number <= row.last(); ++number) {
        paintPage(canvas, row.boxOf(number), number);
    }
    row.paintOverview(canvas, [&](int number) {
        return file.pages[number - 1].newerInLog() ? canvas.theme.series(0) : canvas.theme.border;
    });
}

void paintLocks(Canvas& canvas, const QRect& card) {
    const State& state = canvas.scene.state();
    const ConnectionState* writer = state.writer();
    // Under exclusive locking there is no shared index to have slots.
    const bool ladder = !state.walMode || (writer && writer->locks.level > HeldLock::Shared);
    const std::vector<Slot> all = ladder ? ladderOf(state) : slotsOf(state);
    canvas.card(card, "Locks", ladder ? "on the database file" : "");
    const QRect area = pageAreaIn(card);
    const int roomForALongName = ladder ? 0 : 20;
    const int pitch = (area.width() + space::tiny - roomForALongName) / static_cast<int>(all.size());
    for (int left = area.left(); const Slot& slot : all) {
        const int width = pitch + (slot.name == "Checkpoint" ? roomForALongName : 0);
        paintSlot(canvas, {left, area.top(), width - space::tiny, area.height()}, slot, ladder && left == area.left());
        left += width;
    }
}

} // namespace pragmascope::sandbox
