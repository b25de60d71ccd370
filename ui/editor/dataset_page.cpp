#include "ui/editor/dataset_page.h"

#include "core/editing/editing.h"
#include "core/editing/excerpts.h"
#include "core/experiment/cell.h"
#include "core/settings/value_parsing.h"
#include "core/sql/built_in_operations.h"
#include "core/support/errors.h"
#include "ui/setup/setting_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QButtonGroup>
#include <QFile>
#include <QLineEdit>

#include <algorithm>

namespace pragmascope {
namespace {

Key datasetKey(std::string_view name) {
    return Key::of(Section::Dataset, name);
}

DatasetSpec firstDatasetOf(const Experiment& experiment) {
    return datasetOf(experiment, cellsOf(experiment).front().settings);
}

} // namespace

DatasetPage::DatasetPage(ExperimentDraft& draft, const ThemeManager& themes)
    : EditorPage(draft), sources_(new QButtonGroup(this)), names_(new QWidget),
      sql_(new CodeBox(themes, CodeBox::Syntax::Sql, "The SQL that makes the dataset", "sql")),
      path_(makeField("The script's path", "script")), build_(makeButton("Build it now", ButtonKind::Plain, "build")) {
    inUse_ = addHeading("Source", " ");
    QHBoxLayout* tabs = makeRow(6);
    for (const auto& [source, text, name] :
         {std::tuple(Source::BuiltIn, "Built in", "source:name"), std::tuple(Source::Sql, "SQL text", "source:sql"),
          std::tuple(Source::Script, "File", "source:script")}) {
        QPushButton* tab = makeButton(text, ButtonKind::Chip, name);
        sources_->addButton(tab, static_cast<int>(source));
        tabs->addWidget(tab);
    }
    tabs->addStretch();
    tabs->addWidget(build_);
    build_->setToolTip("Run the SQL, and check every operation against what it makes");
    column().addLayout(tabs);
    column().addSpacing(space::tiny);
    builtIn_ = makeBuiltIn();
    script_ = makeScript();
    sql_->setPlaceholderText("CREATE TABLE …;\nINSERT INTO …;");
    column().addWidget(builtIn_);
    column().addWidget(sql_, 100);
    column().addWidget(script_);
    addMessage(sql_);
    column().addStretch(1);

    const DatasetSpec dataset = firstDatasetOf(draft.experiment());
    sql_->setPlainText(qt(dataset.sql.text));
    path_->setText(QFile::decodeName((dataset.script + dataset.file).c_str()));
    sources_->button(static_cast<int>(sourceInUse()))->setChecked(true);
    showSource();
    showDraft();

    connect(sql_, &CodeBox::edited, this, [this] { noteTyping(); });
    connect(path_, &QLineEdit::textChanged, this, [this] { noteTyping(); });
    connect(sources_, &QButtonGroup::idClicked, this, [this] {
        showSource();
        noteTyping();
        settle();
    });
    connect(build_, &QPushButton::clicked, this, [this] {
        if (settle()) {
            emit vettingRequested();
        }
    });
    connect(&draft, &ExperimentDraft::changed, this, &DatasetPage::showDraft);
}

QWidget* DatasetPage::makeBuiltIn() {
    QHBoxLayout* chips = makeRow(6, 0, names_);
    for (const std::string_view name : datasetNames()) {
        QPushButton* chip =
            makeButton(qt(describeDataset({std::string(name)})), ButtonKind::Chip, "dataset:" + qt(name));
        connect(chip, &QPushButton::clicked, this, [this, value = Value(std::string(name))] {
            if (draft().valuesOf(datasetKey("name")) != Values{value}) {
                attempt([&] {
                    draft().edit([&](Experiment& edited) { setDataset(edited, {datasetKey("name"), value}); });
                });
            }
            showDraft();
        });
        chips->addWidget(chip);
    }
    chips->addStretch();
    auto* panel = new QWidget;
    QVBoxLayout* rows = makeColumn(space::medium, 0, panel);
    rows->addWidget(makeParagraph("Each brings its own operations. The sizes are those at scale 1.", TextStyle::Small,
                                  Tone::Muted));
    rows->addWidget(names_);
    for (const char* name : {"scale", "seed"}) {
        rows->addWidget(new SettingRow(draft(), datasetKey(name), SettingRow::Place::Editor));
    }
    return panel;
}

QWidget* DatasetPage::makeScript() {
    path_->setPlaceholderText("A SQLite database, or a .sql file that creates and fills the tables");
    QPushButton* browse = makeButton("Choose…", ButtonKind::Plain, "chooseScript");
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFile(this, FileChoice::Open, "The dataset's file", path_->text(), "All files (*)",
                   [this](const QString& path) {
                       path_->setText(path);
                       build_->click();
                   });
    });
    auto* panel = new QWidget;
    QHBoxLayout* row = makeRow(space::small, 0, panel);
    row->addWidget(path_, 1);
    row->addWidget(browse);
    return panel;
}

DatasetPage::Source DatasetPage::source() const {
    return static_cast<Source>(sources_->checkedId());
}

DatasetPage::Source DatasetPage::sourceInUse() const {
    const DatasetSpec dataset = firstDatasetOf(draft().experiment());
    if (dataset.builtIn()) {
        return Source::BuiltIn;
    }
    return dataset.script.empty() && dataset.file.empty() ? Source::Sql : Source::Script;
}

void DatasetPage::showSource() {
    builtIn_->setVisible(source() == Source::BuiltIn);
    sql_->setVisible(source() == Source::Sql);
    script_->setVisible(source() == Source::Script);
    build_->setVisible(source() != Source::BuiltIn);
}

void DatasetPage::showDraft() {
    const Values names = draft().valuesOf(datasetKey("name"));
    for (QPushButton* chip : names_->findChildren<QPushButton*>()) {
        chip->setChecked(std::ranges::count(names, Value(chip->objectName().section(':', 1).toStdString())) > 0);
    }
    inUse_->setText(qt(describeDataset(firstDatasetOf(draft().experiment()))) +
                    ". It is built once, and each trial gets a fresh copy.");
}

std::optional<Experiment> DatasetPage::excerpt() const {
    return sourceInUse() == Source::BuiltIn ? std::nullopt : std::optional(excerptOfDataset(draft().experiment()));
}

void DatasetPage::apply() {
    if (source() == Source::BuiltIn) {
        return;
    }
    const bool isSql = source() == Source::Sql;
    const std::string text = isSql ? sql_->toPlainText().toStdString() : QFile::encodeName(path_->text()).toStdString();
    if (qt(text).trimmed().isEmpty()) {
        if (source() == sourceInUse()) {
            throw InputError(isSql ? "type the SQL that creates and fills the tables"
                                   : "choose a database or a file of SQL");
        }
        return; // The user has only looked at this source so far.
    }
    const Key key = isSql ? datasetKey("sql") : datasetKeyFor(text);
    const Value value = parseValue(key, text);
    if (draft().valuesOf(key) != Values{value}) {
        draft().edit([&](Experiment& experiment) { setDataset(experiment, {key, value}); });
    }
}

} // namespace pragmascope
