#pragma once

class QWidget;

namespace pragmascope {

class ExperimentDraft;
class RunPage;

/// Puts the draft's chips, and the buttons that start and stop a run, in one low row for under a slide.
QWidget* makePresenterControls(RunPage& page, ExperimentDraft& draft);

} // namespace pragmascope
