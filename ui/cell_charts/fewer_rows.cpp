#include "ui/cell_charts/fewer_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmascope {
namespace {

std::size_t rowAtHeight(const Drawing& drawing, double y) {
    return static_cast<std::size_t>(std::lround(drawing.rows - 1 - y));
}

std::vector<std::size_t> rowsToKeep(const Drawing& drawing, std::size_t most) {
    std::vector<double> figures(drawing.rows);
    std::ranges::transform(drawing.bars, figures.begin(), &Drawing::Bar::length);
    for (const Drawing::Dot& dot : drawing.dots) {
        figures.at(rowAtHeight(drawing, dot.at.y())) = dot.at.x();
    }
    std::vector<std::size_t> rows(drawing.rows);
    std::iota(rows.begin(), rows.end(), 0);
    if (drawing.bars.empty() && drawing.dots.empty()) {
        rows.resize(most);
        return rows;
    }
    std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return figures[row]; });
    rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(most - most / 2),
               rows.end() - static_cast<std::ptrdiff_t>(most / 2));
    return rows;
}

} // namespace

QString keepAtMostRows(Drawing& drawing, int most) {
    if (drawing.rows <= most) {
        return {};
    }
    const Drawing whole = drawing;
    const std::vector<std::size_t> kept = rowsToKeep(whole, most);
    QStringList labels;
    drawing.bars.clear();
    for (const std::size_t row : kept) {
        labels.push_back(whole.y.ticks.at(whole.yOfRow(row)));
        if (!whole.bars.empty()) {
            drawing.bars.push_back(whole.bars[row]);
        }
    }
    drawing.setRows(labels);

    // Moves a height to its row's new place, and says whether the row is gone.
    const auto isGone = [&](double& y) {
        const std::size_t row = rowAtHeight(whole, y);
        const auto place = std::ranges::find(kept, row);
        y += drawing.yOfRow(place - kept.begin()) - whole.yOfRow(row);
        return place == kept.end();
    };
    const auto sift = [&](auto& items, const auto& heightOf) {
        std::remove_reference_t<decltype(items)> left;
        for (auto item : items) {
            if (!isGone(heightOf(item))) {
                left.push_back(item);
            }
        }
        items = std::move(left);
    };
    sift(drawing.dots, [](Drawing::Dot& dot) -> double& { return dot.at.ry(); });
    sift(drawing.tiles, [](Drawing::Tile& tile) -> double& { return tile.centre.ry(); });
    sift(drawing.segments, [](Drawing::Segment& segment) -> double& { return segment.y; });
    sift(drawing.notes, [](Drawing::Note& note) -> double& { return note.at.ry(); });
    sift(drawing.whiskers, [](Drawing::Whisker& whisker) -> double& { return whisker.from.ry(); });
    for (Drawing::Whisker& whisker : drawing.whiskers) {
        whisker.to.setY(whisker.from.y());
    }
    return whole.bars.empty() && whole.dots.empty()
               ? QString("Only the first %1 of %2 rows fit.").arg(most).arg(whole.rows)
               : QString("Only the %1 highest and %2 lowest of %3 rows fit.")
                     .arg(most - most / 2)
                     .arg(most / 2)
                     .arg(whole.rows);
}

} // namespace pragmascope
