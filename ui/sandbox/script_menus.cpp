#include "ui/sandbox/script_menus.h"

#include "core/lessons/script.h"
#include "ui/diagram/slides.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recent_files.h"
#include "ui/widgets/saving.h"

#include <QInputDialog>
#include <QMenu>

namespace pragmascope::sandbox {
namespace {

constexpr auto scriptFiles = "Sandbox scripts (*.sandbox *.txt);;All files (*)";

QMenu* addMenu(QBoxLayout* row, const QString& text) {
    QPushButton* button = makeButton(text, ButtonKind::Compact, text.toLower());
    row->addWidget(button);
    return addMenuTo(button);
}

} // namespace

ScriptMenus::ScriptMenus(Playhead& playhead, RunnerOptions options, const ThemeManager& themes, Banner& banner)
    : playhead_(playhead), options_(std::move(options)), themes_(themes), banner_(banner) {
    QHBoxLayout* row = makeRow(space::tiny, 0, this);
    QMenu* script = addMenu(row, "Script");
    script->addAction("Open…", this, [this] {
        chooseFile(this, FileChoice::Open, "Open a script", {}, scriptFiles,
                   [this](const QString& path) { emit scriptChosen(path); });
    });
    script->addAction("Save…", this, &ScriptMenus::saveScript);
    script->addSeparator();
    script->addAction("Add a caption…", this, &ScriptMenus::askForCaption);
    script->addAction("Wait until no connection is waiting", this, [this] { playhead_.take({Action::Wait}); });

    QMenu* exports = addMenu(row, "Export");
    for (const QString suffix : {"png", "svg", "pdf"}) {
        exports->addAction("This step as " + suffix.toUpper() + "…", this, [this, suffix] { exportStep(suffix); });
    }
    exports->addSeparator();
    for (const Handout handout : allHandouts) {
        QAction* action = exports->addAction(exportEntryOf(handout), this, [this, handout] { exportAll(handout); });
        connect(exports, &QMenu::aboutToShow, action,
                [this, action, handout] { action->setEnabled(lesson_ || handout != Handout::Worksheet); });
    }
    offerCommand(PageCommand::Save, this, [this] { saveScript(); });
    offerCommand(PageCommand::Export, this, [this] { exportAll(Handout::Slides); });
}

void ScriptMenus::saveScript() {
    chooseFile(this, FileChoice::Save, "Save the script", "demonstration.sandbox", scriptFiles,
               [this](const QString& path) {
                   const std::vector<Step> steps = playhead_.run().script();
                   saveInBackground(
                       path, [steps] { return QByteArray::fromStdString(scriptOf(steps)); }, banner_,
                       [this, path, taken = playhead_.run().steps()](bool saved) {
                           if (saved) {
                               noteRecentFile(path);
                               emit scriptSaved(taken);
                           }
                       });
               });
}

void ScriptMenus::askForCaption() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Add a caption");
    dialog->setLabelText("It heads the slides from here until the next caption.");
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this](const QString& text) { playhead_.type("caption " + text.toStdString()); });
    dialog->open();
}

void ScriptMenus::exportStep(const QString& suffix) {
    const QString name = QString("step-%1.%2").arg(playhead_.scene().moment().number + 1).arg(suffix);
    chooseFile(this, FileChoice::Save, "Export this step", name, QString("%1 (*.%2)").arg(suffix.toUpper(), suffix),
               [this, name](const QString& path) {
                   const ImageFormat format = imageFormatOf(path).value_or(*imageFormatOf(name));
                   saveInBackground(
                       path,
                       [transcript = playhead_.run().transcript(), focus = playhead_.scene().focus, format,
                        theme = &themes_.theme()] { return renderSlide(transcript, focus, format, *theme); },
                       banner_);
               });
}

// The lesson's words would be false after steps of the user's own, so those are exported as a script.
void ScriptMenus::exportAll(Handout handout) {
    const std::vector<Step>& taken = playhead_.run().steps();
    const bool followsLesson = lesson_ && std::ranges::mismatch(taken, lesson_->steps).in1 == taken.end();
    const bool isALesson = followsLesson || (lesson_ && handout == Handout::Worksheet);
    const Lesson script{.name = "demonstration.sandbox", .title = "A demonstration", .steps = playhead_.run().script()};
    askToExport(handout, {isALesson ? *lesson_ : script}, options_, banner_);
}

} // namespace pragmascope::sandbox
