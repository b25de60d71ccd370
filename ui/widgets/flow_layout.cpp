#include "ui/widgets/flow_layout.h"

namespace pragmascope {

FlowLayout::FlowLayout(int gap) {
    setSpacing(gap);
    setContentsMargins({});
}

QLayoutItem* FlowLayout::itemAt(int index) const {
    return index >= 0 && index < count() ? items_[index].get() : nullptr;
}

QLayoutItem* FlowLayout::takeAt(int index) {
    if (!itemAt(index)) {
        return nullptr;
    }
    QLayoutItem* item = items_[index].release();
    items_.erase(items_.begin() + index);
    invalidate();
    return item;
}

int FlowLayout::heightForWidth(int width) const {
    int height = 0;
    for (const QRect& place : placesWithin(width)) {
        height = std::max(height, place.y() + place.height());
    }
    return height;
}

QSize FlowLayout::sizeHint() const {
    return items_.empty() ? QSize(0, 0) : items_.front()->sizeHint();
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    const std::vector<QRect> places = placesWithin(area.width());
    for (std::size_t index = 0; index < items_.size(); ++index) {
        items_[index]->setGeometry(places[index].translated(area.topLeft()));
    }
}

std::vector<QRect> FlowLayout::placesWithin(int width) const {
    std::vector<QRect> places;
    QPoint next;
    int lineHeight = 0;
    for (const auto& item : items_) {
        if (item->isEmpty()) {
            places.emplace_back();
            continue;
        }
        const QSize size = item->sizeHint().boundedTo({width, QLAYOUTSIZE_MAX});
        if (next.x() > 0 && next.x() + size.width() > width) {
            next = {0, next.y() + lineHeight + spacing()};
            lineHeight = 0;
        }
        places.emplace_back(next, size);
        next.rx() += size.width() + spacing();
        lineHeight = std::max(lineHeight, size.height());
    }
    return places;
}

} // namespace pragmascope
