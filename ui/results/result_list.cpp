#include "ui/results/result_list.h"

#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int pageSize = 50;
constexpr int lineHeight = 16;

QString captionOf(const HistoryEntry& entry) {
    const std::string remark(entry.remark());
    return qt("#" + textOf(entry.id) + " · " + formatLocalTime(entry.startedAt) +
              (remark.empty() ? "" : " · " + remark));
}

} // namespace

ResultList::ResultList(HistoryService& history, QObject* parent) : QAbstractListModel(parent), history_(history) {}

void ResultList::search(const QString& words) {
    words_ = words;
    read({.words = words_, .most = pageSize});
}

void ResultList::refresh() {
    read({.words = words_, .most = std::max(pageSize, rowCount({}))});
}

void ResultList::read(const History::Query& query) {
    mayHaveMore_ = false;
    const auto take = [this, query, request = ++latestRequest_](std::vector<HistoryEntry> found) {
        if (request != latestRequest_) {
            return;
        }
        mayHaveMore_ = std::ssize(found) == query.most;
        if (!query.before) {
            if (found != entries_) {
                beginResetModel();
                entries_ = std::move(found);
                endResetModel();
            }
            emit refreshed();
        } else if (!found.empty()) {
            beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(found.size()) - 1);
            std::ranges::move(found, std::back_inserter(entries_));
            endInsertRows();
        }
    };
    history_.ask([query](History& history) { return history.list(query); }, this, take,
                 [this](const QString& message) { emit failed(message); });
}

QModelIndex ResultList::indexOf(ResultId id) const {
    return index(static_cast<int>(std::ranges::find(entries_, id, &HistoryEntry::id) - entries_.begin()));
}

int ResultList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant ResultList::data(const QModelIndex& index, int role) const {
    const HistoryEntry& entry = entryAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return qt(entry.shownName());
    case Qt::AccessibleDescriptionRole:
        return QString(captionOf(entry) + ". " + qt(entry.answer));
    case Qt::ToolTipRole:
        return plainToolTip(qt(entry.answer + ". " + entry.conditions + (entry.note.empty() ? "" : ". " + entry.note)));
    default:
        return {};
    }
}

bool ResultList::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && mayHaveMore_;
}

void ResultList::fetchMore(const QModelIndex& /*parent*/) {
    if (mayHaveMore_) {
        read({.words = words_, .before = entries_.back().id, .most = pageSize});
    }
}

QSize ResultDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {1, 4 * lineHeight + 2 * space::small + space::tiny};
}

void ResultDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const HistoryEntry& entry = dynamic_cast<const ResultList&>(*index.model()).entryAt(index.row());
    const Theme& theme = themes_.theme();
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const bool focused =
        option.state.testFlag(QStyle::State_HasFocus) && option.state.testFlag(QStyle::State_KeyboardFocusChange);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(focused ? QPen(theme.text, 1, Qt::DashLine) : QPen(Qt::NoPen));
    painter->setBrush(option.state.testFlag(QStyle::State_MouseOver) ? theme.background : theme.surface);
    if (selected) {
        painter->setBrush(theme.accentTint);
    }
    painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 6, 6);

    QRect line = option.rect.adjusted(space::small, space::small, -space::small, 0);
    line.setHeight(lineHeight);
    // Writes the words that fit on one line and returns the rest. The `last` line ends in an ellipsis instead.
    const auto write = [&](const QString& text, TextStyle style, const QColor& color, bool last) {
        painter->setFont(fontOf(style));
        painter->setPen(color);
        QString shown = painter->fontMetrics().elidedText(text, Qt::ElideRight, line.width());
        if (!last && shown != text) {
            shown = text.left(std::max<qsizetype>(shown.lastIndexOf(' '), 0));
        }
        painter->drawText(line, Qt::AlignVCenter, shown);
        line.translate(0, lineHeight + 1);
        return text.mid(shown.size()).trimmed();
    };
    write(qt(entry.shownName()).simplified(), TextStyle::Strong, selected ? theme.accent : theme.text, true);
    write(captionOf(entry), TextStyle::Caption, theme.secondaryText, true);
    const QString rest = write(qt(entry.answer).simplified(), TextStyle::Small, theme.secondaryText, false);
    write(rest, TextStyle::Small, theme.secondaryText, true);
    painter->restore();
}

} // namespace pragmascope
