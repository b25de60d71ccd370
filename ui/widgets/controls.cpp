#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QScrollArea>
#include <QStyle>
#include <QStyledItemDelegate>

#include <array>
#include <functional>

namespace pragmascope {
namespace {

template <class Enum, std::size_t Count>
void setLook(QWidget* widget, const char* property, Enum value, const std::array<const char*, Count>& names) {
    widget->setProperty(property, names.at(static_cast<std::size_t>(value)));
}

template <class Layout>
Layout* makeBox(int spacing, int margin, QWidget* owner) {
    auto* layout = new Layout(owner);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margin, margin, margin, margin);
    return layout;
}

} // namespace

QLabel* makeLabel(const QString& text, TextStyle style, Tone tone) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontOf(style));
    setLook(label, "tone", tone, std::array{"normal", "secondary", "muted", "danger"});
    return label;
}

QLabel* makeParagraph(const QString& text, TextStyle style, Tone tone) {
    QLabel* label = makeLabel(text, style, tone);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Or one long word would widen the window.
    return label;
}

QPushButton* makeButton(const QString& text, ButtonKind kind, const QString& name) {
    auto* button = new QPushButton(QString(text).replace('&', "&&"));
    button->setObjectName(name);
    button->setAccessibleName(text);
    button->setCheckable(kind == ButtonKind::Chip || kind == ButtonKind::Tab);
    button->setAutoDefault(false);
    // The focus ring is for the keyboard; a click should not leave one behind.
    button->setFocusPolicy(Qt::TabFocus);
    button->setCursor(Qt::PointingHandCursor);
    QFont font = fontOf(kind == ButtonKind::Link ? TextStyle::Small : TextStyle::Body);
    if (kind == ButtonKind::Primary || button->isCheckable()) {
        font.setWeight(kind == ButtonKind::Primary ? QFont::DemiBold : QFont::Medium);
    }
    button->setFont(font);
    setLook(button, "kind", kind, std::array{"plain", "primary", "chip", "tab", "link", "quiet"});
    return button;
}

QComboBox* makeComboBox(const QString& accessibleName, const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setItemDelegate(new QStyledItemDelegate(box)); // The default one ignores the style sheet.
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

void setSurface(QWidget* widget, Surface surface) {
    widget->setAttribute(Qt::WA_StyledBackground);
    setLook(widget, "surface", surface, std::array{"panel", "card", "error", "notice", "finding"});
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

void chooseFile(QWidget* parent, FileChoice choice, const QString& title, const QString& start, const QString& filter,
                std::function<void(const QString&)> onChosen) {
    auto* dialog = new QFileDialog(parent, title, {}, filter);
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
