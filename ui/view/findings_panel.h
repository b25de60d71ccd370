#pragma once

#include "core/findings/findings.h"

#include <QWidget>

class QVBoxLayout;

namespace pragmascope {

/// The card of findings, each with its evidence and, where there is one, a next step to click.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    FindingsPanel();

    void showResult(const Result& result);

signals:
    void changeChosen(const pragmascope::Assignment& change);
    void moreRoundsRequested(int rounds);
    void cureChosen(const pragmascope::Finding::Cure& cure);
    void lessonRequested(pragmascope::FindingKind kind);
    void evidenceRequested(std::size_t cell, pragmascope::Finding::EvidenceView showing);

private:
    QWidget* makeEntry(const LeadingFinding& leading, bool actionable);

    QVBoxLayout* list_;
    std::vector<LeadingFinding> shown_;
    std::optional<Status> shownStatus_;
    bool expanded_ = false; ///< The lesser findings stay on show while a run keeps changing their figures.
};

} // namespace pragmascope
