#include "ui/data/data_panel.h"

#include "core/experiment/plan.h"
#include "core/support/format.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QFileInfo>
#include <QLineEdit>
#include <QProgressBar>
#include <QScrollArea>

namespace pragmascope {
namespace {

std::string describeSnapshot(const UserDatabase& database) {
    constexpr double bytesASecond = 400e6;
    if (database.isDump()) {
        return "Trials run on copies of the database that it builds.";
    }
    if (database.ready()) {
        return database.outdated() ? "The original has changed since the snapshot."
                                   : "Trials run on a snapshot. The original is only ever read.";
    }
    const std::int64_t bytes = database.schema()->bytes + database.schema()->walBytes;
    return "Trials run on a snapshot, so the original is only ever read. It takes about " +
           roughly(fromSeconds(static_cast<double>(bytes) / bytesASecond)) + " and " + formatBytes(bytes) + " of the " +
           formatBytes(database.schema()->freeBytes) + " that are free, and trials as much again. Take it to go on.";
}

} // namespace

DataPanel::DataPanel()
    : name_(makeParagraph({}, TextStyle::Title)), open_(makeButton("Open another…", ButtonKind::Link, "openAnother")),
      snapshot_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      retake_(makeButton("Take a new snapshot", ButtonKind::Link, "retake")), problems_(new QButtonGroup(this)),
      loadFields_{makeField("Processes", "statedProcesses"), makeField("Threads", "statedThreads"),
                  makeField("Rate", "statedRate")},
      queries_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      proposed_(makeButton("Go back to the proposed ones", ButtonKind::Link, "useProposed")),
      workload_(makeWorkloadControls()), activity_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      bar_(new QProgressBar), next_(makeButton("Go on", ButtonKind::Primary, "nextStep")) {
    snapshot_->setObjectName("snapshotNote");
    QVBoxLayout* content = makeColumn(space::small, space::large);
    content->addWidget(name_);
    content->addWidget(open_, 0, Qt::AlignLeft);
    content->addWidget(snapshot_);
    content->addWidget(retake_, 0, Qt::AlignLeft);
    content->addWidget(workload_);
    content->addStretch(1);
    bar_->setAccessibleName("Progress");
    bar_->setTextVisible(false);
    next_->setFixedHeight(38);
    QVBoxLayout* foot = makeColumn(space::tiny, space::large);
    foot->addWidget(activity_);
    foot->addWidget(bar_);
    foot->addWidget(next_);
    QVBoxLayout* column = makeSidePanelColumn(this);
    column->addWidget(makeScrollArea(content), 1);
    column->addLayout(foot);
    connect(open_, &QPushButton::clicked, this, &DataPanel::openRequested);
    connect(retake_, &QPushButton::clicked, this, &DataPanel::snapshotRequested);
    connect(next_, &QPushButton::clicked, this, &DataPanel::nextStepRequested);
    showProgress(std::nullopt);
}

QLayout* DataPanel::makeLoadFields() {
    QHBoxLayout* row = makeRow(6);
    loadFields_.back()->setToolTip("Operations a second, for all workers together");
    for (QLineEdit* field : loadFields_) {
        QVBoxLayout* entry = makeColumn(2);
        entry->addWidget(makeLabel(field->accessibleName(), TextStyle::Caption, Tone::Secondary));
        entry->addWidget(field);
        row->addLayout(entry, 1);
        field->setMinimumWidth(1);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            if (field->isModified()) {
                field->setModified(false);
                emit loadChanged();
            }
        });
    }
    return row;
}

