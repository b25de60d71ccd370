#include "ui/run/setup_panel.h"

#include "core/user_files/preferences.h"
#include "ui/run/run_controls.h"
#include "ui/widgets/controls.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace pragmascope {
namespace {

constexpr auto foldedKey = "layout/settingsFolded";
constexpr int unfoldedWidth = 260;
constexpr int foldedWidth = 84;

} // namespace

SetupPanel::SetupPanel(std::initializer_list<QWidget*> settings, QWidget* offer, RunControls* controls)
    : unfolded_(new QWidget), folded_(new QWidget), controls_(controls) {
    setObjectName("setup");
    QVBoxLayout* scrolled = makeColumn(6);
    scrolled->setContentsMargins(space::medium, space::medium, space::medium, space::tiny);
    for (QWidget* setting : settings) {
        scrolled->addWidget(setting);
    }
    scrolled->addStretch(1);
    area_ = makeScrollArea(scrolled);
    QHBoxLayout* offerRow = makeRow(0);
    offerRow->setContentsMargins(space::medium, 0, space::medium, 0);
    offerRow->addWidget(offer);
    QVBoxLayout* whole = makeColumn(space::tiny, 0, unfolded_);
    whole->addWidget(area_, 1);
    whole->addLayout(offerRow);

    QPushButton* unfold = makeSmallButton("Set up ›", ButtonKind::Plain, "unfold");
    unfold->setAccessibleName("Show the settings");
    unfold->setToolTip(unfold->accessibleName());
    connect(unfold, &QPushButton::clicked, this, [this] { setFolded(false); });
    makeColumn(0, space::tiny, folded_)->addWidget(unfold, 0, Qt::AlignTop);
    folded_->setContentsMargins(0, space::small, 0, 0);

    QVBoxLayout* column = makeSidePanelColumn(this);
    column->addWidget(unfolded_, 1);
    column->addWidget(folded_, 1);
    column->addWidget(controls_);
    showFolded(preferences().value(foldedKey).toBool());
}

void SetupPanel::setFolded(bool folded) {
    preferences().setValue(foldedKey, folded);
    window()->setFocus(); // Otherwise the focus, and its ring, would land on some other control.
    showFolded(folded);
}

void SetupPanel::showFolded(bool folded) {
    const int side = folded ? space::tiny : space::medium;
    setFixedWidth(folded ? foldedWidth : unfoldedWidth);
    unfolded_->setVisible(!folded);
    folded_->setVisible(folded);
    controls_->setFolded(folded);
    controls_->setContentsMargins(side, space::small, side, 10);
}

void SetupPanel::scrollTo(const QWidget* setting) {
    if (!setting) {
        area_->verticalScrollBar()->setValue(0);
        return;
    }
    // The scroll waits until the panel has grown by what was opened.
    QTimer::singleShot(30ms, setting, [this, setting] {
        area_->verticalScrollBar()->setValue(setting->mapTo(area_->widget(), QPoint()).y() - space::medium);
    });
}

} // namespace pragmascope
