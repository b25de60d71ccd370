#include "ui/data/workload_view.h"

#include "core/editing/editing.h"
#include "core/sql/generators.h"
#include "core/starter_workload/query_import.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "ui/data/sql_editor.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

#include <QScrollArea>

namespace pragmascope {
namespace {

QString describeLoad(const Workload& workload) {
    return qt(joined(workload.groups, " · ", [](const GroupSpec& group) {
        return group.name + ": " + (group.processes ? formatCount(*group.processes, "process") + " × " : "") +
               formatCount(group.threads, "thread") + ", " +
               (group.pace.rate ? formatNumber(*group.pace.rate) + " a second" : "flat out");
    }));
}

// Returns the first group that runs the operation, and the operation's share of it: "readers 25%".
QString shareOf(const std::string& operation, const Workload& workload) {
    for (const GroupSpec& group : workload.groups) {
        double all = 0;
        double own = 0;
        for (const Share& share : group.mix) {
            all += share.weight;
            own += share.operation == operation ? share.weight : 0;
        }
        if (own > 0) {
            return qt(group.name + " " + formatShare(own / all));
        }
    }
    return "in requests";
}

} // namespace

WorkloadView::WorkloadView(const ThemeManager& themes)
    : themes_(themes), headline_(makeParagraph({}, TextStyle::Headline)),
      load_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      notes_(makeParagraph({}, TextStyle::Small, Tone::Secondary)), list_(new TextTable("Operations", "operations")),
      editorTitle_(makeParagraph({}, TextStyle::Title)), sql_(new SqlEditor(themes)),
      remove_(makeButton("Remove", ButtonKind::Link, "remove")), outcome_(makeParagraph({}, TextStyle::Strong)),
      plan_(makeParagraph({}, TextStyle::Code, Tone::Secondary)), rows_(new TextTable("Rows", "rows")) {
    headline_->setObjectName("headline");
    load_->setObjectName("assumptions");
    notes_->setObjectName("notes");
    QPushButton* save = makeButton("Save…", ButtonKind::Plain, "saveWorkload");
    QPushButton* run = makeButton("Run it", ButtonKind::Plain, "runWorkload");
    offerCommand(PageCommand::Save, save, "Save the workload as an experiment file");
    offerCommand(PageCommand::Run, run, "On the Run page, where its threads and rates can be changed too");

    QVBoxLayout* left = makeColumn(space::small, space::small);
    left->addWidget(list_, 1);
    left->addWidget(notes_);
    QHBoxLayout* body = makeRow(space::medium);
    body->addWidget(makeCardAround(left), 1);
    body->addWidget(makeEditor(), 1);
    QVBoxLayout* column = makeColumn(space::small, 0, this);
    column->addLayout(makeHeadingRow(headline_, load_, {save, run}));
    column->addLayout(body, 1);

    connect(save, &QPushButton::clicked, this, &WorkloadView::saveRequested);
    connect(run, &QPushButton::clicked, this, &WorkloadView::runRequested);
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty() && std::cmp_less(selected.front().top(), operations_.size())) {
                    edit(operations_[selected.front().top()]);
                }
            });
}

QWidget* WorkloadView::makeEditor() {
    outcome_->setObjectName("outcome");
    plan_->setObjectName("plan");
    sql_->setFixedHeight(130);
    sql_->setPlaceholderText("Any SQL. Two letters of a name offer the rest.");
    QPushButton* fresh = makeButton("New query", ButtonKind::Link, "newQuery");
    QPushButton* once = makeButton("Try once", ButtonKind::Plain, "tryOnce");
    once->setShortcut(Qt::CTRL | Qt::Key_Return);
    once->setToolTip("On the copy, and rolled back (Ctrl+Enter)");
    QPushButton* keep = makeButton("Keep in the workload", ButtonKind::Plain, "keep");
    keep->setToolTip("Its values become generators");
    connect(fresh, &QPushButton::clicked, this, [this] {
        list_->clearSelection();
        edit(std::nullopt);
        sql_->setFocus();
    });
    connect(once, &QPushButton::clicked, this, [this] { attempt(false); });
    connect(keep, &QPushButton::clicked, this, [this] { attempt(true); });
    connect(remove_, &QPushButton::clicked, this, [this] { emit operationRemoved(std::string(edited_->name)); });

    QHBoxLayout* top = makeRow(space::medium);
    top->addWidget(editorTitle_, 1);
    top->addWidget(remove_);
    top->addWidget(fresh);
    QHBoxLayout* buttons = makeRow(6);
    buttons->addWidget(once);
    buttons->addWidget(keep);
    buttons->addStretch();
    QVBoxLayout* answer = makeColumn(space::small);
    answer->addWidget(outcome_);
    answer->addWidget(plan_);
    answer->addWidget(rows_);
    answer->addStretch(1);
    QVBoxLayout* column = makeColumn(space::small, space::medium);
    column->addLayout(top);
    column->addWidget(sql_);
    column->addLayout(buttons);
    column->addWidget(makeScrollArea(answer), 1);
    return makeCardAround(column);
}

