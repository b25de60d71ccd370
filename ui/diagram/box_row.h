#pragma once

#include "ui/diagram/canvas.h"

#include <functional>

namespace pragmascope::sandbox {

/// Where numbered boxes go in one row. If they are too many, a stretch of them is on show, and a bar in the card's
/// corner stands for them all. Boxes count from 1.
class BoxRow {
public:
    /// Without a `first`, the stretch ends just past `interest`.
    BoxRow(const QRect& card, const QRect& area, int count, int leastWidth, std::optional<int> first, int interest);

    int first() const { return first_; }
    int last() const { return std::min(count_, first_ + capacity_ - 1); }
    const QRect& area() const { return area_; }
    QRect boxOf(int number) const;
    /// The middle of the gap behind that box, which may be the one before the first.
    int edgeAfter(int number) const;
    std::optional<int> boxAt(QPoint point) const;

    /// Empty if all are on show.
    QRect overview() const;
    /// The `first` that brings the box under that point of the overview to the middle.
    int firstFor(int x) const;
    void paintOverview(Canvas& canvas, const std::function<QColor(int)>& colorOf) const;
    /// A flag on the overview, behind that box.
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
