#pragma once

#include <QObject>

class QDBusVariant;

namespace pragmascope {

/// Tells whether the desktop is dark. Qt 6.4 cannot, so this class asks the desktop portal without blocking, and goes
/// by the platform's palette until the answer comes. Construct it before changing the application's palette.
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