QWidget* DataPanel::makeWorkloadControls() {
    auto* controls = new QWidget;
    QVBoxLayout* column = makeColumn(2, 0, controls);
    QPushButton* record = makeButton("Record your application…", ButtonKind::Compact, "recordApplication");
    QPushButton* file = makeButton("Open queries…", ButtonKind::Compact, "openQueries");
    QPushButton* paste = makeButton("Paste them…", ButtonKind::Compact, "pasteQueries");
    QHBoxLayout* buttons = makeRow(6);
    buttons->addWidget(file);
    buttons->addWidget(paste);
    column->addWidget(makeLabel("Queries", TextStyle::Strong));
    column->addWidget(queries_);
    column->addSpacing(space::tiny);
    column->addWidget(record);
    column->addSpacing(2);
    column->addLayout(buttons);
    column->addWidget(proposed_, 0, Qt::AlignLeft);
    column->addSpacing(space::small);
    column->addWidget(makeLabel("Your application's workers", TextStyle::Strong));
    column->addLayout(makeLoadFields());
    column->addSpacing(space::small);
    column->addWidget(makeLabel("Or reproduce a typical problem", TextStyle::Strong));
    for (const ProblemName& name : problemNames) {
        QPushButton* entry = makeButton(name.title, ButtonKind::Entry, QString("problem:") + name.id);
        problems_->addButton(entry, static_cast<int>(name.problem));
        column->addWidget(entry);
    }
    setLoad({}, false);
    QPushButton* migration = makeButton("Is this migration safe?", ButtonKind::Compact, "checkMigration");
    column->addSpacing(space::small);
    column->addWidget(migration);
    connect(migration, &QPushButton::clicked, this, &DataPanel::migrationRequested);
    connect(problems_, &QButtonGroup::idClicked, this, &DataPanel::loadChanged);
    connect(record, &QPushButton::clicked, this, &DataPanel::recordingRequested);
    connect(file, &QPushButton::clicked, this, &DataPanel::queryFileRequested);
    connect(paste, &QPushButton::clicked, this, &DataPanel::pasteRequested);
    connect(proposed_, &QPushButton::clicked, this, &DataPanel::proposalsRequested);
    return controls;
}

void DataPanel::showDatabase(const UserDatabase& database, const QString& queriesName, bool locked) {
    const QString path = database.path();
    name_->setText(QFileInfo(path).fileName());
    name_->setToolTip(plainToolTip(path));
    snapshot_->setText(qt(describeSnapshot(database)));
    retake_->setVisible(database.outdated());
    queries_->setText(queriesName.isEmpty()
                          ? "Guessed from the schema. A recording is best, and a log or SQL comes next."
                          : "From " + queriesName + ", with generators in place of their values.");
    proposed_->setVisible(!queriesName.isEmpty());
    open_->setEnabled(!locked);
    retake_->setEnabled(!locked);
    workload_->setEnabled(database.ready() && !locked);
}

void DataPanel::showNextStep(const QString& text, bool enabled) {
    next_->setText(text);
    next_->setAccessibleName(text);
    next_->setEnabled(enabled);
}

void DataPanel::showProgress(const std::optional<RunProgress>& progress) {
    constexpr int steps = 250;
    activity_->setVisible(progress.has_value());
    bar_->setVisible(progress.has_value());
    if (progress) {
        activity_->setText(qt(progress->timeLeft
                                  ? progress->stage + " · at most " + roughly(*progress->timeLeft) + " left"
                                  : progress->activity));
        bar_->setRange(0, steps);
        bar_->setValue(static_cast<int>(progress->fraction.value_or(0) * steps));
    }
}

StatedLoad DataPanel::load() const {
    const auto problem = static_cast<ReportedProblem>(problems_->checkedId());
    const auto typed = [&](std::size_t field) {
        return problem == ReportedProblem::None ? loadFields_.at(field)->text().trimmed().toStdString() : "";
    };
    return {problem, std::nullopt, typed(0), typed(1), typed(2)};
}

void DataPanel::setLoad(const StatedLoad& load, bool wasRecorded) {
    problems_->button(static_cast<int>(load.problem))->setChecked(true);
    for (std::size_t index = 0;
         const auto& [text, usual] :
         {std::pair(load.processes, "4"), std::pair(load.threads, "1"), std::pair(load.rate, "max")}) {
        QLineEdit* field = loadFields_.at(index++);
        field->setEnabled(load.problem == ReportedProblem::None);
        field->setPlaceholderText(wasRecorded ? "recorded" : usual);
        if (!field->isModified()) {
            field->setText(qt(text));
        }
    }
}

} // namespace pragmascope
