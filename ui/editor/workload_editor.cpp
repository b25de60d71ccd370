#include "ui/editor/workload_editor.h"

#include "core/driver/sql_vetting.h"
#include "core/editing/editing.h"
#include "core/sql/own_sql.h"
#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"
#include "ui/editor/dataset_page.h"
#include "ui/editor/group_page.h"
#include "ui/editor/sql_pages.h"
#include "ui/editor/text_pages.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QStackedLayout>

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

constexpr EnumNames<Part::Kind> headings{{Part::Kind::Description, "Description"},
                                         {Part::Kind::Dataset, "Dataset"},
                                         {Part::Kind::Group, "Group"},
                                         {Part::Kind::Operation, "Operation"},
                                         {Part::Kind::Check, "Check"},
                                         {Part::Kind::Source, "TOML and command"}};

// A new check makes the likeliest guess: it counts the rows of the table that the first INSERT in use fills.
CheckSpec newCheck(const Experiment& experiment, const std::string& name) {
    const std::vector<OperationSpec> operations = availableOperations(experiment);
    for (const OperationSpec& operation : operations) {
        const std::string sql = joinedSql(operation);
        const std::vector<Token> tokens = tokensOf(sql);
        const auto into = std::ranges::find(tokens, "into", &Token::text);
        if (tokens.end() - into > 1 && !groupsDoing(experiment, operation.name).empty()) {
            return {name, {"SELECT count(*) FROM " + std::string(into[1].spelling)}, operation.name};
        }
    }
    return {name, {"SELECT 0"}, operations.front().name};
}

constexpr auto unsettledStatus = "A page that is marked holds text that is not part of the experiment yet.";

} // namespace

NamedPage* WorkloadEditor::Open::named() const {
    return dynamic_cast<NamedPage*>(page);
}

Part WorkloadEditor::Open::part() const {
    return {kind, named() ? named()->name() : ""};
}

WorkloadEditor::WorkloadEditor(ExperimentDraft& draft, RunnerOptions options, const ThemeManager& themes)
    : draft_(draft), options_(std::move(options)), themes_(themes), status_(makeParagraph(" ", TextStyle::Small)),
      banner_(new Banner), outline_(new Outline(draft)), heading_(makeLabel({}, TextStyle::Title)),
      name_(makeField("Name", "name")), nameError_(makeParagraph({}, TextStyle::Small, Tone::Danger)),
      remove_(makeButton("Remove", ButtonKind::Plain, "remove")), stack_(new QStackedLayout) {
    setObjectName("editor");
    QHBoxLayout* body = makeRow(space::medium);
    body->addWidget(outline_);
    body->addWidget(makePageCard(), 1);
    QVBoxLayout* column = makeColumn(space::medium, space::large, this);
    column->addLayout(makeHeader());
    column->addWidget(banner_);
    column->addLayout(body, 1);

    vetTimer_.setSingleShot(true);
    vetTimer_.setInterval(50ms);
    connect(&vetTimer_, &QTimer::timeout, this, [this] {
        if (current_.page->vetsOnRequest()) {
            showStatus("The SQL is checked when you build the dataset, or turn to another page.");
        } else {
            vetPage();
        }
    });
    connect(outline_, &Outline::chosen, this, &WorkloadEditor::choose);
    connect(outline_, &Outline::addRequested, this, [this](Part::Kind kind) { add(kind); });
    connect(name_, &QLineEdit::editingFinished, this, &WorkloadEditor::rename);
    connect(remove_, &QPushButton::clicked, this, &WorkloadEditor::remove);
    connect(&draft_, &ExperimentDraft::outlineChanged, this, &WorkloadEditor::followOutline);
    connect(&draft_, &ExperimentDraft::changed, this, [this] {
        banner_->hide(); // The banner's Undo would take this change back too.
        showMarks();
        vetSoon();
    });
    turnTo({Part::Kind::Group, draft.experiment().groups.front()});
}

// A field that is destroyed with the focus says that its editing has finished.
WorkloadEditor::~WorkloadEditor() {
    name_->disconnect(this);
}

QLayout* WorkloadEditor::makeHeader() {
    status_->setObjectName("vetting");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* done = makeButton("Done", ButtonKind::Plain, "done");
    connect(done, &QPushButton::clicked, this, [this] {
        if (settle()) {
            emit closed();
        }
    });
    return makeHeadingRow(makeLabel("Workload", TextStyle::Headline), status_, {done}, 2, space::large);
}

QWidget* WorkloadEditor::makePageCard() {
    name_->setFont(fontOf(TextStyle::Strong));
    name_->setFixedWidth(240);
    nameError_->setObjectName("nameError");
    heading_->setMinimumHeight(32);
    QHBoxLayout* row = makeRow(space::medium);
    row->addWidget(heading_);
    row->addWidget(name_);
    row->addStretch();
    row->addWidget(remove_);
    QVBoxLayout* top = makeColumn(space::tiny);
    top->setContentsMargins(space::large, space::small, space::large, 0);
    top->addLayout(row);
    top->addWidget(nameError_);

    QVBoxLayout* column = makeColumn(space::small, 2);
    QWidget* card = makeCardAround(column);
    card->setObjectName("page");
    column->addLayout(top);
    column->addLayout(stack_, 1);
    return card;
}

