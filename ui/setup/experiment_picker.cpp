#include "ui/setup/experiment_picker.h"

#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

namespace pragmascope {
namespace {

// Keeps the text to a few lines, however much a file holds.
QString shortened(const std::string& text, int most) {
    const QString line = qt(text).simplified();
    return line.size() > most ? line.left(most - 1) + "…" : line;
}

} // namespace

ExperimentPicker::ExperimentPicker()
    : caption_(makeLabel({}, TextStyle::Caption, Tone::Muted)), title_(makeParagraph({}, TextStyle::Title)),
      question_(makeParagraph({}, TextStyle::Small, Tone::Secondary)) {
    const auto wire = [this](QPushButton* button, PageCommand command, const QString& help,
                             void (ExperimentPicker::*signal)()) {
        offerCommand(command, button, help);
        connect(button, &QPushButton::clicked, this, signal);
        return button;
    };
    auto* chevron = new QLabel;
    chevron->setPixmap(tintedIcon("chevron-right", Theme::dark().mutedText.darker(120)).pixmap(14));
    QHBoxLayout* face = makeRow(space::small);
    face->setContentsMargins(space::medium, space::small, 10, space::small);
    face->addWidget(title_, 1);
    face->addWidget(chevron);
    title_->setObjectName("title");

    gallery_ = wire(makeCardButton(face, "experiment"), PageCommand::Gallery, "Choose another experiment",
                    &ExperimentPicker::galleryRequested);
    about_ = wire(makeButton("About", ButtonKind::Link, "about"), PageCommand::Explain, "What it shows, and why",
                  &ExperimentPicker::aboutRequested);
    QPushButton* edit = wire(makeButton("Edit workload", ButtonKind::Link, "edit"), PageCommand::EditWorkload,
                             "Its groups, SQL and dataset, and its TOML and command", &ExperimentPicker::editRequested);
    QPushButton* create = wire(makeButton("New", ButtonKind::Link, "new"), PageCommand::New,
                               "Start an experiment of your own", &ExperimentPicker::newRequested);
    QPushButton* open = makeButton("Open…", ButtonKind::Link, "open");
    open->setToolTip("Open an experiment file");
    connect(open, &QPushButton::clicked, this, &ExperimentPicker::openRequested);
    QPushButton* save = wire(makeButton("Save…", ButtonKind::Link, "save"), PageCommand::Save,
                             "Save the experiment as it is set now", &ExperimentPicker::saveRequested);
    lockable_ = {gallery_, edit, create, open};

    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(caption_, 1);
    for (QPushButton* link : {create, open, save}) {
        top->addWidget(link);
    }
    QHBoxLayout* bottom = makeRow(space::medium);
    bottom->addWidget(about_);
    bottom->addWidget(edit);
    bottom->addStretch();
    QVBoxLayout* column = makeColumn(6, 0, this);
    column->addLayout(top);
    column->addWidget(gallery_);
    column->addWidget(question_);
    column->addLayout(bottom);
}

void ExperimentPicker::showExperiment(const Experiment& experiment, bool unsaved) {
    caption_->setText(unsaved ? "Edited, not saved" : "Experiment");
    title_->setText(shortened(experiment.title, 90));
    gallery_->setAccessibleName("Experiment: " + title_->text());
    question_->setText(shortened(experiment.question, 200));
    question_->setVisible(!experiment.question.empty());
    about_->setVisible(!experiment.about.empty());
}

void ExperimentPicker::setLocked(bool locked) {
    for (QPushButton* button : lockable_) {
        button->setEnabled(!locked);
    }
}

} // namespace pragmascope
