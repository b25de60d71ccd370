#include "ui/editor/text_pages.h"

#include "core/experiment_files/experiment_writer.h"
#include "core/support/errors.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QFile>
#include <QLineEdit>
#include <QScrollBar>

namespace pragmascope {

DescriptionPage::DescriptionPage(ExperimentDraft& draft, const ThemeManager& themes)
    : EditorPage(draft), title_(makeField("Title", "title", qt(draft.experiment().title))),
      question_(makeField("Question", "question", qt(draft.experiment().question))),
      about_(new CodeBox(themes, CodeBox::Syntax::None, "Explanation", "explanation")) {
    question_->setPlaceholderText("What should it find out?");
    about_->setFont(fontOf(TextStyle::Body));
    about_->setPlainText(qt(draft.experiment().about));
    addHeading("Title");
    column().addWidget(title_);
    addMessage();
    addHeading("Question");
    column().addWidget(question_);
    addHeading("Explanation", "Markdown. It is shown under About.");
    column().addWidget(about_, 1);
    connect(title_, &QLineEdit::textEdited, this, [this] { noteTyping(); });
    connect(question_, &QLineEdit::textEdited, this, [this] { noteTyping(); });
    connect(about_, &CodeBox::edited, this, [this] { noteTyping(); });
}

void DescriptionPage::apply() {
    if (title_->text().trimmed().isEmpty()) {
        throw InputError("the experiment needs a title");
    }
    draft().edit([this](Experiment& experiment) {
        experiment.title = title_->text().trimmed().toStdString();
        experiment.question = question_->text().trimmed().toStdString();
        experiment.about = about_->toPlainText().toStdString();
    });
}

SourcePage::SourcePage(ExperimentDraft& draft, const ThemeManager& themes)
    : EditorPage(draft), command_(new CodeBox(themes, CodeBox::Syntax::None, "Command", "command")),
      toml_(new CodeBox(themes, CodeBox::Syntax::Toml, "TOML", "toml")),
      commandNote_(
          makeParagraph("The command reads a file, so save the experiment first.", TextStyle::Small, Tone::Secondary)),
      save_(makeButton("Save…", ButtonKind::Link, "saveToml")) {
    commandNote_->setObjectName("commandNote");
    command_->setFixedHeight(64);
    addCopiable("Command", command_);
    column().addWidget(command_);
    column().addWidget(commandNote_);
    column().addSpacing(space::small);
    addCopiable("Experiment file", toml_)->insertWidget(1, save_);
    column().addWidget(toml_, 1);
    connect(save_, &QPushButton::clicked, this, &SourcePage::saveRequested);
    connect(&draft, &ExperimentDraft::changed, this, &SourcePage::showDraft);
}

QHBoxLayout* SourcePage::addCopiable(const QString& title, CodeBox* box) {
    box->setReadOnly(true);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    QPushButton* copy =
        makeCopyButton("Copy", ButtonKind::Link, "copy:" + box->objectName(), [box] { return box->toPlainText(); });
    copy->setAccessibleName("Copy the " + title.toLower());

    QHBoxLayout* row = makeRow(space::medium);
    row->addWidget(makeLabel(title, TextStyle::Strong), 1);
    row->addWidget(copy);
    column().addLayout(row);
    return row;
}

void SourcePage::setPlace(const QString& workFolder, const std::string& host) {
    workFolder_ = workFolder;
    host_ = host;
    showDraft();
}

void SourcePage::showEvent(QShowEvent* /*event*/) {
    showDraft();
}

void SourcePage::showDraft() {
    if (!isVisible()) {
        return;
    }
    const Experiment& experiment = draft().experiment();
    Invocation invocation = draft().state().invocation;
    invocation.workFolder = QFile::encodeName(workFolder_).toStdString();
    invocation.host = host_;
    auto arguments = invocation.source.empty() ? std::nullopt : argumentsOf(invocation, draft().state().original);
    commandNote_->setVisible(!arguments);
    if (!arguments) {
        const std::string file = fileStemOf(qt(experiment.title)).toStdString() + ".toml";
        arguments = argumentsOf({.source = file, .workFolder = invocation.workFolder, .host = host_}, experiment);
    }
    command_->setPlainText(qt(shellCommandOf(*arguments)));
    const int scrolled = toml_->verticalScrollBar()->value();
    toml_->setPlainText(qt(writeExperiment(experiment)));
    toml_->verticalScrollBar()->setValue(scrolled);
}

} // namespace pragmascope
