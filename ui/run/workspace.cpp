#include "ui/run/workspace.h"

#include "core/editing/editing.h"
#include "core/experiment_files/presets.h"
#include "ui/editor/workload_editor.h"
#include "ui/view/result_view.h"
#include "ui/widgets/controls.h"

#include <algorithm>

namespace pragmascope {

bool Workspace::Open::unsaved() const {
    return draft.state().edited || (editor && editor->unsettled());
}

bool Workspace::Open::worthKeeping() const {
    const Invocation& picks = draft.state().invocation;
    return unsaved() || !draft.file().empty() || !picks.sets.empty() || picks.profile.has_value();
}

Workspace::Workspace(RunnerOptions options, const ThemeManager& themes)
    : options_(std::move(options)), themes_(themes), view_(new ResultView(themes)) {
    addWidget(view_);
    const Preset& headline = allPresets().front();
    open(headline.read(), std::string(headline.name));
}

// The editors use the drafts, so they go first.
Workspace::~Workspace() {
    for (const Open& each : open_) {
        delete each.editor;
    }
}

Banner& Workspace::banner() {
    if (currentWidget() == current_->editor) {
        return current_->editor->banner();
    }
    showResult();
    return view_->banner();
}

void Workspace::open(const Experiment& experiment, const std::string& source) {
    turnTo(open_.emplace_back(experiment, source));
}

void Workspace::openNew() {
    open(starterExperiment(), {});
    showEditor();
}

void Workspace::turnTo(Open& next) {
    showResult();
    if (&next == std::exchange(current_, &next)) {
        return;
    }
    emit draftReplaced();
    const std::string& source = next.draft.state().invocation.source;
    open_.remove_if([&](const Open& each) {
        const bool reopened = !each.unsaved() && each.draft.state().invocation.source == source;
        const bool closes = &each != &next && (reopened || !each.worthKeeping());
        if (closes) {
            delete each.editor;
        }
        return closes;
    });
}

void Workspace::showResult() {
    if (currentWidget() != view_) {
        window()->setFocus(); // Otherwise the focus, and its ring, would land on some button.
        setCurrentWidget(view_);
    }
}

std::vector<ExperimentDraft*> Workspace::ownDrafts() {
    std::vector<ExperimentDraft*> own;
    for (Open& each : open_) {
        if (each.worthKeeping()) {
            own.push_back(&each.draft);
        }
    }
    return own;
}

void Workspace::turnTo(const ExperimentDraft& draft) {
    if (const auto found = std::ranges::find_if(open_, [&](const Open& each) { return &each.draft == &draft; });
        found != open_.end()) {
        turnTo(*found);
    }
}

void Workspace::showEditor() {
    if (!current_->editor) {
        current_->editor = new WorkloadEditor(draft(), options_, themes_);
        addWidget(current_->editor);
        connect(current_->editor, &WorkloadEditor::closed, this, &Workspace::showResult);
        connect(current_->editor, &WorkloadEditor::saveRequested, this, &Workspace::saveRequested);
    }
    if (currentWidget() != current_->editor) {
        window()->setFocus();
        setCurrentWidget(current_->editor);
    }
}

void Workspace::setRunnerOptions(const RunnerOptions& options) {
    options_ = options;
    for (const Open& each : open_) {
        if (each.editor) {
            each.editor->setRunnerOptions(options);
        }
    }
}

bool Workspace::settle() {
    if (current_->editor && !current_->editor->settle()) {
        showEditor();
        return false;
    }
    return true;
}

QStringList Workspace::unsavedTitles() const {
    QStringList titles;
    for (const Open& each : open_) {
        if (each.unsaved()) {
            titles.push_back(qt(each.draft.experiment().title));
        }
    }
    return titles;
}

void Workspace::turnToUnsaved() {
    if (const auto first = std::ranges::find_if(open_, &Open::unsaved); first != open_.end()) {
        turnTo(*first);
    }
}

} // namespace pragmascope
