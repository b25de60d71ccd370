#include "ui/view/findings_panel.h"

#include "core/lessons/course.h"
#include "core/summaries/captions.h"
#include "core/support/enum_table.h"
#include "core/support/overloaded.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/text_views.h"

#include <QCoreApplication>
#include <QScrollArea>
#include <QStackedLayout>

#include <algorithm>

namespace pragmascope {
namespace {

QString linkTo(CauseView causeView) {
    static constexpr EnumNames<CauseView> links{{CauseView::TimeSplit, "See where the time went"},
                                                {CauseView::OverTime, "See it over time"},
                                                {CauseView::Wal, "See the WAL"},
                                                {CauseView::Cache, "See the caches"},
                                                {CauseView::Lanes, "See it in the lanes"},
                                                {CauseView::Statements, "See the statements"},
                                                {CauseView::Blocking, "See who blocked whom"}};
    return links[causeView];
}

QLabel* makeListText(const QString& text, TextStyle style, Tone tone, int above) {
    QLabel* label = makeParagraph(text, style, tone);
    label->setContentsMargins(space::small, above, space::small, space::tiny);
    return label;
}

std::string whyThereAreNoCauses(const Result& result) {
    if (result.watch()) {
        return "No lock has been held for long. A write that is refused at once leaves no trace outside its process, "
               "so record the application if it reports errors.";
    }
    if (!isOver(result.status)) {
        return "The causes of the figures will appear here, as each case finishes.";
    }
    if (result.cellsWithFigures() == 0) {
        return "No case finished, so there are no figures to explain.";
    }
    const auto wasObserved = [](const CellResult& cell) {
        return cell.counted().empty() || whyUnobserved(cell).empty();
    };
    if (const auto unobserved = std::ranges::find_if_not(result.cells, wasObserved); unobserved != result.cells.end()) {
        return "No cause was found, but not every case could be observed. " + whyUnobserved(*unobserved);
    }
    return "No lock, sync, checkpoint or emptied cache was found to hold this workload up.";
}

} // namespace

FindingsPanel::FindingsPanel()
    : heading_(makeLabel({}, TextStyle::Title)), toggleAbout_(makeButton({}, ButtonKind::Link, "toggleAbout")),
      pages_(new QStackedLayout), list_(makeColumn(2)), about_(new MarkdownView) {
    setObjectName("findings");
    setSurface(this, Surface::Card);
    about_->setObjectName("explanation");
    about_->setAccessibleName("About the experiment");
    about_->setFont(fontOf(TextStyle::Body));
    QScrollArea* area = makeScrollArea(list_);
    area->setAccessibleName("Findings");
    area->setFocusPolicy(Qt::TabFocus);
    pages_->addWidget(area);
    pages_->addWidget(about_);
    QPushButton* glossary = makeButton("Glossary", ButtonKind::Link, "glossary");
    glossary->setToolTip("What p99, case, round and the other terms mean");

    QHBoxLayout* top = makeRow(space::small);
    top->setContentsMargins(space::small, 6, space::small, 2);
    top->addWidget(heading_, 1);
    top->addWidget(toggleAbout_);
    top->addWidget(glossary);
    QVBoxLayout* column = makeColumn(2, space::tiny, this);
    column->addLayout(top);
    column->addLayout(pages_, 1);

    connect(glossary, &QPushButton::clicked, this, &FindingsPanel::glossaryRequested);
    connect(toggleAbout_, &QPushButton::clicked, this, [this] { showAbout(pages_->currentWidget() != about_); });
}

void FindingsPanel::startOver(const Result& result) {
    opened_.clear();
    shown_.reset();
    hasAbout_ = !result.experiment.about.empty();
    about_->showMarkdown(qt(result.experiment.about));
    showAbout(result.status == Status::Pending);
}

void FindingsPanel::showAbout(bool shown) {
    shown = shown && hasAbout_;
    pages_->setCurrentIndex(shown ? 1 : 0);
    heading_->setText(shown ? "About" : "Why");
    toggleAbout_->setText(shown ? "Findings" : "About");
    toggleAbout_->setAccessibleName(toggleAbout_->text());
    toggleAbout_->setVisible(hasAbout_);
}

void FindingsPanel::showFindings(const Result& result, const std::optional<Answer>& answer) {
    Content content{
        .findings = leadingFindingsOf(result), .status = result.status, .withoutCauses = whyThereAreNoCauses(result)};
    if (answer) {
        std::ranges::remove_copy_if(answer->caveats, std::back_inserter(content.caveats), &Caveat::isAlsoAFinding);
    }
    if (answer && !answer->evidence.empty()) {
        content.caveats.push_back(
            {answer->hasVerdict ? "How sure the answer is" : "The answer is not confirmed yet", answer->evidence});
    }
    if (content != shown_) {
        shown_ = std::move(content);
        fill();
    }
}

void FindingsPanel::fill() {
    removeWidgets(list_);
    const auto firstCaveat = std::ranges::find_if_not(
        shown_->findings, [](const LeadingFinding& each) { return isCause(each.finding.kind); });
    for (auto cause = shown_->findings.begin(); cause != firstCaveat; ++cause) {
        addFinding(*cause, cause == shown_->findings.begin());
    }
    if (firstCaveat == shown_->findings.begin()) {
        list_->addWidget(makeListText(qt(shown_->withoutCauses), TextStyle::Small, Tone::Muted, 0));
    }
    if (firstCaveat != shown_->findings.end() || !shown_->caveats.empty()) {
        list_->addWidget(makeListText("Before you quote this", TextStyle::Title, Tone::Normal, space::large));
    }
    for (auto caveat = firstCaveat; caveat != shown_->findings.end(); ++caveat) {
        addFinding(*caveat, false);
    }
    for (const Caveat& caveat : shown_->caveats) {
        QVBoxLayout* body = addLine("caveat", qt(caveat.title), {}, false);
        body->addWidget(
            makeParagraph(qt(caveat.detail.empty() ? "The answer rests only on what was measured." : caveat.detail),
                          TextStyle::Small, Tone::Secondary));
    }
    list_->addStretch();
    // The lines are shown and laid out now, or they would be drawn once, squeezed into the old height.
    for (int index = 0; index < list_->count(); ++index) {
        if (QWidget* line = list_->itemAt(index)->widget()) {
            line->show();
        }
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    orderTabsAsLaidOut(this);
}

QVBoxLayout* FindingsPanel::addLine(const QString& name, const QString& title, const QString& summary,
                                    bool opensItself) {
    QLabel* below = makeParagraph(summary, TextStyle::Small, Tone::Muted);
    QVBoxLayout* face = makeColumn(1);
    face->setContentsMargins(space::small, 6, space::small, 6);
    face->addWidget(makeParagraph(title, TextStyle::Strong));
    face->addWidget(below);
    QPushButton* opener = makeCardButton(face, "open");
    opener->setProperty("kind", "line");
    opener->setCheckable(true);
    opener->setAccessibleName(title);
    opener->setAccessibleDescription(summary);

    auto* opened = new QWidget;
    QVBoxLayout* body = makeColumn(6, 0, opened);
    body->setContentsMargins(space::small, 0, space::small, space::small);
    auto* line = new QWidget;
    line->setObjectName(name);
    QVBoxLayout* column = makeColumn(0, 0, line);
    column->addWidget(opener);
    column->addWidget(opened);
    list_->addWidget(line);

    const auto show = [line, opened, below](bool open) {
        setSurface(line, open ? Surface::Opened : Surface::Closed);
        opened->setVisible(open);
        below->setVisible(!open && !below->text().isEmpty());
    };
    const QString key = name == "caveat" ? title : name;
    opener->setChecked(opened_.contains(key) ? opened_[key] : opensItself);
    show(opener->isChecked());
    connect(opener, &QPushButton::toggled, this, [this, key, show](bool open) { show(opened_[key] = open); });
    return body;
}

void FindingsPanel::addFinding(const LeadingFinding& leading, bool opensItself) {
    const Finding& finding = leading.finding;
    QVBoxLayout* body = addLine(qt(idOf(finding.kind)), qt(finding.title), qt(finding.summary), opensItself);
    body->addWidget(makeParagraph(qt(finding.evidence), TextStyle::Small, Tone::Secondary));
    if (!leading.where.empty()) {
        body->addWidget(makeParagraph(qt(leading.where), TextStyle::Caption, Tone::Muted));
    }
    addActions(*body, leading);
}

void FindingsPanel::addActions(QVBoxLayout& body, const LeadingFinding& leading) {
    const Finding& finding = leading.finding;
    auto* links = new FlowLayout(space::medium);
    body.addLayout(links);
    if (finding.showing) {
        QPushButton* evidence = makeButton(linkTo(finding.showing->causeView), ButtonKind::Link, "showEvidence");
        connect(evidence, &QPushButton::clicked, this,
                [this, cell = leading.cell, showing = *finding.showing] { emit evidenceRequested(cell, showing); });
        links->addWidget(evidence);
    }
    if (const sandbox::Lesson* lesson = sandbox::lessonThatExplains(finding.kind)) {
        QPushButton* why =
            makeButton(QString("Lesson %1").arg(*sandbox::numberOf(*lesson)), ButtonKind::Link, "showWhy");
        why->setToolTip(plainToolTip(qt(lesson->title)));
        connect(why, &QPushButton::clicked, this, [this, kind = finding.kind] { emit lessonRequested(kind); });
        links->addWidget(why);
    }
    if (finding.nextStep && isOver(shown_->status)) {
        QVBoxLayout* face = makeColumn(0);
        face->setContentsMargins(10, 5, 10, 5);
        face->addWidget(makeParagraph(qt(finding.nextStep->text), TextStyle::Small));
        QPushButton* step = makeCardButton(face, "nextStep");
        step->setAccessibleName(qt(finding.nextStep->text));
        connect(step, &QPushButton::clicked, this, [this, action = finding.nextStep->action] {
            std::visit(Overloaded{[this](const Assignment& change) { emit changeChosen(change); },
                                  [this](const Finding::Cure& cure) { emit cureChosen(cure); },
                                  [this](Finding::MoreRounds more) { emit moreRoundsRequested(more.count); }},
                       action);
        });
        body.addWidget(step);
    }
}

} // namespace pragmascope
