#pragma once

#include "ui/setup/experiment_draft.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace pragmascope {

class CodeBox;

/// One page of the workload editor. What is typed in it reaches the draft after a pause. If the draft refuses it, the
/// text stays in the page with the reason beside it, and the page is unsettled until that is mended.
class EditorPage : public QWidget {
    Q_OBJECT

public:
    /// Hands over what has been typed, now. False if the draft refuses it.
    bool settle();
    bool unsettled() const { return unsettled_; }
    bool hasProblem() const { return hasProblem_; }

    /// The experiment that would have SQLite prepare this page's SQL alone, if it has any.
    virtual std::optional<Experiment> excerpt() const { return std::nullopt; }
    /// Whether the editor waits for `vettingRequested` while this page is on show, as vetting may be slow.
    virtual bool vetsOnRequest() const { return false; }
    /// SQLite's answer to the excerpt. Empty is that it took the SQL.
    void showVerdict(const std::optional<ErrorMessage>& refusal);

signals:
    /// What was typed has reached the draft, which need not have changed for it.
    void settled();
    void refused();
    void problemChanged();
    void vettingRequested();

protected:
    explicit EditorPage(ExperimentDraft& draft);

    /// Changes the draft to what the page holds. Throws InputError.
    virtual void apply() {}
    /// Call it whenever the user has changed something that `apply` reads.
    void noteTyping();
    /// For a click, which leaves nothing behind if it is refused. False if it was.
    bool attempt(const std::function<void()>& change);

    ExperimentDraft& draft() const { return draft_; }
    QVBoxLayout& column() const { return *column_; }
    /// Adds a title and a line of help, for what is added next. Returns the help.
    QLabel* addHeading(const QString& title, const QString& help = {});
    /// Adds the place where problems are reported. Their line is marked in `sql`, if there is one.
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

/// A page for something that has a name: a group, operation or check. Its calls throw InputError.
class NamedPage : public EditorPage {
public:
    const std::string& name() const { return name_; }
    void rename(const std::string& to);
    void remove();
    /// On the button that calls `remove`. Empty if it cannot be removed.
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
