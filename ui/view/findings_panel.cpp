#include "ui/view/findings_panel.h"

#include "core/lessons/course.h"
#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

#include <QCoreApplication>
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
    expanded_ = expanded_ && !isOver(result.status) && result.status == shownStatus_;
    shownStatus_ = result.status;
    removeWidgets(list_);
    for (const LeadingFinding& leading : shown_) {
        list_->addWidget(makeEntry(leading, isOver(result.status)));
    }
    if (shown_.size() > findingsThatMatter && !expanded_) {
        QPushButton* more =
            makeButton(qt("Show " + formatCount(std::ssize(shown_) - findingsThatMatter, "lesser finding")),
                       ButtonKind::Link, "moreFindings");
        for (int index = findingsThatMatter; index < list_->count(); ++index) {
            QWidget* entry = list_->itemAt(index)->widget();
            entry->hide();
            connect(more, &QPushButton::clicked, entry, &QWidget::show);
        }
        connect(more, &QPushButton::clicked, more, &QWidget::hide);
        connect(more, &QPushButton::clicked, this, [this] { expanded_ = true; });
        list_->addWidget(more, 0, Qt::AlignLeft);
    }
    if (shown_.empty()) {
        list_->addWidget(makeParagraph(result.status == Status::Completed
                                           ? "No findings: nothing here needs a caveat."
                                           : "Findings appear here: what the figures do not say, with the evidence.",
                                       TextStyle::Small, Tone::Muted));
    }
    list_->addStretch();
    // The entries are shown and laid out now, or they would be drawn once, squeezed into the old height.
    for (int index = 0; index < list_->count(); ++index) {
        if (QWidget* entry = list_->itemAt(index)->widget();
            entry && !entry->testAttribute(Qt::WA_WState_ExplicitShowHide)) {
            entry->show();
        }
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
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
    auto* links = new FlowLayout(space::medium);
    column->addLayout(links);
    if (finding.showing) {
        QPushButton* evidence = makeButton("See the evidence", ButtonKind::Link, "showEvidence");
        connect(evidence, &QPushButton::clicked, this,
                [this, cell = leading.cell, showing = *finding.showing] { emit evidenceRequested(cell, showing); });
        links->addWidget(evidence);
    }
    if (const sandbox::Lesson* lesson = sandbox::lessonThatExplains(finding.kind)) {
        QPushButton* why = makeButton("Show me why", ButtonKind::Link, "showWhy");
        why->setToolTip(plainToolTip("The lesson “" + qt(lesson->title) + "”"));
        connect(why, &QPushButton::clicked, this, [this, kind = finding.kind] { emit lessonRequested(kind); });
        links->addWidget(why);
    }
    if (finding.nextStep && actionable) {
        QPushButton* step = makeButton(qt(finding.nextStep->text), ButtonKind::Link, "nextStep");
        connect(step, &QPushButton::clicked, this, [this, action = finding.nextStep->action] {
            std::visit(Overloaded{[this](const Assignment& change) { emit changeChosen(change); },
                                  [this](const Finding::Cure& cure) { emit cureChosen(cure); },
                                  [this](Finding::MoreRounds more) { emit moreRoundsRequested(more.count); }},
                       action);
        });
        links->addWidget(step);
    }
    return entry;
}

} // namespace pragmascope
