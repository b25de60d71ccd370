#include "ui/sandbox/connection_cards.h"

#include "ui/diagram/pictures.h"
#include "ui/sandbox/rows_dialog.h"
#include "ui/sandbox/step_controls.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {
namespace {

constexpr int padding = 10;

class Card : public QWidget {
public:
    Card(Playhead& playhead, const ThemeManager& themes, std::string name)
        : playhead_(playhead), themes_(themes), name_(std::move(name)),
          controls_(new ConnectionControls(playhead, name_, Qt::Vertical)) {
        constexpr int leastWidth = 262;
        setObjectName(qt("connection:" + name_));
        setAccessibleName(qt("Connection " + name_));
        setMinimumWidth(leastWidth);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        QVBoxLayout* column = makeColumn(0, padding, this);
        column->addStretch(1);
        column->addWidget(controls_);
        connect(&playhead, &Playhead::changed, this, qOverload<>(&QWidget::update));
    }

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override {
        openLastRead(playhead_.scene(), name_, themes_.theme(), this);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        const Scene scene = playhead_.scene();
        QPainter painter(this);
        Canvas canvas(painter, themes_.theme(), scene);
        paintConnection(canvas, rect(), name_, controls_->height() + padding);
        if (const QString words = describeConnection(scene, name_); words != accessibleDescription()) {
            setAccessibleDescription(words);
            setToolTip(plainToolTip(words));
        }
    }

private:
    Playhead& playhead_;
    const ThemeManager& themes_;
    std::string name_;
    ConnectionControls* controls_;
};

} // namespace

ConnectionCards::ConnectionCards(Playhead& playhead, const ThemeManager& themes)
    : playhead_(playhead), themes_(themes), row_(makeRow(space::small)) {
    auto* scrolled = new QWidget;
    scrolled->setObjectName("scrolled");
    scrolled->setLayout(row_);
    setWidget(scrolled);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&playhead, &Playhead::changed, this, &ConnectionCards::refresh);
    refresh();
}

QRect ConnectionCards::cardOf(const std::string& name) const {
    const auto found = cards_.find(name);
    return found == cards_.end() ? QRect() : QRect(found->second->mapTo(this, QPoint()), found->second->size());
}

// A card that stays keeps what has been typed into it.
void ConnectionCards::refresh() {
    const Scene scene = playhead_.scene();
    if (scene.connectionNames != shown_) {
        shown_ = scene.connectionNames;
        std::erase_if(cards_, [&](const auto& card) {
            row_->removeWidget(card.second);
            const bool goes = std::ranges::count(shown_, card.first) == 0;
            if (goes) {
                card.second->hide();
                card.second->deleteLater();
            }
            return goes;
        });
        for (const std::string& name : shown_) {
            QWidget*& card = cards_[name];
            card = card ? card : new Card(playhead_, themes_, name);
            row_->addWidget(card, 1);
        }
        orderTabsAsLaidOut(this);
    }
    if (const auto acting = cards_.find(scene.moment().step.connection); acting != cards_.end()) {
        ensureWidgetVisible(acting->second, 0, 0);
    }
}

} // namespace pragmascope::sandbox
