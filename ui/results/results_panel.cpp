#include "ui/results/results_panel.h"

#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QListView>
#include <QScopedValueRollback>
#include <QShortcut>

#include <algorithm>

namespace pragmascope {

ResultsPanel::ResultsPanel(HistoryService& history, const ThemeManager& themes)
    : list_(new ResultList(history, this)), search_(makeField("Search the results", "searchResults")),
      view_(new QListView), actions_(new QWidget), name_(makeField("Name", "resultName")),
      note_(makeField("Note", "resultNote")), compare_(makeButton("Compare", ButtonKind::Chip, "compareWith")),
      hint_(makeParagraph({}, TextStyle::Caption, Tone::Muted)) {
    setSurface(this, Surface::Panel);
    setFixedWidth(sidePanelWidth);
    search_->setPlaceholderText("Search");
    search_->setClearButtonEnabled(true);
    view_->setObjectName("resultList");
    view_->setAccessibleName("Saved results");
    view_->setModel(list_);
    view_->setItemDelegate(new ResultDelegate(themes, view_));
    view_->setUniformItemSizes(true);
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->viewport()->setAttribute(Qt::WA_Hover);
    QPushButton* import = makeButton("Import…", ButtonKind::Link, "import");

    import->setToolTip("Add a result file, such as one from another machine");

    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(makeLabel("Results", TextStyle::Title), 1);
    top->addWidget(import);
    QVBoxLayout* column = makeColumn(space::small, space::large, this);
    column->addLayout(top);
    column->addWidget(search_);
    column->addWidget(view_, 1);
    column->addWidget(hint_);
    column->addWidget(actions_);
    actions_->setLayout(makeActions());

    connect(import, &QPushButton::clicked, this, &ResultsPanel::importRequested);
    connect(search_, &QLineEdit::textEdited, list_, &ResultList::search);
    connect(list_, &ResultList::refreshed, this, &ResultsPanel::restoreSelection);
    connect(list_, &ResultList::failed, this, &ResultsPanel::failed);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ResultsPanel::takeSelection);
    offerCommand(PageCommand::Find, search_, [this] { search_->setFocus(); });
    showSelection();
}

QLayout* ResultsPanel::makeActions() {
    constexpr int longestName = 200;
    name_->setMaxLength(longestName);
    note_->setPlaceholderText("Add a note");
    QPushButton* again = makeButton("Run again", ButtonKind::Primary, "runAgain");
    QPushButton* remove = makeButton("Delete", ButtonKind::Plain, "deleteResult");
    offerCommand(PageCommand::Run, again, "Measure the same experiment afresh, as a new result");
    compare_->setToolTip("Set another result beside this one. Ctrl+click does the same");
    compare_->setFont(remove->font());
    QHBoxLayout* buttons = makeRow(6);
    for (QPushButton* button : {again, compare_, remove}) {
        button->setFixedHeight(38);
        buttons->addWidget(button, 1);
    }
    QVBoxLayout* column = makeColumn(space::small);
    column->addWidget(name_);
    column->addWidget(note_);
    column->addLayout(buttons);

    connect(name_, &QLineEdit::editingFinished, this, &ResultsPanel::finishEditing);
    connect(note_, &QLineEdit::editingFinished, this, &ResultsPanel::finishEditing);
    connect(again, &QPushButton::clicked, this, &ResultsPanel::runAgainRequested);
    connect(remove, &QPushButton::clicked, this, [this] { emit deleteRequested(selection_.front()); });
    connect(compare_, &QPushButton::toggled, this, [this](bool choosing) {
        view_->setSelectionMode(choosing ? QAbstractItemView::MultiSelection : QAbstractItemView::ExtendedSelection);
        showSelection();
    });
    // QKeySequence::Delete would not do, because on X11 it includes the Run page's Ctrl+D.
    new QShortcut(QKeySequence(Qt::Key_Delete), view_, [remove] { remove->click(); }, Qt::WidgetShortcut);
    return column;
}

void ResultsPanel::reveal(ResultId id) {
    wanted_ = id;
    search_->clear();
    list_->search({});
}

bool ResultsPanel::searching() const {
    return !search_->text().isEmpty();
}

void ResultsPanel::takeSelection() {
    if (restoring_) {
        return;
    }
    finishEditing();
    const QModelIndexList rows = view_->selectionModel()->selectedRows();
    std::erase_if(selection_, [&](const HistoryEntry& entry) { return !rows.contains(list_->indexOf(entry.id)); });
    for (const QModelIndex& row : rows) {
        if (const HistoryEntry& entry = list_->entryAt(row.row());
            std::ranges::count(selection_, entry.id, &HistoryEntry::id) == 0) {
            selection_.push_back(entry);
        }
    }
    if (selection_.size() > 2) {
        selection_.erase(selection_.begin() + 1, selection_.end() - 1);
    }
    restoreSelection();
}

void ResultsPanel::restoreSelection() {
    const QScopedValueRollback notTheUser(restoring_, true);
    if (const auto id = std::exchange(wanted_, std::nullopt)) {
        selection_ = {{.id = *id}};
        if (const QModelIndex row = list_->indexOf(*id); row.isValid()) {
            view_->scrollTo(row);
        }
    }
    std::erase_if(selection_, [&](const HistoryEntry& entry) { return !list_->indexOf(entry.id).isValid(); });
    if (selection_.empty() && list_->rowCount({}) > 0) {
        selection_.push_back(list_->entryAt(searching() ? 0 : std::min(lastRow_, list_->rowCount({}) - 1)));
    }
    QItemSelection rows;
    for (HistoryEntry& entry : selection_) {
        const QModelIndex row = list_->indexOf(entry.id);
        entry = list_->entryAt(row.row());
        rows.select(row, row);
        lastRow_ = row.row();
    }
    view_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty() && !view_->currentIndex().isValid()) {
        view_->selectionModel()->setCurrentIndex(rows.back().topLeft(), QItemSelectionModel::NoUpdate);
    }
    compare_->setChecked(compare_->isChecked() && selection_.size() == 1);
    showSelection();
    std::vector<HistoryEntry> entries = selection_;
    std::ranges::sort(entries, {}, &HistoryEntry::startedAt);
    emit selected(entries);
}

void ResultsPanel::showSelection() {
    actions_->setEnabled(selection_.size() == 1);
    compare_->setEnabled(list_->rowCount({}) > 1);
    hint_->setText(selection_.size() == 2 ? "Click one result to go back to it." : "Now click the other result.");
    hint_->setVisible(selection_.size() == 2 || compare_->isChecked());
    // A name or note that is being typed is not overwritten.
    if (!name_->isModified() && !note_->isModified()) {
        const HistoryEntry entry = selection_.size() == 1 ? selection_.front() : HistoryEntry();
        name_->setPlaceholderText(entry.title.empty() ? "Name" : qt(entry.title));
        name_->setText(qt(entry.shownName()));
        note_->setText(qt(entry.note));
        name_->setCursorPosition(0);
        note_->setCursorPosition(0);
    }
}

void ResultsPanel::finishEditing() {
    const bool renamed = name_->isModified();
    const bool noted = note_->isModified();
    name_->setModified(false);
    note_->setModified(false);
    if ((renamed || noted) && selection_.size() == 1) {
        HistoryEntry& entry = selection_.front();
        const std::string typed = name_->text().trimmed().toStdString();
        if (renamed) {
            entry.name = typed == entry.title ? "" : typed;
        }
        entry.note = noted ? note_->text().trimmed().toStdString() : entry.note;
        emit annotated(entry.id, entry.name, entry.note);
    }
}

} // namespace pragmascope
