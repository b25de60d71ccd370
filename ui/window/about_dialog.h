#pragma once

#include "ui/theme/theme_manager.h"

#include <QDialog>

namespace pragmascope {

struct Environment;

/// Shows versions and licences. The dialog deletes itself when closed.
class AboutDialog : public QDialog {
public:
    /// `machine` is the runner's own report, since its SQLite is the one that is measured.
    AboutDialog(const Environment& machine, const ThemeManager& themes, QWidget* parent);
};

} // namespace pragmascope
