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
    /// Reads as many again as it has.
    void refresh();

    const HistoryEntry& entryAt(int row) const { return entries_.at(row); }
    /// Invalid if it is not among those read.
    QModelIndex indexOf(ResultId id) const;

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

signals:
    /// After `search` or `refresh`, whether or not anything changed.
    void refreshed();
    void failed(const QString& message);

private:
    void read(const History::Query& query);

    HistoryService& history_;
    QString words_;
    std::vector<HistoryEntry> entries_;
    bool mayHaveMore_ = false;
    int latestRequest_ = 0; ///< Answers to earlier ones are dropped.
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
