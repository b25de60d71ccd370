#pragma once

#include "ui/diagram/canvas.h"

#include <functional>

namespace pragmascope::sandbox {

/// Lays numbered boxes out in one row. If they are too many, only a range is on show, and an overview bar in the card's
/// corner stands for them all. Boxes count from 1.
class BoxRow {
public:
    /// Without a `first` box, the range on show ends just past the box numbered `interest`.
    BoxRow(const QRect& card, const QRect& area, int count, int leastWidth, std::optional<int> first, int interest);

    int count() const { return count_; }
    int first() const { return first_; }
    int last() const { return std::min(count_, first_ + capacity_ - 1); }
    const QRect& area() const { return area_; }
    QRect boxOf(int number) const;
    /// Returns the x of the middle of the gap after box `number`, which may be `first() - 1`.
    int edgeAfter(int number) const;
    std::optional<int> boxAt(QPoint point) const;

    /// Returns the overview bar's rectangle, which is empty if all boxes are on show.
    QRect overview() const;
    /// Returns the `first` that centres the box which lies under `x` in the overview bar.
    int firstFor(int x) const;
    void paintOverview(Canvas& canvas, const std::function<QColor(int)>& colorOf) const;
    /// Paints a flag on the overview bar, after box `number`.
    void paintFlag(Canvas& canvas, int number, const QColor& color) const;

private:
    int xOf(int number) const;

    QRect corner_;
    QRect area_;
    int count_;
    int capacity_;
    int pitch_;
    int first_;
};

} // namespace pragmascope::sandbox
