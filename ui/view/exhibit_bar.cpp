#include "ui/view/exhibit_bar.h"

#include "ui/charts/cause_strips.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>

#include <algorithm>

namespace pragmascope {

ExhibitBar::ExhibitBar()
    : choices_(new QButtonGroup(this)), capture_(makeButton("Capture now", ButtonKind::Link, "capture")) {
    QHBoxLayout* row = makeRow(2, 0, this);
    row->setContentsMargins(2, 2, space::small, 2);
    for (const Exhibit exhibit : allExhibits) {
        QPushButton* button = makeSmallTab(nameOf(exhibit), "exhibit:" + qt(idOf(exhibit)));
        choices_->addButton(button, static_cast<int>(exhibit));
        row->addWidget(button);
    }
    row->addStretch();
    row->addWidget(capture_);
    capture_->setToolTip("Replace this trial's lanes with the next 0.4 s");
    choose(Exhibit::TimeSplit);
    connect(choices_, &QButtonGroup::idClicked, this, [this] {
        showCapture();
        emit changed();
    });
    connect(capture_, &QPushButton::clicked, this, &ExhibitBar::captureRequested);
}

void ExhibitBar::offer(const std::vector<Exhibit>& exhibits) {
    for (const Exhibit exhibit : allExhibits) {
        choices_->button(static_cast<int>(exhibit))->setVisible(std::ranges::count(exhibits, exhibit) > 0);
    }
    if (std::ranges::count(exhibits, chosen()) == 0) {
        choose(Exhibit::TimeSplit);
    }
}

void ExhibitBar::choose(Exhibit exhibit) {
    if (QAbstractButton* button = choices_->button(static_cast<int>(exhibit));
        exhibit == Exhibit::TimeSplit || !button->isHidden()) {
        button->setChecked(true);
    }
    showCapture();
}

Exhibit ExhibitBar::chosen() const {
    return static_cast<Exhibit>(choices_->checkedId());
}

void ExhibitBar::setRunning(bool running) {
    running_ = running;
    showCapture();
}

void ExhibitBar::showCapture() {
    capture_->setVisible(running_ && chosen() == Exhibit::Lanes);
}

} // namespace pragmascope
