#include "ui/view/findings_panel.h"

#include "core/support/overloaded.h"
#include "ui/widgets/controls.h"

#include <QScrollArea>

namespace pragmascope {

FindingsPanel::FindingsPanel() : list_(makeColumn(space::medium, space::small)) {
    setObjectName("findings");
    setSurface(this, Surface::Card);
    QScrollArea* area = makeScrollArea(list_);
    area->setAccessibleName("Findings");
    area->setFocusPolicy(Qt::TabFocus);
    makeColumn(0, space::tiny, this)->addWidget(area);
}

void FindingsPanel::showResult(const Result& result) {
    std::vector<LeadingFinding> findings = leadingFindingsOf(result);
    if (findings == shown_ && result.status == shownStatus_) {
        return;
    }
    shown_ = std::move(findings);
    shownStatus_ = result.status;
    removeWidgets(list_);
    for (const LeadingFinding& leading : shown_) {
        list_->addWidget(makeEntry(leading, isOver(result.status)));
    }
    if (shown_.empty()) {
        list_->addWidget(makeParagraph(result.status == Status::Completed
                                           ? "No findings: nothing here needs a caveat."
                                           : "Findings appear here: what the figures do not say, with the evidence.",
                                       TextStyle::Small, Tone::Muted));
    }
    list_->addStretch();
}

QWidget* FindingsPanel::makeEntry(const LeadingFinding& leading, bool actionable) {
    const Finding& finding = leading.finding;
    auto* entry = new QWidget;
    entry->setObjectName(qt(idOf(finding.kind)));
    setSurface(entry, Surface::Finding);
    QVBoxLayout* column = makeColumn(2, 0, entry);
    column->setContentsMargins(space::medium, 0, 0, 0);
    column->addWidget(makeParagraph(qt(finding.title), TextStyle::Strong));
    column->addWidget(makeParagraph(qt(finding.evidence), TextStyle::Small, Tone::Secondary));
    if (!leading.where.empty()) {
        column->addWidget(makeParagraph(qt(leading.where), TextStyle::Caption, Tone::Muted));
    }
    if (finding.nextStep && actionable) {
        QPushButton* step = makeButton(qt(finding.nextStep->text), ButtonKind::Link, "nextStep");
        connect(step, &QPushButton::clicked, this, [this, action = finding.nextStep->action] {
            std::visit(Overloaded{[this](const Assignment& change) { emit changeChosen(change); },
                                  [this](Finding::MoreRounds more) { emit moreRoundsRequested(more.count); }},
                       action);
        });
        column->addWidget(step, 0, Qt::AlignLeft);
    }
    return entry;
}

} // namespace pragmascope
