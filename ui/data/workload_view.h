#pragma once

#include "core/starter_workload/user_database.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace pragmascope {

class SqlEditor;
class TextTable;

/// The workload's operations, and an editor in which to try one on the copy or add one.
class WorkloadView : public QWidget {
    Q_OBJECT

public:
    explicit WorkloadView(const ThemeManager& themes);

    /// The database must be ready, and must live until the view is destroyed or is given another database.
    void showWorkload(UserDatabase& database, const Experiment& experiment, const std::vector<Attempt>& attempts,
                      const std::vector<std::string>& notes);

signals:
    /// The operation has passed a dry run. The receiver should add it, or replace the operation of that name.
    void operationSaved(const pragmascope::OperationSpec& operation, const pragmascope::Attempt& attempt);
    void operationRemoved(const std::string& name);
    void runRequested();
    void saveRequested();

private:
    QWidget* makeEditor();
    void edit(std::optional<OperationSpec> operation);
    /// Tries the typed SQL. With `keep`, its values become parameters, and it joins the workload if it works.
    void attempt(bool keep);
    void showAttempt(const Attempt& attempt);

    const ThemeManager& themes_;
    UserDatabase* database_ = nullptr;
    std::vector<OperationSpec> operations_;
    std::string setup_;
    std::vector<Attempt> attempts_;
    std::optional<OperationSpec> edited_; ///< This is empty while a new query is being written.
    int latestAttempt_ = 0;
    QLabel* headline_;
    QLabel* load_;
    QLabel* notes_;
    TextTable* list_;
    QLabel* editorTitle_;
    SqlEditor* sql_;
    QPushButton* remove_;
    QLabel* outcome_;
    QLabel* plan_;
    TextTable* rows_;
};

} // namespace pragmascope
