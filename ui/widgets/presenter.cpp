#include "ui/widgets/presenter.h"

#include "ui/widgets/controls.h"

#include <QPainter>
#include <QScreen>
#include <QShortcut>

namespace pragmascope {
namespace {

constexpr int roomyScreenWidth = 1800;

void enlargeTypeIn(const QWidget& bar) {
    for (QWidget* widget : bar.findChildren<QWidget*>()) {
        if (QFont font = widget->font(); widget->testAttribute(Qt::WA_SetFont)) {
            font.setPixelSize(font.pixelSize() * 4 / 3);
            widget->setFont(font);
        }
    }
}

} // namespace

Presenter::Presenter(std::unique_ptr<Deck> deck, QWidget* controls, QWidget* window)
    : QWidget(window, Qt::Window), deck_(std::move(deck)), slide_(new QWidget),
      position_(makeLabel({}, TextStyle::Body, Tone::Muted)) {
    setObjectName("presenter");
    setWindowTitle("Pragmascope: presentation");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowModality(Qt::WindowModal);
    setFocusPolicy(Qt::ClickFocus);
    slide_->setObjectName("slide");
    slide_->setAccessibleName("Slide");
    position_->setObjectName("position");
    position_->setMinimumWidth(position_->fontMetrics().horizontalAdvance("88 of 88"));
    position_->setToolTip("The arrow keys move on and back");
    QPushButton* leave = makeButton("Leave", ButtonKind::Plain, "leave");
    leave->setToolTip("Escape");
    connect(leave, &QPushButton::clicked, this, &QWidget::close);

    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(space::medium, space::small, bar);
    row->addWidget(controls ? controls : new QWidget, 1);
    row->addWidget(position_, 0, Qt::AlignVCenter);
    row->addWidget(leave, 0, Qt::AlignVCenter);
    QVBoxLayout* column = makeColumn(0, 0, this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(slide_, 1);
    column->addWidget(bar);
    if (window->screen()->size().width() >= roomyScreenWidth) {
        enlargeTypeIn(*bar);
    }

    addKeys();
    connect(deck_.get(), &Deck::changed, this, &Presenter::refresh);
    refresh();
    setGeometry(window->screen()->geometry());
    showFullScreen();
    activateWindow();
    setFocus();
}

void Presenter::addKeys() {
    using enum Deck::Move;
    // A presenter's remote control sends Page Up and Page Down.
    const std::initializer_list<std::pair<Qt::Key, Deck::Move>> moves{
        {Qt::Key_Left, Back},    {Qt::Key_Up, Back},          {Qt::Key_PageUp, Back}, {Qt::Key_Right, Forward},
        {Qt::Key_Down, Forward}, {Qt::Key_PageDown, Forward}, {Qt::Key_Home, First},  {Qt::Key_End, Last}};
    for (const auto& [key, move] : moves) {
        new QShortcut(key, this, [this, chosen = move] { deck_->move(chosen); });
    }
    for (int number = 1; number <= 9; ++number) {
        new QShortcut(Qt::Key_0 + number, this, [this, number] { deck_->choose(number); });
    }
    for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_F5}) {
        new QShortcut(key, this, [this] { close(); });
    }
}

void Presenter::refresh() {
    position_->setText(deck_->position());
    slide_->setAccessibleDescription(deck_->description());
    update(slide_->geometry());
}

void Presenter::paintEvent(QPaintEvent* /*event*/) {
    // A very wide screen gets a wider slide rather than a flatter one.
    constexpr double leastHeight = 500;
    const double scale = std::min(slide_->width() / double{Deck::slideWidth}, slide_->height() / leastHeight);
    if (scale <= 0) {
        return;
    }
    QPainter painter(this);
    painter.setClipRect(slide_->geometry());
    painter.scale(scale, scale);
    deck_->paint(painter, slide_->size() / scale, scale * devicePixelRatioF());
}

} // namespace pragmascope
