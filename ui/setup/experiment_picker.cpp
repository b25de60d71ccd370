#include "ui/setup/experiment_picker.h"

#include "core/experiment_files/presets.h"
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
    : caption_(makeLabel("Edited, not saved", TextStyle::Caption, Tone::Muted)),
      title_(makeParagraph({}, TextStyle::Title)), offer_(makeParagraph({}, TextStyle::Small, Tone::Secondary)) {
    const auto wire = [this](QPushButton* button, PageCommand command, const QString& help,
                             void (ExperimentPicker::*signal)()) {
        offerCommand(command, button, help);
        connect(button, &QPushButton::clicked, this, signal);
        return button;
    };
    QHBoxLayout* face = makeRow(0);
    face->setContentsMargins(0, 2, 0, 2);
    face->addWidget(title_, 1);
    title_->setObjectName("title");

    gallery_ = makeCardButton(face, "experiment");
    gallery_->setProperty("kind", "line");
    gallery_->setToolTip("Choose another experiment from the gallery");
    connect(gallery_, &QPushButton::clicked, this, &ExperimentPicker::galleryRequested);
    about_ = wire(makeButton("About", ButtonKind::Link, "about"), PageCommand::Explain,
                  "What the experiment shows, and why", &ExperimentPicker::aboutRequested);
    QPushButton* edit =
        wire(makeButton("Edit", ButtonKind::Link, "edit"), PageCommand::EditWorkload,
             "Change the groups, SQL and dataset, or copy the file and its command", &ExperimentPicker::editRequested);
    QPushButton* create = wire(makeButton("New", ButtonKind::Link, "new"), PageCommand::New,
                               "Start an experiment of your own", &ExperimentPicker::newRequested);
    QPushButton* open = makeButton("Open…", ButtonKind::Link, "open");
    open->setToolTip("Open an experiment file");
    connect(open, &QPushButton::clicked, this, &ExperimentPicker::openRequested);
    QPushButton* save = wire(makeButton("Save…", ButtonKind::Link, "save"), PageCommand::Save,
                             "Save the experiment as it is set now", &ExperimentPicker::saveRequested);
    QPushButton* fold = makeButton({}, ButtonKind::Quiet, "fold");
    fold->setIcon(QIcon(":/icons/chevron-left.svg"));
    fold->setFixedSize(22, 22);
    fold->setAccessibleName("Fold the settings away");
    fold->setToolTip(fold->accessibleName());
    connect(fold, &QPushButton::clicked, this, &ExperimentPicker::foldRequested);
    QHBoxLayout* offerFace = makeRow(0, space::small);
    offerFace->addWidget(offer_);
    offerButton_ = makeCardButton(offerFace, "similarPreset");
    connect(offerButton_, &QPushButton::clicked, this, [this] { emit presetChosen(offered_); });
    lockable_ = {edit, create, open, offerButton_};

    QHBoxLayout* top = makeRow(space::tiny);
    top->addWidget(gallery_, 1);
    top->addWidget(fold, 0, Qt::AlignTop);
    QHBoxLayout* links = makeRow(10);
    for (QPushButton* link : {about_, edit, create, open, save}) {
        links->addWidget(link);
    }
    links->addStretch();
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addLayout(top);
    column->addWidget(caption_);
    column->addLayout(links);
}

void ExperimentPicker::showExperiment(const Experiment& experiment, bool unsaved) {
    caption_->setVisible(unsaved);
    title_->setText(shortened(experiment.title, 90));
    gallery_->setAccessibleName("Experiment: " + title_->text());
    const Preset* similar = experiment.isTitledForItsComparison() ? nullptr : presetComparingLike(experiment);
    offerButton_->setVisible(similar != nullptr);
    if (similar && qt(similar->name) != std::exchange(offered_, qt(similar->name))) {
        offer_->setText("A preset asks this too. Open “" + qt(similar->read().question) + "”");
        offerButton_->setAccessibleName(offer_->text());
    }
    about_->setVisible(!experiment.about.empty());
}

QWidget* ExperimentPicker::presetOffer() const {
    return offerButton_;
}

void ExperimentPicker::setLocked(bool locked) {
    for (QPushButton* button : lockable_) {
        button->setEnabled(!locked);
    }
}

} // namespace pragmascope
