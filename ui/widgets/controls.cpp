#include "ui/widgets/controls.h"

#include "core/support/enum_table.h"
#include "core/user_files/preferences.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSplitter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QWheelEvent>

#include <algorithm>

namespace pragmascope {
namespace {

void setLook(QWidget* widget, const char* property, const QString& name) {
    if (widget->property(property) == name) {
        return;
    }
    widget->setProperty(property, name);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

class CardButton : public QPushButton {
public:
    QSize sizeHint() const override { return layout()->sizeHint(); }
    QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

class NoWheelComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

void collectTabStops(QLayoutItem* item, std::vector<QWidget*>& stops);

void collectTabStops(QWidget* widget, std::vector<QWidget*>& stops) {
    if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
        stops.push_back(widget);
    }
    if (const auto* area = qobject_cast<QScrollArea*>(widget)) {
        collectTabStops(area->widget(), stops);
    } else if (const auto* splitter = qobject_cast<QSplitter*>(widget)) {
        for (int index = 0; index < splitter->count(); ++index) {
            collectTabStops(splitter->widget(index), stops);
        }
    } else if (widget->layout()) {
        collectTabStops(widget->layout(), stops);
    }
}

void collectTabStops(QLayoutItem* item, std::vector<QWidget*>& stops) {
    if (const QLayout* layout = item->layout()) {
        for (int index = 0; layout->itemAt(index); ++index) {
            collectTabStops(layout->itemAt(index), stops);
        }
    } else if (item->widget()) {
        collectTabStops(item->widget(), stops);
    }
}

void prepareButton(QPushButton* button, const QString& name) {
    button->setObjectName(name);
    button->setAutoDefault(false);
    // The focus ring is for the keyboard; a click should not leave one behind.
    button->setFocusPolicy(Qt::TabFocus);
    button->setCursor(Qt::PointingHandCursor);
}

template <class Layout>
Layout* makeBox(int spacing, int margin, QWidget* owner) {
    auto* layout = new Layout(owner);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margin, margin, margin, margin);
    return layout;
}

} // namespace

QStringList qtList(std::span<const std::string> utf8) {
    QStringList list;
    std::ranges::transform(utf8, std::back_inserter(list), qt);
    return list;
}

QLabel* makeLabel(const QString& text, TextStyle style, Tone tone) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontOf(style));
    setTone(label, tone);
    return label;
}

void setTone(QWidget* labelOrEntry, Tone tone) {
    using enum Tone;
    static constexpr EnumNames<Tone> names{
        {Normal, "normal"}, {Secondary, "secondary"}, {Muted, "muted"}, {Danger, "danger"}, {Success, "success"}};
    setLook(labelOrEntry, "tone", names[tone]);
}

QLabel* makeParagraph(const QString& text, TextStyle style, Tone tone) {
    QLabel* label = makeLabel(text, style, tone);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Otherwise one long word would widen the window.
    return label;
}

QPushButton* makeButton(const QString& text, ButtonKind kind, const QString& name) {
    auto* button = new QPushButton(QString(text).replace('&', "&&"));
    prepareButton(button, name);
    button->setAccessibleName(text);
    button->setCheckable(kind == ButtonKind::Chip || kind == ButtonKind::Tab || kind == ButtonKind::Entry);
    QFont font = fontOf(kind == ButtonKind::Link || kind == ButtonKind::Compact ? TextStyle::Small : TextStyle::Body);
    if (kind == ButtonKind::Primary || button->isCheckable()) {
        font.setWeight(kind == ButtonKind::Primary ? QFont::DemiBold : QFont::Medium);
    }
    button->setFont(font);
    using enum ButtonKind;
    static constexpr EnumNames<ButtonKind> names{{Plain, "plain"}, {Primary, "primary"}, {Chip, "chip"},
                                                 {Tab, "tab"},     {Link, "link"},       {Quiet, "quiet"},
                                                 {Entry, "entry"}, {Compact, "compact"}};
    setLook(button, "kind", names[kind]);
    return button;
}

