#pragma once

#include "core/history/history_service.h"
#include "ui/theme/theme_manager.h"

#include <QAbstractListModel>
#include <QStyledItemDelegate>

namespace pragmascope {

/// The saved results that match a search, newest first. It reads them a screenful or two at a time, so that its cost
/// does not grow with the history.
class ResultList : public QAbstractListModel {
    Q_OBJECT

public:
    ResultList(HistoryService& history, QObject* parent);

    void search(const QString& words);
    /// Reads the list again, with as many entries as are loaded now.
    void refresh();

    const HistoryEntry& entryAt(int row) const { return entries_.at(row); }
    /// Returns an invalid index if the result is not among the entries read so far.
    QModelIndex indexOf(ResultId id) const;

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

signals:
    /// Is emitted when `search` or `refresh` has been answered, whether or not anything changed.
    void refreshed();
    void failed(const QString& message);

private:
    void read(const History::Query& query);

    HistoryService& history_;
    QString words_;
    std::vector<HistoryEntry> entries_;
    bool mayHaveMore_ = false;
    int latestRequest_ = 0; ///< Answers to earlier requests are dropped.
};

/// Paints an entry of a ResultList: its name, when it ran, and its answer.
class ResultDelegate : public QStyledItemDelegate {
public:
    ResultDelegate(const ThemeManager& themes, QObject* parent) : QStyledItemDelegate(parent), themes_(themes) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const ThemeManager& themes_;
};

} // namespace pragmascope
