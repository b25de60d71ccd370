#include "ui/view/answer_header.h"

#include "core/result/settling.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "ui/view/comparison_menu.h"
#include "ui/view/tile_row.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QEvent>
#include <QStackedLayout>

namespace pragmascope {
namespace {

constexpr int headlineHeight = 40;

} // namespace

AnswerHeader::AnswerHeader(const ThemeManager& themes)
    : headline_(makeParagraph({}, TextStyle::Headline)), details_(new ElidedLabel(themes, TextStyle::Body)),
      conditions_(new ElidedLabel(themes, TextStyle::Small)), badge_(makeBadge("badge")),
      baseline_(makeButton("Compare by ▾", ButtonKind::Link, "baseline")), comparisons_(new ComparisonMenu(this)),
      settle_(makeButton("Run until settled", ButtonKind::Link, "settle")),
      moreRounds_(makeButton({}, ButtonKind::Plain, "moreRounds")),
      export_(makeButton("Export", ButtonKind::Plain, "export")), tiles_(new TileRow(themes)),
      below_(new QStackedLayout) {
    headline_->setObjectName("headline");
    headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    headline_->setFixedHeight(headlineHeight);
    headline_->installEventFilter(this);
    offerCommand(PageCommand::Export, export_, "Save or copy charts, reports and data");

    QHBoxLayout* top = makeRow(6);
    top->addWidget(headline_, 1);
    top->addSpacing(space::small);
    top->addWidget(moreRounds_);
    top->addWidget(export_);
    below_->addWidget(makeDetails());
    below_->addWidget(tiles_);
    QVBoxLayout* column = makeColumn(0, 0, this);
    column->addLayout(top);
    column->addLayout(below_);
    setFixedHeight(headlineHeight + tileHeight);

    connect(export_, &QPushButton::clicked, this, &AnswerHeader::exportRequested);
    connect(moreRounds_, &QPushButton::clicked, this, [this] { emit moreRoundsRequested(roundsToAdd_); });
    connect(settle_, &QPushButton::clicked, this, [this] { emit moreRoundsRequested(UntilSettled()); });
    connect(comparisons_, &ComparisonMenu::chosen, this, &AnswerHeader::comparisonChosen);
}

QWidget* AnswerHeader::makeDetails() {
    details_->setObjectName("details");
    conditions_->setObjectName("conditions");
    baseline_->setMenu(comparisons_);
    baseline_->setAccessibleName("Compare by");
    baseline_->setToolTip("Choose the setting and the figure that the answer is about");
    endHoverWith(comparisons_, baseline_);
    QHBoxLayout* last = makeRow(space::small);
    last->addWidget(badge_, 0, Qt::AlignVCenter);
    last->addWidget(conditions_, 1);
    last->addWidget(settle_);
    last->addWidget(baseline_);
    auto* details = new QWidget;
    QVBoxLayout* column = makeColumn(2, 0, details);
    column->addWidget(details_);
    column->addLayout(last);
    column->addStretch();
    return details;
}

void AnswerHeader::showResult(const Result& result, const std::optional<Answer>& answer) {
    headline_->setText(qt(answer ? answer->sentence : headlineOf(result)).simplified());
    fitHeadline();
    details_->setText(answer && result.charts.subtitle ? qt(answer->details) : "");
    details_->setVisible(!details_->text().isEmpty());
    // The title is shown because the settings beside this view may by now be another experiment's.
    conditions_->setText(result.charts.footer ? qt((answer ? result.title() + " · " : "") + describeConditions(result))
                                              : "");
    badge_->setVisible(answer && !answer->badge.empty());
    if (answer) {
        badge_->setText(qt(answer->badge));
        badge_->setToolTip(plainToolTip(qt(answer->evidence)));
        setTone(badge_, answer->hasVerdict ? Tone::Success : Tone::Normal);
    }
    comparisons_->showChoicesOf(result);
    baseline_->setVisible(answer && !comparisons_->isEmpty());
    below_->setCurrentIndex(result.status == Status::Running ? 1 : 0);
    showButtons(result);
}

void AnswerHeader::showButtons(const Result& result) {
    const Experiment& experiment = result.experiment;
    settle_->setVisible(canBeSettled(result));
    roundsToAdd_ = roundsToAddTo(result);
    moreRounds_->setVisible(roundsToAdd_ > 0);
    if (roundsToAdd_ == 0) {
        return;
    }
    settle_->setToolTip(qt("Adds rounds until each difference is confirmed, or is shown to be under " +
                           formatShare(worthKnowing - 1) + ", for up to " +
                           roughly(usualSettlingBudgetFor(experiment))));
    const std::string rounds = formatCount(roundsToAdd_, "round");
    const bool confirms = result.roundsBegun() < leastRoundsForAVerdict;
    moreRounds_->setText(qt(confirms ? "Confirm (" + rounds + ")" : "Add " + rounds));
    moreRounds_->setAccessibleName(moreRounds_->text());
    moreRounds_->setToolTip(qt("Measures every case " + formatCount(roundsToAdd_, "more time") +
                               " and adds that to this result, in about " +
                               roughly(expectedTimeOf(experiment) / experiment.rounds() * roundsToAdd_)));
}

void AnswerHeader::showLiveFigures(const Result& result, std::size_t cell, std::size_t group) {
    if (result.status == Status::Running) {
        tiles_->showCell(result, cell, group);
    }
}

void AnswerHeader::setExportable(bool exportable) {
    export_->setEnabled(exportable);
}

QString AnswerHeader::headline() const {
    return headline_->text();
}

// A long headline gets smaller type instead of more room, so that nothing below it moves.
void AnswerHeader::fitHeadline() {
    const auto fits = [this](TextStyle style) {
        return QFontMetrics(fontOf(style))
                   .boundingRect(0, 0, headline_->width(), 1, Qt::TextWordWrap, headline_->text())
                   .height() <= headlineHeight;
    };
    constexpr std::array styles{TextStyle::Headline, TextStyle::Title, TextStyle::Strong, TextStyle::CaptionStrong};
    const auto* style = std::find_if(styles.begin(), styles.end() - 1, fits);
    headline_->setFont(fontOf(*style));
    headline_->setAlignment(fits(*style) ? Qt::AlignVCenter : Qt::AlignTop);
    headline_->setToolTip(fits(*style) ? "" : plainToolTip(headline_->text()));
}

bool AnswerHeader::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fitHeadline();
    }
    return false;
}

} // namespace pragmascope
