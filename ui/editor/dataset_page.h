#pragma once

#include "ui/editor/editor_page.h"
#include "ui/theme/theme_manager.h"

class QButtonGroup;
class QLineEdit;
class QPushButton;

namespace pragmascope {

/// Edits where the data comes from. Each of the three sources keeps what was typed for it while another is in use.
class DatasetPage : public EditorPage {
public:
    DatasetPage(ExperimentDraft& draft, const ThemeManager& themes);

    std::optional<Experiment> excerpt() const override;
    /// Vetting the user's own SQL builds the dataset, which is too slow to do at every pause in typing.
    bool vetsOnRequest() const override { return source() != Source::BuiltIn; }

private:
    enum class Source { BuiltIn, Sql, Script };

    void apply() override;
    QWidget* makeBuiltIn();
    QWidget* makeScript();
    Source source() const;
    Source sourceInUse() const;
    void showSource();
    void showDraft();

    QButtonGroup* sources_;
    QLabel* inUse_ = nullptr;
    QWidget* names_;
    QWidget* builtIn_ = nullptr;
    CodeBox* sql_;
    QLineEdit* path_;
    QWidget* script_ = nullptr;
    QPushButton* build_;
};

} // namespace pragmascope
