#pragma once

// These pages are about the experiment as a whole: its description, and its TOML and command.

#include "ui/editor/editor_page.h"
#include "ui/theme/theme_manager.h"

class QHBoxLayout;
class QLineEdit;
class QPushButton;

namespace pragmascope {

/// Edits the experiment's title, question and explanation.
class DescriptionPage : public EditorPage {
public:
    DescriptionPage(ExperimentDraft& draft, const ThemeManager& themes);

private:
    void apply() override;

    QLineEdit* title_;
    QLineEdit* question_;
    CodeBox* about_;
};

/// Shows the command that runs the experiment, and the experiment's TOML, for copying.
class SourcePage : public EditorPage {
    Q_OBJECT

public:
    SourcePage(ExperimentDraft& draft, const ThemeManager& themes);

    void setPlace(const QString& workFolder, const std::string& host);

signals:
    void saveRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QHBoxLayout* addCopiable(const QString& title, CodeBox* box);
    void showDraft();

    QString workFolder_;
    std::string host_;
    CodeBox* command_;
    CodeBox* toml_;
    QLabel* commandNote_;
    QPushButton* save_;
};

} // namespace pragmascope
