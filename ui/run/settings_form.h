#pragma once

#include "ui/run/setting_row.h"
#include "ui/theme/theme_manager.h"

#include <functional>

class QVBoxLayout;

namespace pragmascope {

class Settings;
struct Experiment;

/// An experiment's settings: its chips up front, and all the rest under "More settings".
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(const ThemeManager& themes);

    /// Starts again with the rows of another experiment. One of the `show…` calls must follow.
    void setKeys(const std::vector<Key>& chips, const std::vector<Key>& all);
    void showExperiment(const Experiment& experiment);
    /// One value each, and what cannot change live is disabled.
    void showLive(const Settings& settings);
    void showError(const Key& key, const QString& message);

    /// Empty is the cache folder.
    QString workFolder() const;
    void setWorkFolder(const QString& folder);

signals:
    void picked(const pragmascope::Key& key, const pragmascope::Values& values);

private:
    QWidget* makeWorkFolderRow();
    void addRow(const Key& key, SettingRow::Help help, QVBoxLayout* list);
    void setMoreOpen(bool open);
    void updateRows();

    const ThemeManager& themes_;
    QVBoxLayout* chipList_;
    QPushButton* moreToggle_;
    QWidget* more_;
    QVBoxLayout* moreList_;
    QLineEdit* workFolder_;
    std::vector<SettingRow*> rows_;
    std::vector<Key> unbuilt_; ///< Their rows are made when "More settings" first opens, which keeps start-up short.
    std::function<Values(const Key&)> valuesOf_;
    bool live_ = false;
};

} // namespace pragmascope
