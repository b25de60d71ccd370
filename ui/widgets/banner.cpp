#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"

namespace pragmascope {

Banner::Banner() : message_(makeParagraph({}, TextStyle::Body)) {
    message_->setObjectName("bannerMessage");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = makeButton("Dismiss", ButtonKind::Link);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);

    QHBoxLayout* row = makeRow(space::medium, 0, this);
    row->setContentsMargins(space::medium, space::small, space::medium, space::small);
    row->addWidget(message_, 1);
    row->addWidget(dismiss, 0, Qt::AlignTop);
    hide();
}

void Banner::showError(const QString& message) {
    setSurface(this, Surface::Error);
    message_->setText(message);
    show();
}

void Banner::showNotice(const QString& message) {
    setSurface(this, Surface::Notice);
    message_->setText(message);
    show();
}

} // namespace pragmascope