QPushButton* makeSmallTab(const QString& text, const QString& name) {
    QPushButton* button = makeButton(text, ButtonKind::Tab, name);
    QFont font = fontOf(TextStyle::Small);
    font.setWeight(button->font().weight());
    button->setFont(font);
    button->setFixedHeight(smallTabHeight);
    return button;
}

QPushButton* makeSmallButton(const QString& text, ButtonKind kind, const QString& name) {
    QPushButton* button = makeButton(text, kind, name);
    button->setFont(fontOf(TextStyle::Small));
    button->setProperty("small", true);
    return button;
}

QLabel* makeBadge(const QString& name) {
    QLabel* badge = makeLabel({}, TextStyle::CaptionStrong);
    badge->setObjectName(name);
    badge->setProperty("kind", "badge");
    return badge;
}

QWidget* makeCardAround(QLayout* content) {
    auto* card = new QWidget;
    setSurface(card, Surface::Card);
    card->setLayout(content);
    return card;
}

QLayout* makeHeadingRow(QLabel* headline, QLabel* detail, std::initializer_list<QPushButton*> buttons, int lineGap,
                        int buttonGap) {
    QVBoxLayout* words = makeColumn(lineGap);
    words->addWidget(headline);
    words->addWidget(detail);
    QHBoxLayout* row = makeRow(buttonGap);
    row->addLayout(words, 1);
    for (QPushButton* button : buttons) {
        row->addWidget(button, 0, Qt::AlignTop);
    }
    return row;
}

QWidget* makeEmptyState(QLabel* title, QLabel* text, QPushButton* action, int margin) {
    text->setAlignment(Qt::AlignCenter);
    auto* view = new QWidget;
    QVBoxLayout* column = makeColumn(space::medium, margin, view);
    column->addStretch();
    column->addWidget(title, 0, Qt::AlignHCenter);
    column->addWidget(text);
    column->addWidget(action, 0, Qt::AlignHCenter);
    column->addStretch();
    return view;
}

QVBoxLayout* makeSidePanelColumn(QWidget* panel) {
    setSurface(panel, Surface::Panel);
    panel->setFixedWidth(sidePanelWidth);
    QVBoxLayout* column = makeColumn(0, 0, panel);
    column->setContentsMargins(0, 0, 1, 0); // The panel's border is at its right.
    return column;
}

QPushButton* makeCardButton(QLayout* content, const QString& name) {
    auto* button = new CardButton;
    prepareButton(button, name);
    button->setProperty("kind", "card");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    button->setLayout(content);
    return button;
}

QPushButton* makeDisclosure(const QString& text, const QString& name) {
    QPushButton* button = makeButton(text, ButtonKind::Quiet, name);
    button->setCheckable(true);
    button->setMinimumWidth(1);
    button->setIconSize({12, 12});
    // This grey shows in both themes.
    static const QColor grey = Theme::dark().mutedText.darker(120);
    const auto point = [button](bool open) {
        button->setIcon(tintedIcon(open ? "chevron-down" : "chevron-right", grey));
    };
    QObject::connect(button, &QPushButton::toggled, button, point);
    point(false);
    return button;
}

QPushButton* makeCopyButton(const QString& label, ButtonKind kind, const QString& name, std::function<QString()> text) {
    QPushButton* button = makeButton(label, kind, name);
    QObject::connect(button, &QPushButton::clicked, button, [button, label, copied = std::move(text)] {
        QGuiApplication::clipboard()->setText(copied());
        button->setText("Copied");
        QTimer::singleShot(std::chrono::seconds(2), button, [button, label] { button->setText(label); });
    });
    return button;
}

QMenu* addMenuTo(QPushButton* button) {
    button->setMenu(new QMenu(button));
    endHoverWith(button->menu(), button);
    return button->menu();
}

void addMenuTo(QPushButton* button, std::function<void(QMenu&)> fill) {
    QMenu* menu = addMenuTo(button);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, refill = std::move(fill)] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        refill(*menu);
    });
}

