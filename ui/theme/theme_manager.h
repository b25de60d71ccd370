#pragma once

#include "ui/theme/system_appearance.h"
#include "ui/theme/theme.h"

#include <QPalette>

namespace pragmascope {

enum class Appearance { System, Light, Dark };

/// Keeps the application's palette and style sheet on the chosen theme. It needs a QApplication and must outlive the
/// widgets that it is given to.
class ThemeManager : public QObject {
    Q_OBJECT

public:
    ThemeManager();
    /// Gives the application back the platform's look.
    ~ThemeManager() override;

    const Theme& theme() const { return *theme_; }
    Appearance appearance() const { return appearance_; }
    /// The choice is stored in the preferences for the next start.
    void setAppearance(Appearance appearance);

signals:
    void changed();

private:
    void apply();

    QPalette platformPalette_;
    SystemAppearance system_;
    Appearance appearance_ = Appearance::System;
    const Theme* theme_ = nullptr;
};

} // namespace pragmascope
