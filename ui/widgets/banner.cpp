#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"

#include <utility>

namespace pragmascope {

Banner::Banner()
    : message_(makeParagraph({}, TextStyle::Body)), link_(makeButton("Act", ButtonKind::Link, "bannerAction")) {
    message_->setObjectName("bannerMessage");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = makeButton("Dismiss", ButtonKind::Link);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(link_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(action_, {})();
    });

    QHBoxLayout* row = makeRow(space::medium, 0, this);
    row->setContentsMargins(space::medium, space::small, space::medium, space::small);
    row->addWidget(message_, 1);
    row->addWidget(link_, 0, Qt::AlignTop);
    row->addWidget(dismiss, 0, Qt::AlignTop);
    hide();
}

void Banner::showError(const QString& message) {
    setSurface(this, Surface::Error);
    link_->hide();
    message_->setText(message);
    show();
}

void Banner::showNotice(const QString& message) {
    setSurface(this, Surface::Notice);
    link_->hide();
    message_->setText(message);
    show();
}

void Banner::offer(const QString& text, std::function<void()> action) {
    action_ = std::move(action);
    link_->setText(text);
    link_->setAccessibleName(text);
    link_->show();
}

} // namespace pragmascope
