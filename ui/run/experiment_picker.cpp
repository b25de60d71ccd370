#include "ui/run/experiment_picker.h"

#include "core/experiment/presets.h"
#include "ui/widgets/controls.h"

#include <QTextDocument>

#include <algorithm>

namespace pragmascope {
namespace {

// The file may be a stranger's, so its HTML stays text and its pictures are not loaded.
QString htmlOfMarkdown(QString markdown) {
    QTextDocument document;
    document.setDefaultFont(fontOf(TextStyle::Small));
    document.setMarkdown(markdown.replace("![", "! ["),
                         {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    return document.toHtml();
}

} // namespace

ExperimentPicker::ExperimentPicker()
    : list_(makeComboBox("Experiment", "experiment")), open_(makeButton("Open…", ButtonKind::Link, "open")),
      question_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      aboutToggle_(makeButton("About", ButtonKind::Link, "about")),
      about_(makeParagraph({}, TextStyle::Small, Tone::Secondary)) {
    QPushButton* save = makeButton("Save…", ButtonKind::Link, "save");
    open_->setShortcut(QKeySequence::Open);
    open_->setToolTip("Open an experiment file (Ctrl+O)");
    save->setShortcut(QKeySequence::Save);
    save->setToolTip("Save the experiment as it is set now (Ctrl+S)");
    list_->setFont(fontOf(TextStyle::Title));
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    about_->setTextFormat(Qt::RichText);
    about_->hide();

    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(makeLabel("Experiment", TextStyle::Caption, Tone::Muted), 1);
    top->addWidget(aboutToggle_);
    top->addWidget(open_);
    top->addWidget(save);
    QVBoxLayout* column = makeColumn(6, 0, this);
    column->addLayout(top);
    column->addWidget(list_);
    column->addWidget(question_);
    column->addWidget(about_);

    for (const Preset& preset : allPresets()) {
        add(preset.read(), qt(preset.name));
    }
    connect(list_, &QComboBox::activated, this, &ExperimentPicker::showCurrent);
    connect(open_, &QPushButton::clicked, this, &ExperimentPicker::openRequested);
    connect(save, &QPushButton::clicked, this, &ExperimentPicker::saveRequested);
    connect(aboutToggle_, &QPushButton::clicked, this, [this] {
        about_->setText(htmlOfMarkdown(qt(current().about)));
        about_->setVisible(about_->isHidden());
    });
}

const Experiment& ExperimentPicker::current() const {
    return experiments_.at(list_->currentIndex());
}

void ExperimentPicker::choose(const Experiment& experiment, const QString& origin) {
    const auto index = std::ranges::find(experiments_, experiment) - experiments_.begin();
    if (index == std::ssize(experiments_)) {
        add(experiment, origin);
    }
    list_->setCurrentIndex(static_cast<int>(index));
    showCurrent();
}

void ExperimentPicker::setLocked(bool locked) {
    list_->setEnabled(!locked);
    open_->setEnabled(!locked);
}

void ExperimentPicker::add(const Experiment& experiment, const QString& origin) {
    const auto namesakes = std::ranges::count(experiments_, experiment.title, &Experiment::title);
    list_->addItem(qt(experiment.title).simplified() + (namesakes > 0 ? " (" + origin + ")" : ""));
    experiments_.push_back(experiment);
}

void ExperimentPicker::showCurrent() {
    question_->setText(qt(current().question));
    question_->setVisible(!current().question.empty());
    aboutToggle_->setVisible(!current().about.empty());
    about_->hide();
    emit chosen(current());
}

} // namespace pragmascope