EditorPage* WorkloadEditor::makePage(const Part& part) {
    switch (part.kind) {
    case Part::Kind::Description:
        return new DescriptionPage(draft_, themes_);
    case Part::Kind::Dataset:
        return new DatasetPage(draft_, themes_);
    case Part::Kind::Group:
        return new GroupPage(draft_, part.name);
    case Part::Kind::Operation: {
        auto* page = new OperationPage(draft_, part.name, themes_);
        connect(page, &OperationPage::groupWanted, this, [this, page] { add(Part::Kind::Group, page->name()); });
        return page;
    }
    case Part::Kind::Check:
        return new CheckPage(draft_, part.name, themes_);
    case Part::Kind::Source:
        break;
    }
    auto* page = new SourcePage(draft_, themes_);
    page->setPlace(options_.workFolder, options_.host);
    connect(page, &SourcePage::saveRequested, this, &WorkloadEditor::saveRequested);
    return page;
}

bool WorkloadEditor::settle() {
    if (!rename()) {
        return false;
    }
    for (const Open& open : std::vector(pages_)) {
        if (!open.page->settle()) {
            turnTo(open.part());
            banner_->showError("What is typed on this page is not part of the experiment yet. Mend it first.");
            return false;
        }
    }
    return true;
}

bool WorkloadEditor::unsettled() const {
    return std::ranges::any_of(pages_, &EditorPage::unsettled, &Open::page);
}

void WorkloadEditor::setRunnerOptions(const RunnerOptions& options) {
    options_ = options;
    if (auto* page = findChild<SourcePage*>()) {
        page->setPlace(options_.workFolder, options_.host);
    }
}

void WorkloadEditor::choose(const Part& part) {
    if (rename()) {
        current_.page->settle();
        turnTo(outline_->has(part) ? part : current_.part());
    }
    showMarks();
}

void WorkloadEditor::turnTo(const Part& part) {
    const auto found = std::ranges::find(pages_, part, &Open::part);
    if (found == pages_.end()) {
        const Open made{part.kind, makePage(part)};
        stack_->addWidget(made.page);
        connect(made.page, &EditorPage::problemChanged, this, &WorkloadEditor::showMarks);
        connect(made.page, &EditorPage::refused, this, [this] { showStatus(unsettledStatus, true); });
        connect(made.page, &EditorPage::settled, this, &WorkloadEditor::vetSoon);
        connect(made.page, &EditorPage::vettingRequested, this, &WorkloadEditor::vetPage);
        current_ = pages_.emplace_back(made);
    } else {
        current_ = *found;
    }
    if (QWidget* left = stack_->currentWidget(); left != current_.page && left->isAncestorOf(focusWidget())) {
        setFocus(); // Otherwise the focus, and its ring, would land on a button of the next page.
    }
    stack_->setCurrentWidget(current_.page);
    const bool isDefaults = part.name == groupDefaults;
    heading_->setText(isDefaults ? "Group defaults" : headings[part.kind]);
    name_->setText(qt(part.name));
    name_->setVisible(current_.named() && !isDefaults);
    nameError_->hide();
    showMarks();
    vetSoon();
    orderTabsAsLaidOut(this);
}

void WorkloadEditor::closePages(const std::function<bool(const Open&)>& unwanted) {
    const Part shown = current_.part();
    const bool losesCurrent = unwanted(current_);
    std::erase_if(pages_, [&](const Open& open) {
        if (!unwanted(open)) {
            return false;
        }
        // The page is deleted later, since the click that led here may have come from one of its widgets.
        stack_->removeWidget(open.page);
        open.page->hide();
        open.page->disconnect(this);
        draft_.disconnect(open.page);
        open.page->deleteLater();
        return true;
    });
    if (losesCurrent) {
        turnTo(outline_->has(shown) ? shown : Part{Part::Kind::Group, draft_.experiment().groups.front()});
    }
}

void WorkloadEditor::followOutline() {
    outline_->relist();
    // A group's page names the group and the operations throughout, and the page of one of the dataset's operations
    // may be about another dataset by now.
    closePages([this](const Open& open) {
        const bool builtIn = open.kind == Part::Kind::Operation && open.named()->removal().isEmpty();
        return !outline_->has(open.part()) || open.kind == Part::Kind::Group || (builtIn && !open.page->unsettled());
    });
}

void WorkloadEditor::showMarks() {
    std::vector<Part> troubled;
    for (const Open& open : pages_) {
        if (open.page->hasProblem()) {
            troubled.push_back(open.part());
        }
    }
    outline_->mark(current_.part(), troubled);
    const QString removal = name_->isHidden() ? QString() : current_.named()->removal();
    remove_->setText(removal);
    remove_->setVisible(!removal.isEmpty());
}

