#pragma once

#include "ui/setup/experiment_draft.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace pragmascope {

class SettingSection;

/// A draft's settings: its chips and profile up front, and all of them in sections under "More settings".
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    /// `last` is placed at the end of "More settings", and is disabled in live play.
    explicit SettingsForm(QWidget* last);

    /// The draft must live until the form is destroyed or is given another draft.
    void setDraft(ExperimentDraft& draft);

signals:
    /// "More settings" has opened, and `heading` should be scrolled to the top.
    void opened(QWidget* heading);

private:
    QWidget* makeProfileRow();
    void pickProfile(int index);
    void startOver();
    void follow();
    void showChips();
    void showMore();
    void addSections();
    void search();

    ExperimentDraft* draft_ = nullptr;
    std::vector<Key> chips_;
    std::vector<SettingSection*> sections_; ///< They are made when "More settings" first opens, for a fast start.
    QVBoxLayout* chipList_;
    QComboBox* profile_;
    QLabel* profileNote_;
    QPushButton* moreToggle_;
    QWidget* more_;
    QLineEdit* search_;
    QLabel* nothingFound_;
    QVBoxLayout* sectionList_;
    QWidget* last_;
};

} // namespace pragmascope
