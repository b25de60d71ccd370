#include "ui/editor/sql_pages.h"

#include "core/editing/editing.h"
#include "core/editing/excerpts.h"
#include "core/experiment/cell.h"
#include "core/sql/built_in_operations.h"
#include "core/sql/generators.h"
#include "core/sql/own_sql.h"
#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QLineEdit>
#include <QMenu>

#include <algorithm>

namespace pragmascope {
namespace {

// Places are for the editor's own messages. In the draft they would point at a file that does not exist.
Sql typedSql(const CodeBox& box, Place place = {}) {
    return {box.toPlainText().toStdString(), std::move(place)};
}

void explain(QLabel& help, const std::string& parameter, const QString& generator) {
    try {
        const std::string text = generatorText(parseParameter(parameter, generator.toStdString()));
        const auto known = allGenerators();
        const auto found = std::ranges::find(known, text.substr(0, text.find('(')), &GeneratorHelp::name);
        help.setText(found == known.end() ? "Always this value." : qt(found->usage) + ": " + qt(found->help));
        setTone(&help, Tone::Muted);
    } catch (const InputError& error) {
        help.setText(qt(capitalised(error.what())));
        setTone(&help, Tone::Danger);
    }
}

struct FormTexts {
    const char* chip;
    const char* help;
    const char* placeholder;
};

constexpr EnumTable<OperationForm, FormTexts> formTexts{
    {OperationForm::Statements,
     {"SQL", "One statement or several, timed as a unit. The group begins and commits the transaction.",
      "SELECT … FROM … WHERE id = :id"}},
    {OperationForm::Steps,
     {"Request", "Other operations, one name a line. Each has its own transaction, and they are timed as one.",
      "The name of an operation"}},
    {OperationForm::Script,
     {"Script", "A migration: SQL that runs as written, with its own BEGIN and COMMIT.",
      "BEGIN;\nCREATE INDEX …;\nCOMMIT;"}}};

} // namespace

OperationPage::OperationPage(ExperimentDraft& draft, const std::string& name, const ThemeManager& themes)
    : NamedPage(draft, name, {renameOperation, removeOperation}),
      sql_(new CodeBox(themes, CodeBox::Syntax::Sql, "The operation's SQL", "sql")),
      use_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      addGroup_(makeButton("Add a group that runs it", ButtonKind::Link, "groupForIt")),
      parameterList_(makeColumn(space::small)) {
    QHBoxLayout* useRow = makeRow(space::small);
    useRow->addWidget(use_, 1);
    useRow->addWidget(addGroup_, 0, Qt::AlignTop);
    column().addLayout(useRow);
    formHelp_ = addHeading("What it runs", " ");
    QHBoxLayout* forms = makeRow(6);
    for (const OperationForm form : enumValues<OperationForm>()) {
        forms->addWidget(formChips_[form] = makeButton(formTexts[form].chip, ButtonKind::Chip, formTexts[form].chip));
        connect(formChips_[form], &QPushButton::clicked, this, [this, form] {
            form_ = form;
            showForm();
            noteTyping();
        });
    }
    forms->addStretch(1);
    column().addLayout(forms);
    sql_->setMinimumHeight(130);
    sql_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    column().addWidget(sql_, 2);
    addMessage(sql_);
    parameterHelp_ = addHeading("Parameters", " ");
    column().addLayout(parameterList_);
    column().addStretch(1);

    const std::vector<OperationSpec> operations = availableOperations(draft.experiment());
    const OperationSpec& operation = *std::ranges::find(operations, name, &OperationSpec::name);
    sql_->setPlainText(qt(joinedSql(operation)));
    for (const ParameterSpec& parameter : operation.parameters) {
        parameters_[parameter.name] = makeParameter(parameter.name, qt(generatorText(parameter)));
    }
    form_ = operation.form;
    showForm();
    showParameters();
    showUse();
    connect(sql_, &CodeBox::edited, this, [this] { noteTyping(); });
    connect(addGroup_, &QPushButton::clicked, this, &OperationPage::groupWanted);
    connect(&draft, &ExperimentDraft::changed, this, &OperationPage::showUse);
}

std::optional<Experiment> OperationPage::excerpt() const {
    if (availableOperation(draft().experiment(), name()).form != OperationForm::Statements) {
        return std::nullopt;
    }
    Experiment excerpt = excerptOfOperation(draft().experiment(), name());
    excerpt.operations.front().sql.front().text = typedSql(*sql_).text; // Line numbers must match the text on show.
    return excerpt;
}

bool OperationPage::isOwn() const {
    return std::ranges::count(draft().experiment().operations, name(), &OperationSpec::name) > 0;
}

QString OperationPage::removal() const {
    if (!isOwn()) {
        return {};
    }
    const Experiment& experiment = draft().experiment();
    const auto builtIn = builtInOperations(datasetOf(experiment, cellsOf(experiment).front().settings));
    return std::ranges::count(builtIn, name(), &OperationSpec::name) > 0 ? "Revert" : "Remove";
}

void OperationPage::showUse() {
    const std::vector<std::string> groups = groupsDoing(draft().experiment(), name());
    use_->setText(qt(groups.empty() ? "No group runs it." : "Run by " + listOf(groups, "and") + ".") +
                  (isOwn() ? "" : " It comes with the dataset; a change makes it your own."));
    addGroup_->setVisible(groups.empty());
}

OperationPage::Parameter OperationPage::makeParameter(const std::string& name, const QString& generator) {
    const Parameter parameter{new QWidget, makeField("Generator of " + qt(name), "generator", generator),
                              makeParagraph({}, TextStyle::Small, Tone::Muted)};
    parameter.row->setObjectName("parameter:" + qt(name));
    parameter.generator->setFont(fontOf(TextStyle::Code));
    parameter.help->setObjectName("help");
    explain(*parameter.help, name, generator);
    connect(parameter.generator, &QLineEdit::textChanged, this, [this] { noteTyping(); });

    QPushButton* choose = makeButton("Generators…", ButtonKind::Plain, "generators");
    auto* menu = new QMenu(choose);
    menu->setToolTipsVisible(true);
    for (const GeneratorHelp& each : allGenerators()) {
        QAction* action = menu->addAction(qt(each.usage));
        action->setToolTip(plainToolTip(qt(each.help)));
        connect(action, &QAction::triggered, this, [this, field = parameter.generator, example = qt(each.example)] {
            field->selectAll();
            field->insert(example); // Unlike setText, this can be undone.
            field->setFocus();
            settle();
        });
    }
    choose->setMenu(menu);

    QLabel* label = makeLabel(":" + qt(name), TextStyle::Code);
    label->setFixedWidth(110);
    label->setToolTip(plainToolTip(label->text()));
    label->setText(label->fontMetrics().elidedText(label->text(), Qt::ElideRight, label->width()));
    QHBoxLayout* row = makeRow(space::small);
    row->addWidget(label);
    row->addWidget(parameter.generator, 1);
    row->addWidget(choose);
    parameter.help->setContentsMargins(label->width() + space::small, 0, 0, 0);
    QVBoxLayout* lines = makeColumn(2, 0, parameter.row);
    lines->addLayout(row);
    lines->addWidget(parameter.help);
    parameterList_->addWidget(parameter.row);
    return parameter;
}

void OperationPage::showForm() {
    for (const auto& [form, chip] : formChips_) {
        chip->setChecked(form == form_);
    }
    formHelp_->setText(formTexts[form_].help);
    sql_->setPlaceholderText(formTexts[form_].placeholder);
}

void OperationPage::showParameters() {
    const bool mayHaveAny = form_ == OperationForm::Statements;
    std::vector<std::string> names = parameterNamesIn(mayHaveAny ? typedSql(*sql_).text : "");
    names.resize(std::min<std::size_t>(names.size(), limits::operations));
    for (const auto& [name, parameter] : parameters_) {
        parameter.row->setVisible(std::ranges::count(names, name) > 0);
    }
    for (const std::string& name : names) {
        if (!parameters_.contains(name)) {
            parameters_[name] = makeParameter(name, qt(allGenerators().front().example));
        }
        const Parameter& parameter = parameters_[name];
        explain(*parameter.help, name, parameter.generator->text());
        parameterList_->removeWidget(parameter.row);
        parameterList_->addWidget(parameter.row);
    }
    const char* withoutAny = mayHaveAny ? "Write :name in the SQL, and it appears here to be given a generator."
                                        : "A request or a script has none of its own.";
    parameterHelp_->setText(names.empty() ? withoutAny : "Each is drawn once for every operation.");
    orderTabsAsLaidOut(this);
}

void OperationPage::apply() {
    showParameters();
    const OperationSpec operation = typedOperation();
    draft().edit([&](Experiment& experiment) { setOperation(experiment, operation); });
}

OperationSpec OperationPage::typedOperation() {
    if (form_ == OperationForm::Script) {
        OperationSpec script = makeScript(name(), typedSql(*sql_, {.line = 1}));
        script.sql.front().place = {};
        return script;
    }
    if (form_ == OperationForm::Steps) {
        return makeRequest(
            name(), mapped(sql_->toPlainText().replace(',', '\n').trimmed().split('\n', Qt::SkipEmptyParts),
                           [this](const QString& step) {
                               return draft().experiment().operationNamed(step.trimmed().toStdString(), "its steps");
                           }));
    }
    std::vector<ParameterSpec> parameters;
    for (const std::string& each : parameterNamesIn(typedSql(*sql_).text)) {
        if (const auto parameter = parameters_.find(each); parameter != parameters_.end()) {
            try {
                parameters.push_back(parseParameter(each, parameter->second.generator->text().toStdString()));
            } catch (const InputError&) {
                throw InputError("the generator of :" + each + " needs mending, below");
            }
        }
    }
    OperationSpec operation = makeOperation(name(), {typedSql(*sql_, {.line = 1})}, std::move(parameters));
    operation.sql = {typedSql(*sql_)};
    const auto& known = draft().experiment().operations;
    if (const auto before = std::ranges::find(known, name(), &OperationSpec::name); before != known.end()) {
        operation = withDialects(std::move(operation), before->dialectSql);
        if (before->afterStatements.size() == statementsOf(operation).size() && !operation.standsAlone) {
            operation.afterStatements = before->afterStatements;
        }
    }
    return operation;
}

CheckPage::CheckPage(ExperimentDraft& draft, const std::string& name, const ThemeManager& themes)
    : NamedPage(draft, name, {renameCheck, removeCheck}),
      sql_(new CodeBox(themes, CodeBox::Syntax::Sql, "The check's query", "sql")),
      growsBy_(makeComboBox("The operation that it grows by", "growsBy")) {
    addHeading("Query", "It gives one number, and is run before and after each trial.");
    sql_->setFixedHeight(130);
    sql_->setPlaceholderText("SELECT count(*) FROM …");
    sql_->setPlainText(qt(std::ranges::find(draft.experiment().checks, name, &CheckSpec::name)->sql.text));
    column().addWidget(sql_);
    addMessage(sql_);
    addHeading("Grows by", "The trial fails unless the number has grown by exactly the successes of this operation.");
    growsBy_->setFixedWidth(260);
    column().addWidget(growsBy_);
    column().addStretch(1);
    showOperations();
    connect(sql_, &CodeBox::edited, this, [this] { noteTyping(); });
    connect(growsBy_, &QComboBox::activated, this, [this] {
        noteTyping();
        settle();
    });
    connect(&draft, &ExperimentDraft::outlineChanged, this, &CheckPage::showOperations);
}

std::optional<Experiment> CheckPage::excerpt() const {
    return excerptOfCheck(draft().experiment(), name());
}

void CheckPage::showOperations() {
    const auto& checks = draft().experiment().checks;
    const auto check = std::ranges::find(checks, name(), &CheckSpec::name);
    growsBy_->clear();
    growsBy_->addItems(qtList(draft().operations()));
    growsBy_->setCurrentText(check == checks.end() ? QString() : qt(check->growsBy));
}

void CheckPage::apply() {
    if (sql_->toPlainText().trimmed().isEmpty()) {
        throw InputError("a check needs a query, such as SELECT count(*) FROM a table");
    }
    const CheckSpec check{name(), typedSql(*sql_), growsBy_->currentText().toStdString()};
    draft().edit([&](Experiment& experiment) { setCheck(experiment, check); });
}

} // namespace pragmascope
