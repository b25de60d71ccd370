#pragma once

#include "ui/setup/experiment_draft.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace pragmascope {

class CodeBox;

/// One page of the workload editor. Typed text reaches the draft after a pause. If the draft refuses the text, it stays
/// in the page with the reason beside it, and the page is unsettled until the text is corrected.
class EditorPage : public QWidget {
    Q_OBJECT

public:
    /// Applies the typed text to the draft now. Returns false if the draft refuses the text.
    bool settle();
    bool unsettled() const { return unsettled_; }
    bool hasProblem() const { return hasProblem_; }

    /// Returns an experiment that makes SQLite prepare only this page's SQL, or nothing if the page has no SQL.
    virtual std::optional<Experiment> excerpt() const { return std::nullopt; }
    /// Whether the editor waits for `vettingRequested` while this page is on show, as vetting may be slow.
    virtual bool vetsOnRequest() const { return false; }
    /// Shows SQLite's answer to the excerpt. An empty `refusal` means that SQLite accepted the SQL.
    void showVerdict(const std::optional<ErrorMessage>& refusal);

signals:
    /// The typed text has reached the draft, even if the draft did not change as a result.
    void settled();
    void refused();
    void problemChanged();
    void vettingRequested();

protected:
    explicit EditorPage(ExperimentDraft& draft);

    /// Changes the draft to what the page holds. Throws InputError.
    virtual void apply() {}
    /// A page calls this whenever the user has changed something that `apply` reads.
    void noteTyping();
    /// Makes the change that a click asks for. If the draft refuses it, the page shows why and this returns false.
    bool attempt(const std::function<void()>& change);

    ExperimentDraft& draft() const { return draft_; }
    QVBoxLayout& column() const { return *column_; }
    /// Adds a title and a line of help for the widget that follows. Returns the help's label, or null without help.
    QLabel* addHeading(const QString& title, const QString& help = {});
    /// Adds the label in which problems are reported. A problem's line is marked in `sql`, unless that is null.
    void addMessage(CodeBox* sql = nullptr);
    void clearMessage() { showMessage({}, false); }

private:
    void showMessage(const ErrorMessage& message, bool isProblem);

    ExperimentDraft& draft_;
    QVBoxLayout* column_;
    QLabel* message_;
    CodeBox* sql_ = nullptr;
    QTimer pause_;
    bool unsettled_ = false;
    bool hasProblem_ = false;
};

/// A page for a part that has a name: a group, operation or check. `rename` and `remove` throw InputError.
class NamedPage : public EditorPage {
public:
    const std::string& name() const { return name_; }
    void rename(const std::string& to);
    void remove();
    /// Returns the text of the button that calls `remove`, or an empty string if the part cannot be removed.
    virtual QString removal() const { return "Remove"; }

protected:
    struct Edits {
        void (*rename)(Experiment&, const std::string& from, const std::string& to);
        void (*remove)(Experiment&, const std::string& name);
    };

    NamedPage(ExperimentDraft& draft, std::string name, Edits edits);

private:
    std::string name_;
    Edits edits_;
};

} // namespace pragmascope
