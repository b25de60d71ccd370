#pragma once

// The pages for an operation and for a check.

#include "ui/editor/editor_page.h"
#include "ui/theme/theme_manager.h"

#include <map>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace pragmascope {

/// An operation's SQL, and a generator for each parameter in it. Changing one of the dataset's makes it the
/// experiment's own.
class OperationPage : public NamedPage {
    Q_OBJECT

public:
    OperationPage(ExperimentDraft& draft, const std::string& name, const ThemeManager& themes);

    std::optional<Experiment> excerpt() const override;
    QString removal() const override;

signals:
    void groupWanted();

private:
    struct Parameter {
        QWidget* row;
        QLineEdit* generator;
        QLabel* help;
    };

    void apply() override;
    void showParameters();
    Parameter makeParameter(const std::string& name, const QString& generator);
    void showUse();
    bool isOwn() const;

    CodeBox* sql_;
    QLabel* use_;
    QPushButton* addGroup_;
    QLabel* parameterHelp_ = nullptr;
    QVBoxLayout* parameterList_;
    /// All that have been in the SQL, so that a generator comes back with its parameter.
    std::map<std::string, Parameter> parameters_;
};

/// A check's query, and the operation that it counts.
class CheckPage : public NamedPage {
public:
    CheckPage(ExperimentDraft& draft, const std::string& name, const ThemeManager& themes);

    std::optional<Experiment> excerpt() const override;

private:
    void apply() override;
    void showOperations();

    CodeBox* sql_;
    QComboBox* growsBy_;
};

} // namespace pragmascope
