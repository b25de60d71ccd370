#pragma once

#include <QLayout>

#include <memory>
#include <vector>

namespace pragmascope {

/// Places items left to right and wraps them like words.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(int gap);

    void addItem(QLayoutItem* item) override { items_.emplace_back(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override;
    QLayoutItem* takeAt(int index) override;

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;
    void setGeometry(const QRect& area) override;

private:
    std::vector<QRect> placesWithin(int width) const;

    std::vector<std::unique_ptr<QLayoutItem>> items_;
};

} // namespace pragmascope
