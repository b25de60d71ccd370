#include "ui/diagram/page_tile.h"

#include "core/lessons/phrases.h"
#include "ui/widgets/controls.h"

#include <ranges>

namespace pragmascope::sandbox {
namespace {

constexpr int cellGap = 2;
constexpr int cellPadding = 6;
constexpr int cellHeight = 20;

struct TileCell {
    QString text;
    bool marked = false;
};

// Lists ways to show the rows, from the fullest to the shortest.
std::vector<std::vector<TileCell>> waysToShow(const PageContent& content) {
    constexpr std::size_t mostCells = 5;
    const auto cellOf = [](const PageRow& row) { return TileCell{qt(shortened(textOf(row.values), 40)), row.changed}; };
    const auto backwards = content.rows | std::views::reverse;
    const auto lastChanged = std::ranges::find_if(backwards, &PageRow::changed);
    const QString count = qt(labelOf(content));
    std::vector<std::vector<TileCell>> ways;
    if (content.use == PageUse::Rows && !content.rows.empty() && content.rows.size() <= mostCells) {
        std::ranges::transform(content.rows, std::back_inserter(ways.emplace_back()), cellOf);
    }
    if (content.use == PageUse::Rows && lastChanged == backwards.begin() && content.rows.size() > 1) {
        ways.push_back({{count}, cellOf(*lastChanged)});
        ways.push_back({{"…"}, cellOf(*lastChanged)});
    }
    ways.push_back({{count, lastChanged != backwards.end() || !content.removed.empty()}});
    return ways;
}

int widthOfCells(const std::vector<TileCell>& cells, TextStyle style) {
    int width = -cellGap;
    for (const TileCell& cell : cells) {
        width += Canvas::widthOf(cell.text, style) + cellPadding + cellGap;
    }
    return width;
}

void paintRows(Canvas& canvas, const QRect& line, const PageContent& content) {
    if (content.rows.empty() && content.removed.empty()) {
        canvas.text(line, qt(labelOf(content)), TextStyle::Caption,
                    content.use == PageUse::Damaged ? canvas.theme.danger : canvas.theme.secondaryText);
        return;
    }
    const std::vector<std::vector<TileCell>> ways = waysToShow(content);
    for (const std::vector<TileCell>& cells : ways) {
        const bool areValues = cells.front().text != qt(labelOf(content));
        const TextStyle large = cells.size() == 1 ? TextStyle::Title : TextStyle::Strong;
        for (const TextStyle style : {areValues ? large : TextStyle::CaptionStrong, TextStyle::CaptionStrong}) {
            if (const int width = widthOfCells(cells, style); width <= line.width()) {
                for (int left = line.left() + (line.width() - width) / 2; const TileCell& cell : cells) {
                    const QRect area(left, line.top(), Canvas::widthOf(cell.text, style) + cellPadding, line.height());
                    paintCell(canvas, area, cell.text, style, cell.marked);
                    left += area.width() + cellGap;
                }
                return;
            }
        }
    }
    paintCell(canvas, line, ways.back().front().text, TextStyle::Caption, ways.back().front().marked);
}

} // namespace

void paintCell(Canvas& canvas, const QRect& cell, const QString& text, TextStyle style, bool marked) {
    const Theme& theme = canvas.theme;
    canvas.box(cell, marked ? theme.warningTint : theme.surface, marked ? theme.warning : theme.border,
               marked ? Canvas::Line::Thick : Canvas::Line::Solid, 3);
    canvas.text(cell.adjusted(2, 0, -2, 0), text, style, marked ? theme.onWarningTint : theme.text);
}

void paintPageTile(Canvas& canvas, const QRect& box, const QString& title, const QString& owner, PagePlace place) {
    constexpr int lineHeight = 13;
    const QString both = owner.isEmpty() ? title : title + " · " + owner;
    const bool hasRoomBelow = box.height() >= 2 * lineHeight + cellHeight + 7;
    const bool hasRoomBeside =
        !hasRoomBelow && Canvas::widthOf(both, TextStyle::CaptionStrong) <= box.width() - space::tiny;
    const int height = (hasRoomBelow ? 2 : 1) * lineHeight + 3 + cellHeight;
    QRect line(box.left() + 2, box.top() + (box.height() - height) / 2, box.width() - 4, lineHeight);
    canvas.text(line, hasRoomBeside ? both : title, TextStyle::CaptionStrong, canvas.theme.text);
    if (hasRoomBelow) {
        line.translate(0, lineHeight);
        canvas.text(line, owner, TextStyle::Caption, canvas.theme.secondaryText);
    }
    paintRows(canvas, {line.left() + 1, line.bottom() + 3, line.width() - 2, cellHeight},
              contentAt(canvas.scene.transcript, canvas.scene.moment(), place));
}

} // namespace pragmascope::sandbox