void WorkloadView::showWorkload(UserDatabase& database, const Experiment& experiment,
                                const std::vector<Attempt>& attempts, const std::vector<std::string>& notes) {
    constexpr std::size_t mostNotes = 5;
    const bool sameDatabase = std::exchange(database_, &database) == &database;
    operations_ = experiment.operations;
    setup_ = trialOf(experiment, experiment.settings).setup;
    attempts_ = attempts;
    sql_->setSchema(*database.schema());
    const Workload workload = trialOf(experiment, experiment.settings).workload;
    std::vector<TextTable::Row> rows;
    std::int64_t scanning = 0;
    for (const OperationSpec& operation : operations_) {
        const auto attempt = std::ranges::find(attempts, operation.name, &Attempt::operation);
        const bool scans = attempt != attempts.end() && attempt->scans();
        scanning += scans ? 1 : 0;
        const char* harmless = operation.steps.empty() ? "no full scan" : "several steps";
        rows.push_back({{qt(operation.name).left(26), {}, true},
                        {shareOf(operation.name, workload), themes_.theme().secondaryText},
                        scans ? TextTable::Cell{"⚠ full scan", themes_.theme().danger}
                              : TextTable::Cell{harmless, themes_.theme().mutedText}});
    }
    list_->setRows({"Operation", "Share", "Plan"}, rows);
    headline_->setText(
        qt("A workload of " + formatCount(std::ssize(rows), "operation") +
           (scanning > 0 ? ", " + formatCount(scanning) + " with a full scan" : ", each tried on the copy")));
    load_->setText(qt(experiment.about.empty() ? "" : experiment.about + " ") + describeLoad(workload));
    QStringList lines;
    for (const std::string& note : std::span(notes).first(std::min(notes.size(), mostNotes))) {
        lines.push_back(qt(note).left(200));
    }
    if (notes.size() > mostNotes) {
        lines.push_back(qt("And " + formatCount(std::ssize(notes) - mostNotes, "more note") + "."));
    }
    notes_->setText(lines.join('\n'));
    notes_->setVisible(!notes.empty());
    const auto kept = std::ranges::find(operations_, edited_ ? edited_->name : "", &OperationSpec::name);
    // What is being typed outlasts a change to the rest, or to the theme.
    const bool stays = sameDatabase && (!edited_ || (kept != operations_.end() && *kept == *edited_));
    if (stays && sql_->document()->isModified()) {
        return;
    }
    list_->clearSelection();
    list_->selectRow(kept == operations_.end() ? 0 : static_cast<int>(kept - operations_.begin()));
}

void WorkloadView::edit(std::optional<OperationSpec> operation) {
    edited_ = std::move(operation);
    ++latestAttempt_;
    const bool isARequest = edited_ && !edited_->steps.empty();
    editorTitle_->setText(edited_ ? qt(edited_->name) : "A new query");
    sql_->setPlainText(
        edited_ ? qt(isARequest ? "-- On one connection: " + joined(edited_->steps, ", ") : joinedSql(*edited_)) : "");
    sql_->setReadOnly(isARequest);
    sql_->document()->setModified(false);
    remove_->setVisible(edited_ && !isARequest && operations_.size() > 1);
    const auto known = std::ranges::find(attempts_, edited_ ? edited_->name : "", &Attempt::operation);
    showAttempt(known == attempts_.end() ? Attempt() : *known);
}

void WorkloadView::attempt(bool keep) {
    const auto taken = mapped(attempts_, &Attempt::operation);
    const OperationSpec before = edited_.value_or(OperationSpec{unusedName("my_query", taken)});
    try {
        const std::string typed = sql_->toPlainText().toStdString();
        const bool asItWas = edited_ && typed == joinedSql(before);
        const auto read = keep ? operationWithoutValues : operationAsTyped;
        if (!before.steps.empty()) {
            throw InputError("a request has no SQL of its own, so choose one of its steps");
        }
        const OperationSpec operation =
            asItWas ? before : read(before.name, typed, *database_->schema(), before.parameters);
        showAttempt({});
        outcome_->setText("Trying…");
        database_->attempt(keep ? Task::DryRun : Task::Try, {operation}, setup_,
                           [this, keep, operation, number = ++latestAttempt_](const std::vector<Attempt>& attempts) {
                               if (number != latestAttempt_) {
                                   return;
                               }
                               showAttempt(attempts.at(0));
                               if (keep && attempts[0].error.empty()) {
                                   edited_ = operation;
                                   sql_->document()->setModified(false);
                                   emit operationSaved(operation, attempts[0]);
                               }
                           });
    } catch (const InputError& error) {
        showAttempt({before.name, error.message().reason});
    }
}

void WorkloadView::showAttempt(const Attempt& attempt) {
    setTone(outcome_, attempt.error.empty() ? Tone::Normal : Tone::Danger);
    outcome_->setText(qt(capitalised(attempt.error)));
    if (attempt.error.empty() && !attempt.operation.empty()) {
        outcome_->setText(qt("It read " + formatCount(attempt.rowsRead, "row") + " and changed " +
                             formatCount(attempt.rowsChanged) + " in " + formatDuration(attempt.took) +
                             (attempt.rowsChanged > 0 ? ", and was rolled back." : ".")));
    }
    QStringList lines;
    for (const Attempt::PlanLine& line : attempt.plan) {
        lines.push_back(QString(qsizetype{2} * line.depth, QChar::Nbsp) + qt(line.text) +
                        (line.fullScan ? "  ⚠ full scan" : ""));
    }
    for (const ParameterSpec& parameter : edited_ ? edited_->parameters : std::vector<ParameterSpec>()) {
        lines.push_back(qt(":" + parameter.name + " is " + generatorText(parameter)));
    }
    plan_->setText(lines.join('\n'));
    QStringList headings;
    std::vector<TextTable::Row> rows;
    for (const std::vector<std::string>& row : attempt.table) {
        if (headings.isEmpty()) {
            headings = qtList(row);
        } else {
            std::ranges::transform(row, std::back_inserter(rows.emplace_back()),
                                   [](const std::string& cell) { return TextTable::Cell{qt(cell)}; });
        }
    }
    rows_->setRows(headings, rows);
    rows_->setFixedHeight(rows_->wantedHeight() + space::medium);
    rows_->setVisible(!rows.empty());
}

} // namespace pragmascope
