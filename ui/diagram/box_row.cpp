#include "ui/diagram/box_row.h"

namespace pragmascope::sandbox {
namespace {

constexpr int gap = 6;

} // namespace

BoxRow::BoxRow(const QRect& card, const QRect& area, int count, int leastWidth, std::optional<int> first, int interest)
    : corner_(Canvas::cornerOf(card)), area_(area), count_(count),
      capacity_(std::max(1, (area.width() + gap) / (leastWidth + gap))),
      pitch_(std::clamp((area.width() + gap) / std::clamp(count, 1, capacity_), gap + 1, leastWidth * 3 / 2)),
      first_(std::clamp(first.value_or(interest + 3 - capacity_), 1, std::max(1, count - capacity_ + 1))) {}

QRect BoxRow::boxOf(int number) const {
    return {area_.left() + (number - first_) * pitch_, area_.top(), pitch_ - gap, area_.height()};
}

int BoxRow::edgeAfter(int number) const {
    return boxOf(number + 1).left() - gap / 2;
}

std::optional<int> BoxRow::boxAt(QPoint point) const {
    const int number = first_ + (point.x() - area_.left()) / pitch_;
    return area_.contains(point) && number <= last() ? std::optional(number) : std::nullopt;
}

QRect BoxRow::overview() const {
    return count_ > capacity_ ? corner_.adjusted(0, 6, 0, -6) : QRect();
}

int BoxRow::xOf(int number) const {
    return corner_.left() + static_cast<int>(std::int64_t{number} * corner_.width() / count_);
}

int BoxRow::firstFor(int x) const {
    return static_cast<int>(std::int64_t{x - corner_.left()} * count_ / corner_.width()) - capacity_ / 2 + 1;
}

void BoxRow::paintOverview(Canvas& canvas, const std::function<QColor(int)>& colorOf) const {
    const QRect bar = overview();
    if (bar.isEmpty()) {
        return;
    }
    const auto colorAt = [&](int x) { return colorOf(1 + static_cast<int>(std::int64_t{x} * count_ / bar.width())); };
    for (int from = 0, to = 1; from < bar.width(); ++to) {
        if (to == bar.width() || colorAt(to) != colorAt(from)) {
            canvas.painter.fillRect(bar.left() + from, bar.top(), to - from, bar.height(), colorAt(from));
            from = to;
        }
    }
    canvas.box(QRect(QPoint(xOf(first_ - 1) - 3, bar.top() - 3), QPoint(xOf(last()) + 2, bar.bottom() + 3)),
               Qt::transparent, canvas.theme.text, Canvas::Line::Solid, 3);
}

void BoxRow::paintFlag(Canvas& canvas, int number, const QColor& color) const {
    if (const QRect bar = overview(); !bar.isEmpty()) {
        canvas.painter.fillRect(xOf(number) - 1, bar.top() - 5, 3, bar.height() + 10, color);
    }
}

} // namespace pragmascope::sandbox
