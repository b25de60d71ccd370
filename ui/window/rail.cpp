#include "ui/window/rail.h"

#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QButtonGroup>
#include <QMenu>
#include <QToolButton>

namespace pragmascope {
namespace {

QToolButton* makeRailButton(const QString& text, const QString& icon, const ThemeManager& themes) {
    auto* button = new QToolButton;
    button->setObjectName(icon);
    button->setText(text);
    button->setAccessibleName(text);
    button->setProperty("kind", "place");
    button->setFont(fontOf(TextStyle::Caption));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setIconSize({24, 24});
    button->setFixedSize(60, 58);
    const auto tint = [button, icon, &themes] {
        button->setIcon(tintedIcon(icon, button->isChecked() ? themes.theme().accent : themes.theme().secondaryText));
    };
    QObject::connect(button, &QToolButton::toggled, button, tint);
    QObject::connect(&themes, &ThemeManager::changed, button, tint);
    tint();
    return button;
}

QMenu* makeThemeMenu(ThemeManager& themes, QWidget* parent) {
    auto* menu = new QMenu("&Theme", parent);
    auto* choices = new QActionGroup(menu);
    for (const auto& [text, appearance] :
         {std::pair("Follow the system", Appearance::System), std::pair("Light", Appearance::Light),
          std::pair("Dark", Appearance::Dark)}) {
        QAction* action = choices->addAction(menu->addAction(text));
        action->setCheckable(true);
        action->setChecked(appearance == themes.appearance());
        QObject::connect(action, &QAction::triggered, &themes,
                         [&themes, chosen = appearance] { themes.setAppearance(chosen); });
    }
    return menu;
}

} // namespace

QString nameOf(Page page) {
    static constexpr EnumNames<Page> names{
        {Page::Run, "Run"},     {Page::Gallery, "Gallery"}, {Page::Results, "Results"}, {Page::Sandbox, "Sandbox"},
        {Page::Learn, "Learn"}, {Page::Data, "My data"},    {Page::Watch, "Watch"}};
    return names[page];
}

QKeySequence keyOf(Page page) {
    static constexpr EnumNames<Page> keys{
        {Page::Run, "Ctrl+1"},   {Page::Gallery, "Ctrl+K"}, {Page::Results, "Ctrl+2"}, {Page::Sandbox, "Ctrl+3"},
        {Page::Learn, "Ctrl+4"}, {Page::Data, "Ctrl+5"},    {Page::Watch, "Ctrl+6"}};
    return {keys[page]};
}

bool canBePresented(Page page) {
    return page != Page::Gallery && page != Page::Data;
}

Rail::Rail(ThemeManager& themes) : pageButtons_(new QButtonGroup(this)), themeMenu_(makeThemeMenu(themes, this)) {
    setSurface(this, Surface::Panel);
    QVBoxLayout* column = makeColumn(space::small, 0, this);
    column->setContentsMargins(space::small, space::large, space::small, space::medium);
    for (const Page each : allPages) {
        const QString id = nameOf(each).section(' ', -1).toLower();
        QToolButton* button = makeRailButton(nameOf(each), id, themes);
        button->setObjectName("place:" + id);
        button->setCheckable(true);
        button->setToolTip(nameOf(each) + " (" + keyOf(each).toString(QKeySequence::NativeText) + ")");
        pageButtons_->addButton(button, static_cast<int>(each));
        column->addWidget(button);
    }
    QToolButton* present = makeRailButton("Present", "present", themes);
    present->setToolTip("Full screen, in large type (F5)");
    present_ = present;
    QToolButton* theme = makeRailButton("Theme", "theme", themes);
    theme->setMenu(themeMenu_);
    endHoverWith(themeMenu_, theme);
    theme->setPopupMode(QToolButton::InstantPopup);
    column->addStretch();
    column->addWidget(present);
    column->addWidget(theme);
    showPage(Page::Run);

    connect(present, &QToolButton::clicked, this, &Rail::presentRequested);
    connect(pageButtons_, &QButtonGroup::idClicked, this, [this](int id) { emit pageChosen(static_cast<Page>(id)); });
}

Page Rail::page() const {
    return static_cast<Page>(pageButtons_->checkedId());
}

void Rail::showPage(Page page) {
    pageButtons_->button(static_cast<int>(page))->setChecked(true);
    present_->setEnabled(canBePresented(page));
}

} // namespace pragmascope
