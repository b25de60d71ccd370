#include "ui/theme/system_appearance.h"

#include <QGuiApplication>
#include <QPalette>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#endif

namespace pragmascope {

#ifdef QT_DBUS_LIB
namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalInterface = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto colorSchemeKey = "color-scheme";

enum class ColorScheme : unsigned { NoPreference = 0, Dark = 1, Light = 2 };

} // namespace

void SystemAppearance::onSettingChanged(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == appearanceGroup && key == colorSchemeKey) {
        onColorScheme(value);
    }
}

void SystemAppearance::onColorScheme(const QDBusVariant& value) {
    QVariant content = value.variant();
    // The portal's Read wraps its answer twice.
    while (content.metaType() == QMetaType::fromType<QDBusVariant>()) {
        content = content.value<QDBusVariant>().variant();
    }
    const auto scheme = static_cast<ColorScheme>(content.toUInt());
    dark_ = scheme == ColorScheme::NoPreference ? darkPalette_ : scheme == ColorScheme::Dark;
    emit changed();
}
#endif

SystemAppearance::SystemAppearance()
    : darkPalette_(QGuiApplication::palette().color(QPalette::Window).lightnessF() < 0.5F), dark_(darkPalette_) {
#ifdef QT_DBUS_LIB
    // Without an address, asking for the session bus would start a new bus.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, portalPath, portalInterface, "SettingChanged", this,
                SLOT(onSettingChanged(QString, QString, QDBusVariant)));
    QDBusMessage question = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    question << appearanceGroup << colorSchemeKey;
    bus.callWithCallback(question, this, SLOT(onColorScheme(QDBusVariant)));
#endif
}

} // namespace pragmascope