void WorkloadEditor::add(Part::Kind kind, const std::string& operation) {
    if (!rename()) {
        return;
    }
    current_.page->settle();
    Part added{kind};
    try {
        draft_.edit([&](Experiment& experiment) {
            if (kind == Part::Kind::Group) {
                added.name = unusedName("group", experiment.groups);
                addGroup(experiment, added.name, operation.empty() ? draft_.operations().front() : operation);
            } else if (kind == Part::Kind::Operation) {
                added.name = unusedName("operation", draft_.operations());
                setOperation(experiment, makeOperation(added.name, {{"SELECT 1"}}, {}));
            } else {
                added.name = unusedName("check", checkNamesOf(experiment));
                setCheck(experiment, newCheck(experiment, added.name));
            }
        });
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())));
        return;
    }
    turnTo(added);
    name_->setFocus();
    name_->selectAll();
}

bool WorkloadEditor::rename() {
    const std::string typed = name_->text().trimmed().toStdString();
    nameError_->hide();
    if (name_->isHidden() || typed == current_.named()->name()) {
        return true;
    }
    try {
        current_.page->settle();
        current_.named()->rename(typed);
        return true;
    } catch (const InputError& error) {
        nameError_->setText(qt(capitalised(error.what())) + ". Escape takes the old name back.");
        nameError_->show();
        return false;
    }
}

void WorkloadEditor::remove() {
    current_.page->settle();
    const Open removed = current_;
    const Part part = removed.part();
    const QString notice =
        (remove_->text() == "Remove" ? "Removed " : "Went back to the dataset's ") + qt(part.name) + ".";
    const ExperimentDraft::State before = draft_.state();
    try {
        removed.named()->remove();
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())) + ".");
        return;
    }
    closePages([&](const Open& open) { return open.page == removed.page; });
    banner_->showNotice(notice);
    banner_->offer("Undo", [this, before, part] {
        draft_.restore(before);
        closePages([&](const Open& open) { return open.part() == part; });
        turnTo(part);
    });
}

void WorkloadEditor::stopVetting() {
    vetTimer_.stop();
    if (vetting_) {
        std::exchange(vetting_, nullptr)->abandon();
    }
}

void WorkloadEditor::vetSoon() {
    stopVetting();
    if (isVisible()) {
        vetTimer_.start();
    }
}

void WorkloadEditor::vetPage() {
    EditorPage* page = current_.page;
    const std::optional<Experiment> excerpt = page->unsettled() ? std::nullopt : page->excerpt();
    if (!excerpt) {
        vetEverything();
        return;
    }
    vet(*excerpt, [this, page](const std::optional<ErrorMessage>& refusal) {
        if (page->unsettled()) {
            return; // Typing has gone on, and will be vetted in its turn.
        }
        page->showVerdict(refusal);
        if (!refusal) {
            vetEverything();
        } else {
            showStatus("SQLite refuses what is on this page.", true);
        }
    });
}

void WorkloadEditor::vetEverything() {
    vet(draft_.experiment(), [this](const std::optional<ErrorMessage>& refusal) {
        if (refusal) {
            showStatus(qt(capitalised(refusal->text())), true);
        } else if (unsettled()) {
            showStatus(unsettledStatus, true);
        } else {
            showStatus("✓ SQLite accepts every statement that will run.");
            // What SQLite refused on another page may have been corrected from this page.
            for (const Open& open : pages_) {
                const bool runs =
                    open.kind != Part::Kind::Operation || !groupsDoing(draft_.experiment(), open.part().name).empty();
                if (runs && open.page->hasProblem() && open.page->excerpt()) {
                    open.page->showVerdict({});
                }
            }
        }
    });
}

void WorkloadEditor::vet(const Experiment& experiment,
                         const std::function<void(const std::optional<ErrorMessage>&)>& onEnded) {
    stopVetting();
    vetting_ = new SqlVetting(experiment, options_.onThisMachine(), this);
    connect(vetting_, &SqlVetting::ended, this, [this, onEnded](const RunnerProcess::Outcome& outcome) {
        const auto* failure = std::get_if<Failed>(&outcome);
        std::exchange(vetting_, nullptr)->deleteLater();
        onEnded(failure ? std::optional(failure->message) : std::nullopt);
    });
    // Most answers come before this status could be read.
    QTimer::singleShot(300ms, vetting_, [this, asked = vetting_] {
        if (asked == vetting_) {
            showStatus("Waiting for SQLite, which may be building the dataset…");
        }
    });
}

void WorkloadEditor::showStatus(const QString& text, bool isProblem) {
    constexpr int longest = 400;
    status_->setText(text.left(longest));
    setTone(status_, isProblem ? Tone::Danger : Tone::Muted);
}

void WorkloadEditor::showEvent(QShowEvent* /*event*/) {
    showStatus(" ");
    vetTimer_.start();
}

void WorkloadEditor::hideEvent(QHideEvent* /*event*/) {
    stopVetting();
}

void WorkloadEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && !name_->isHidden()) {
        name_->setText(qt(current_.named()->name()));
        nameError_->hide();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace pragmascope
