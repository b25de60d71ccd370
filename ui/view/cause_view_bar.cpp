#include "ui/view/cause_view_bar.h"

#include "ui/timeline/cause_strips.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>

#include <algorithm>

namespace pragmascope {

CauseViewBar::CauseViewBar()
    : choices_(new QButtonGroup(this)), capture_(makeButton("Capture now", ButtonKind::Link, "capture")) {
    QHBoxLayout* row = makeRow(2, 0, this);
    row->setContentsMargins(2, 2, space::small, 2);
    for (const CauseView causeView : allCauseViews) {
        QPushButton* button = makeSmallTab(nameOf(causeView), "causeView:" + qt(idOf(causeView)));
        choices_->addButton(button, static_cast<int>(causeView));
        row->addWidget(button);
    }
    row->addStretch();
    row->addWidget(capture_);
    capture_->setToolTip("Replace this trial's lanes with the next 0.4 s");
    choose(CauseView::TimeSplit);
    connect(choices_, &QButtonGroup::idClicked, this, [this] {
        showCapture();
        emit changed();
    });
    connect(capture_, &QPushButton::clicked, this, &CauseViewBar::captureRequested);
}

void CauseViewBar::offer(const std::vector<CauseView>& causeViews) {
    for (const CauseView causeView : allCauseViews) {
        choices_->button(static_cast<int>(causeView))->setVisible(std::ranges::count(causeViews, causeView) > 0);
    }
    if (std::ranges::count(causeViews, chosen()) == 0) {
        choose(CauseView::TimeSplit);
    }
}

void CauseViewBar::choose(CauseView causeView) {
    if (QAbstractButton* button = choices_->button(static_cast<int>(causeView));
        causeView == CauseView::TimeSplit || !button->isHidden()) {
        button->setChecked(true);
    }
    showCapture();
}

CauseView CauseViewBar::chosen() const {
    return static_cast<CauseView>(choices_->checkedId());
}

void CauseViewBar::setRunning(bool running) {
    running_ = running;
    showCapture();
}

void CauseViewBar::showCapture() {
    capture_->setVisible(running_ && chosen() == CauseView::Lanes);
}

} // namespace pragmascope
