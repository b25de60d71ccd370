// This file has the members of RunPage that open and save experiment files.

#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/presets.h"
#include "core/support/errors.h"
#include "ui/run/run_page.h"
#include "ui/run/workspace.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recent_files.h"
#include "ui/widgets/saving.h"

#include <QFileInfo>
#include <QPointer>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr auto experimentFiles = "Experiments (*.toml);;All files (*)";

std::string absolutePathOf(const QString& path) {
    return QFile::encodeName(QFileInfo(path).absoluteFilePath()).toStdString();
}

} // namespace

void RunPage::askToOpen() {
    chooseFile(this, FileChoice::Open, "Open an experiment", {}, experimentFiles,
               [this](const QString& path) { openExperiment(path); });
}

void RunPage::openExperiment(const QString& path) {
    if (refusesAnotherExperiment()) {
        return;
    }
    try {
        const std::string name = QFile::encodeName(path).toStdString();
        const bool isPreset = std::ranges::count(allPresets(), name, &Preset::name) > 0;
        workspace_->open(loadExperiment(name), isPreset ? name : absolutePathOf(path));
        if (!isPreset) {
            noteRecentFile(path);
        }
    } catch (const InputError& error) {
        workspace_->banner().showError(QString("The experiment was not opened. ") + error.what());
    }
}

void RunPage::askToSaveEdits() {
    // While the page is disabled its banner says why, and a dialog of its own would be disabled too.
    if (!isEnabled()) {
        return;
    }
    if (!workspace_->draftIsUnsaved()) {
        if (refusesAnotherExperiment()) {
            return;
        }
        workspace_->turnToUnsaved();
    }
    askToSave();
}

void RunPage::askToSave() {
    if (workspace_->settle()) {
        const QString file = QFile::decodeName(workspace_->draft().file().c_str());
        const QString name = file.isEmpty() ? fileStemOf(qt(experiment().title)) + ".toml" : file;
        chooseFile(this, FileChoice::Save, "Save the experiment", name, experimentFiles,
                   [this](const QString& path) { save(path); });
    }
}

void RunPage::save(const QString& path) {
    const auto markSaved = [path, draft = QPointer(&workspace_->draft()), written = experiment()](bool saved) {
        if (saved) {
            noteRecentFile(path);
        }
        if (saved && draft && draft->experiment() == written) {
            draft->markSaved(absolutePathOf(path));
        }
    };
    saveInBackground(
        path, [text = writeExperiment(experiment())] { return QByteArray::fromStdString(text); }, workspace_->banner(),
        markSaved);
}

} // namespace pragmascope