QString menuEntryOf(const QString& text) {
    constexpr int longest = 60;
    const QString line = text.simplified();
    return QString(line.size() > longest ? line.left(longest - 1) + "…" : line).replace('&', "&&");
}

void endHoverWith(QMenu* menu, QWidget* button) {
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] {
        button->setAttribute(Qt::WA_UnderMouse, false);
        button->update();
    });
}

QLineEdit* makeField(const QString& accessibleName, const QString& name, const QString& text) {
    auto* field = new QLineEdit(text);
    field->setObjectName(name);
    field->setAccessibleName(accessibleName);
    field->setCursorPosition(0);
    return field;
}

QComboBox* makeComboBox(const QString& accessibleName, const QString& name) {
    auto* box = new NoWheelComboBox;
    box->setFocusPolicy(Qt::StrongFocus);
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setItemDelegate(new QStyledItemDelegate(box)); // The default delegate ignores the style sheet.
    return box;
}

QScrollArea* makeScrollArea(QLayout* content) {
    auto* scrolled = new QWidget;
    scrolled->setObjectName("scrolled");
    scrolled->setLayout(content);
    auto* area = new QScrollArea;
    area->setWidget(scrolled);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QVBoxLayout* makeColumn(int spacing, int margin, QWidget* owner) {
    return makeBox<QVBoxLayout>(spacing, margin, owner);
}

QHBoxLayout* makeRow(int spacing, int margin, QWidget* owner) {
    return makeBox<QHBoxLayout>(spacing, margin, owner);
}

void removeWidgets(QLayout* layout) {
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

void orderTabsAsLaidOut(QWidget* widget) {
    // The order is set later, when `widget` has its place, and only once for any number of changes.
    constexpr auto pending = "tabOrderPending";
    QWidget* top = widget->window();
    if (top->property(pending).toBool()) {
        return;
    }
    top->setProperty(pending, true);
    QTimer::singleShot(0, top, [top] {
        top->setProperty(pending, false);
        if (!top->isWindow()) {
            orderTabsAsLaidOut(top);
            return;
        }
        std::vector<QWidget*> stops;
        collectTabStops(top, stops);
        for (std::size_t index = 1; index < stops.size(); ++index) {
            QWidget::setTabOrder(stops[index - 1], stops[index]);
        }
    });
}

void setSurface(QWidget* widget, Surface surface) {
    widget->setAttribute(Qt::WA_StyledBackground);
    using enum Surface;
    static constexpr EnumNames<Surface> names{{Panel, "panel"},   {Card, "card"},       {Error, "error"},
                                              {Notice, "notice"}, {Finding, "finding"}, {Success, "success"},
                                              {Aside, "aside"},   {Closed, "closed"},   {Opened, "opened"}};
    setLook(widget, "surface", names[surface]);
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

bool matchesSearch(const QString& text, const QString& query) {
    static const QRegularExpression gaps("[\\s?,\"]+");
    return std::ranges::all_of(query.split(gaps, Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

void chooseFile(QWidget* parent, FileChoice choice, const QString& title, const QString& start, const QString& filter,
                std::function<void(const QString&)> onChosen) {
    static constexpr auto folderKey = "lastFolder";
    const QString folder = preferences().value(folderKey).toString();
    auto* dialog = new QFileDialog(parent, title, QFileInfo(folder).isDir() ? folder : QString(), filter);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                     [](const QString& path) { preferences().setValue(folderKey, QFileInfo(path).path()); });
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (choice == FileChoice::Save) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(QFileInfo(start).suffix());
    } else {
        dialog->setFileMode(choice == FileChoice::Folder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    }
    dialog->selectFile(start);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(onChosen));
    dialog->open();
}

QString fileStemOf(const QString& title) {
    static const QRegularExpression gaps("[^\\p{L}\\p{N}]+");
    const QString stem = title.left(60).toLower().split(gaps, Qt::SkipEmptyParts).join('-');
    return stem.isEmpty() ? "experiment" : stem;
}

} // namespace pragmascope
