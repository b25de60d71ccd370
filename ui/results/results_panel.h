#pragma once

#include "ui/results/result_list.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListView;
class QPushButton;

namespace pragmascope {

/// The left of the Results page: the search, the list, and what can be done with the selected result.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    ResultsPanel(HistoryService& history, const ThemeManager& themes);

    void refresh() { list_->refresh(); }
    /// Clears the search, and selects the result once the list has it.
    void reveal(ResultId id);
    bool searching() const;

signals:
    /// The selection holds no more than two entries, the older first.
    void selected(const std::vector<pragmascope::HistoryEntry>& entries);
    void annotated(pragmascope::ResultId id, const std::string& name, const std::string& note);
    void importRequested();
    void runAgainRequested();
    void deleteRequested(const pragmascope::HistoryEntry& entry);
    void failed(const QString& message);

private:
    QLayout* makeActions();
    void takeSelection();
    void restoreSelection();
    void showSelection();
    void finishEditing();

    ResultList* list_;
    std::vector<HistoryEntry> selection_; ///< The entries are in the order in which they were chosen.
    std::optional<ResultId> wanted_;
    int lastRow_ = 0;
    bool restoring_ = false;
    QLineEdit* search_;
    QListView* view_;
    QWidget* actions_;
    QLineEdit* name_;
    QLineEdit* note_;
    QPushButton* compare_;
    QLabel* hint_;
};

} // namespace pragmascope
