#pragma once

#include <QObject>

class QDBusVariant;

namespace pragmascope {

/// Whether the desktop is dark. Qt 6.4 cannot tell, so this asks the desktop portal, without waiting for it, and until
/// it answers goes by the palette that the platform gave the application. Make it before changing that palette.
class SystemAppearance : public QObject {
    Q_OBJECT

public:
    SystemAppearance();

    bool dark() const { return dark_; }

signals:
    void changed();

#ifdef QT_DBUS_LIB
private slots:
    void onSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);
    void onColorScheme(const QDBusVariant& value);
#endif

private:
    bool darkPalette_;
    bool dark_;
};

} // namespace pragmascope
