#include "ui/data/tuning_form.h"

#include "core/editing/editing.h"
#include "core/experiment/plan.h"
#include "core/experiment_files/profile_reader.h"
#include "core/sql/pasted_pragmas.h"
#include "core/support/spelling.h"
#include "core/tuner/advice.h"
#include "core/tuner/tuner.h"
#include "ui/setup/setting_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QLineEdit>
#include <QScrollArea>

namespace pragmascope {
namespace {

void addField(QVBoxLayout& column, const QString& title, QWidget* field, const QString& help = {}) {
    column.addSpacing(space::small);
    column.addWidget(makeLabel(title, TextStyle::Strong));
    column.addWidget(field);
    if (!help.isEmpty()) {
        column.addWidget(makeParagraph(help, TextStyle::Caption, Tone::Muted));
    }
}

QWidget* makeCard(QVBoxLayout* content) {
    content->addStretch(1);
    QVBoxLayout* frame = makeColumn(0, 2);
    frame->addWidget(makeScrollArea(content));
    return makeCardAround(frame);
}

} // namespace

TuningForm::TuningForm(const ThemeManager& themes)
    : draft_(starterExperiment(), {}), profile_(makeComboBox("Framework", "profile")),
      pasted_(new CodeBox(themes, CodeBox::Syntax::Sql, "Your PRAGMA lines", "pasted")),
      pastedNote_(makeParagraph({}, TextStyle::Caption, Tone::Muted)), goal_(makeComboBox("Goal", "goal")),
      requirements_(makeField("Requirements", "requirements")),
      mayLose_(makeComboBox("What a power cut may take", "mayLose")),
      budget_(makeField("Time budget", "budget", "2 min")),
      needs_(makeParagraph({}, TextStyle::Small, Tone::Secondary)) {
    needs_->setObjectName("needs");
    QHBoxLayout* cards = makeRow(space::medium);
    cards->addWidget(makeSettingsCard(), 1);
    cards->addWidget(makeAimCard(), 1);
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addWidget(makeLabel("What do you run today, and what should improve?", TextStyle::Headline));
    column->addWidget(needs_);
    column->addSpacing(space::tiny);
    column->addLayout(cards, 1);
    connect(profile_, &QComboBox::activated, this, &TuningForm::adoptSettings);
    connect(pasted_, &CodeBox::edited, this, &TuningForm::adoptSettings);
    connect(budget_, &QLineEdit::textChanged, this, &TuningForm::showNeeds);
    connect(requirements_, &QLineEdit::editingFinished, this, &TuningForm::showNeeds);
}

// The form's rows use the draft, so they are destroyed first.
TuningForm::~TuningForm() {
    requirements_->disconnect(this);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* TuningForm::makeSettingsCard() {
    profile_->addItem("None: as the workload has it");
    for (const Profile& profile : allProfiles()) {
        profile_->addItem(qt(profile.title));
    }
    pasted_->setFixedHeight(84);
    pasted_->setPlaceholderText("PRAGMA journal_mode = WAL;");
    pastedNote_->setObjectName("pastedNote");
    QVBoxLayout* column = makeColumn(space::tiny, space::medium);
    column->addWidget(makeLabel("Today's settings", TextStyle::Title));
    addField(*column, "Your framework's defaults", profile_);
    addField(*column, "And the pragmas that you run", pasted_);
    column->addWidget(pastedNote_);
    column->addWidget(
        new SettingRow(draft_, Key::of(Section::Group, "begin", groupDefaults), SettingRow::Place::Editor));
    for (const char* pragma :
         {"journal_mode", "synchronous", "busy_timeout", "cache_size", "mmap_size", "wal_autocheckpoint"}) {
        column->addWidget(new SettingRow(draft_, Key::of(Section::Pragmas, pragma), SettingRow::Place::Editor));
    }

    return makeCard(column);
}

QWidget* TuningForm::makeAimCard() {
    mayLose_->addItem("No more than today");
    for (const LossName& loss : lossNames) {
        mayLose_->addItem(loss.title);
    }
    requirements_->setPlaceholderText("readers.p99_ms < 5; writer.p99_ms < 50");
    QVBoxLayout* column = makeColumn(space::tiny, space::medium);
    column->addWidget(makeLabel("The aim", TextStyle::Title));
    addField(*column, "Goal", goal_, "No other group may be starved for it.");
    addField(*column, "Requirements", requirements_,
             "With semicolons between them. No operation may fail, unless one of them says otherwise.");
    addField(*column, "What a power cut may take", mayLose_,
             "Allowing recent commits lets WAL commit without waiting for the disk.");
    addField(*column, "Time budget", budget_, "The search never takes longer. A longer one shows smaller differences.");
    return makeCard(column);
}

void TuningForm::setWorkload(const Experiment& experiment, std::int64_t datasetBytes) {
    datasetBytes_ = datasetBytes;
    draft_.restore({experiment, draft_.state().invocation});
    // A goal that the user chose stays chosen. The first goal is only the workload's default.
    const std::optional<Metric> chosen =
        goal_->currentIndex() > 0 ? std::optional(goals_.at(goal_->currentIndex())) : std::nullopt;
    goals_ = {experiment.headlineMetric()};
    for (const std::string& group : experiment.groups) {
        for (const char* field : {"ops_per_s", "p50_ms", "p99_ms"}) {
            if (const Metric metric{group, &fieldNamed(field)}; metric != goals_.front()) {
                goals_.push_back(metric);
            }
        }
    }
    goal_->clear();
    for (const Metric& goal : goals_) {
        goal_->addItem((moreIsBetter(goal) ? "Raise " : "Lower ") + qt(nameOfGoal(experiment, goal)));
        if (goal == chosen) {
            goal_->setCurrentIndex(goal_->count() - 1);
        }
    }
    showNeeds();
}

void TuningForm::adoptSettings() {
    try {
        const PastedPragmas pasted = readPastedPragmas(pasted_->toPlainText().toStdString());
        std::optional<Profile> profile;
        if (profile_->currentIndex() > 0) {
            profile = allProfiles()[profile_->currentIndex() - 1];
        }
        for (const auto& [key, value] : pasted.settings) {
            (profile ? *profile : profile.emplace()).settings.set(key, value);
        }
        draft_.pickProfile(std::move(profile));
        pastedProblem_.clear();
        pastedNote_->setText(pasted.ignored.empty() ? ""
                                                    : qt("These play no part: " + listOf(pasted.ignored, "and") + "."));
    } catch (const InputError& error) {
        pastedProblem_ = error.what();
        pastedNote_->setText(qt(capitalised(pastedProblem_)));
    }
    setTone(pastedNote_, pastedProblem_.empty() ? Tone::Muted : Tone::Danger);
    showNeeds();
}

TuningRequest TuningForm::request() const {
    if (!pastedProblem_.empty()) {
        throw InputError("your pragmas, " + pastedProblem_);
    }
    TuningRequest request{currentSettingsOf(experiment()), goals_.at(goal_->currentIndex())};
    request.mayPoll = false; // The stack is chosen only afterwards, and most stacks cannot poll.
    for (const QString& text : requirements_->text().split(';')) {
        if (!text.trimmed().isEmpty()) {
            request.requirements.emplace_back(text.trimmed().toStdString(), experiment());
        }
    }
    if (mayLose_->currentIndex() > 0) {
        request.mayLose = lossNames.at(mayLose_->currentIndex() - 1).durability;
    }
    request.budget = withErrorSubject("the time budget", [&] { return budgetIn(budget_->text().toStdString()); });
    requireTunable(request);
    return request;
}

void TuningForm::showNeeds() {
    try {
        needs_->setText(qt(capitalised(describeNeeds(request(), datasetBytes_)) + "."));
        setTone(needs_, Tone::Secondary);
    } catch (const InputError& error) {
        needs_->setText(qt(capitalised(error.what())));
        setTone(needs_, Tone::Danger);
    }
}

} // namespace pragmascope
