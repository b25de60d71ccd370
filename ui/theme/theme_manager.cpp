#include "ui/theme/theme_manager.h"

#include "core/support/enum_table.h"
#include "core/user_files/preferences.h"

#include <QApplication>
#include <QFile>

namespace pragmascope {
namespace {

constexpr auto appearanceKey = "appearance";
constexpr EnumNames<Appearance> appearanceNames{
    {Appearance::System, "system"}, {Appearance::Light, "light"}, {Appearance::Dark, "dark"}};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.surface, theme.background);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.disabledText);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.selection);
    palette.setColor(QPalette::PlaceholderText, theme.mutedText);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<QString, QColor>> colors{{"background", theme.background},
                                                                   {"surface", theme.surface},
                                                                   {"selection", theme.selection},
                                                                   {"border", theme.border},
                                                                   {"text", theme.text},
                                                                   {"secondaryText", theme.secondaryText},
                                                                   {"mutedText", theme.mutedText},
                                                                   {"disabledText", theme.disabledText},
                                                                   {"accent", theme.accent},
                                                                   {"accentTint", theme.accentTint},
                                                                   {"onAccent", theme.onAccent},
                                                                   {"warning", theme.warning},
                                                                   {"warningTint", theme.warningTint},
                                                                   {"onWarningTint", theme.onWarningTint},
                                                                   {"danger", theme.danger},
                                                                   {"dangerTint", theme.dangerTint},
                                                                   {"success", theme.success},
                                                                   {"successTint", theme.successTint}};
    for (const auto& [name, color] : colors) {
        sheet.replace("{{" + name + "}}", color.name());
    }
    return sheet;
}

} // namespace

ThemeManager::ThemeManager() {
    const QString saved = preferences().value(appearanceKey).toString();
    appearance_ = appearanceNames.find(saved.toStdString()).value_or(appearance_);
    QApplication::setStyle("Fusion");
    QApplication::setFont(fontOf(TextStyle::Body));
    connect(&system_, &SystemAppearance::changed, this, &ThemeManager::apply);
    apply();
}

ThemeManager::~ThemeManager() {
    qApp->setStyleSheet({});
    QApplication::setPalette(platformPalette_);
}

void ThemeManager::setAppearance(Appearance appearance) {
    appearance_ = appearance;
    preferences().setValue(appearanceKey, appearanceNames[appearance]);
    apply();
}

void ThemeManager::apply() {
    const bool dark = appearance_ == Appearance::System ? system_.dark() : appearance_ == Appearance::Dark;
    const Theme* wanted = dark ? &Theme::dark() : &Theme::light();
    if (theme_ == wanted) {
        return;
    }
    theme_ = wanted;
    QApplication::setPalette(paletteOf(*theme_));
    qApp->setStyleSheet(styleSheetOf(*theme_));
    emit changed();
}

} // namespace pragmascope
