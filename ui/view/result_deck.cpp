#include "ui/view/result_deck.h"

#include "ui/figures/cause_views.h"
#include "ui/timeline/timeline_chart.h"
#include "ui/view/chart_menu.h"
#include "ui/view/result_view.h"
#include "ui/widgets/controls.h"

namespace pragmascope {
namespace {

bool isSameKind(const Figure::Chart& one, const Figure::Chart& other) {
    if (one.index() != other.index()) {
        return false;
    }
    if (const auto* cells = std::get_if<Figure::Cells>(&one)) {
        return cells->kind == std::get<Figure::Cells>(other).kind;
    }
    const auto* stack = std::get_if<Figure::Stack>(&one);
    return !stack || stack->strips == std::get<Figure::Stack>(other).strips;
}

} // namespace

ResultDeck::ResultDeck(const ResultView& view, const ThemeManager& themes, std::function<void()> start)
    : view_(view), themes_(themes), start_(std::move(start)) {
    const std::vector<Figure::Chart> all = charts();
    const auto onShow = std::ranges::find_if(all, [&](const auto& each) { return isSameKind(each, view.chart()); });
    shown_ = onShow == all.end() ? 0 : onShow - all.begin();
    nextRedraw_.setSingleShot(true);
    connect(&nextRedraw_, &QTimer::timeout, this, &ResultDeck::redraw);
    connect(&view, &ResultView::chartsChosen, this, &ResultDeck::redraw);
    connect(&view, &ResultView::refreshed, this, [this] {
        if (!nextRedraw_.isActive()) {
            nextRedraw_.start(ResultSlide::redrawInterval);
        }
    });
}

std::vector<Figure::Chart> ResultDeck::charts() const {
    if (!view_.hasFigures()) {
        return {};
    }
    const Result& result = view_.result();
    std::vector<Figure::Chart> all{Figure::Stack{.group = view_.group()}};
    for (const CellChart kind : allCellCharts) {
        if (const std::vector<Metric> metrics = metricsOf(result, kind); !metrics.empty()) {
            all.emplace_back(Figure::Cells{kind, metrics.front()});
        }
    }
    for (const CauseView causeView : causeViewsOf(result)) {
        all.push_back(chartOf(causeView, view_.group(), view_.shownCell()));
    }
    // The chart on show keeps its metric.
    const Figure::Chart onShow = view_.chart();
    if (std::holds_alternative<Figure::Cells>(onShow)) {
        std::ranges::replace_if(all, [&](const auto& each) { return isSameKind(each, onShow); }, onShow);
    }
    // Live play shows only the latest span, as the window does, or each redraw would cost more than the last.
    if (const TimeRange whole = Timeline(result, 0).extent(); result.mode == Mode::Live && !isOver(result.status)) {
        for (Figure::Chart& chart : all) {
            if (auto* stack = std::get_if<Figure::Stack>(&chart)) {
                stack->range = {std::max(whole.from, whole.to - liveSpan), whole.to};
            }
        }
    }
    return all;
}

void ResultDeck::paint(QPainter& painter, QSize size, double scale) {
    slide_.paint(
        painter, size, scale, themes_.theme(),
        {view_.result(), view_.hasFigures() ? std::optional(chart()) : std::nullopt, view_.shownCell(), view_.group()});
}

void ResultDeck::move(Move move) {
    if (move == Move::Forward && view_.result().status == Status::Pending && start_) {
        start_();
        return;
    }
    const std::size_t last = std::max<std::size_t>(charts().size(), 1) - 1;
    const std::size_t now = std::min(shown_, last);
    switch (move) {
    case Move::Back:
        shown_ = now - (now > 0 ? 1 : 0);
        break;
    case Move::Forward:
        shown_ = std::min(now + 1, last);
        break;
    case Move::First:
        shown_ = 0;
        break;
    case Move::Last:
        shown_ = last;
    }
    redraw();
}

QString ResultDeck::position() const {
    const std::size_t count = charts().size();
    return count == 0 ? QString() : QString("%1 of %2").arg(std::min(shown_ + 1, count)).arg(count);
}

QString ResultDeck::description() const {
    return ResultSlide::titleOf(view_.result());
}

void ResultDeck::redraw() {
    slide_.forgetChart();
    emit changed();
}

Figure::Chart ResultDeck::chart() const {
    const std::vector<Figure::Chart> all = charts();
    return all.empty() ? Figure::Stack{.group = view_.group()} : all[std::min(shown_, all.size() - 1)];
}

Presenter* presentResult(ResultView& view, const ThemeManager& themes, QWidget* controls, QWidget* window,
                         std::function<void()> start) {
    auto deck = std::make_unique<ResultDeck>(view, themes, std::move(start));
    auto* bar = new QWidget;
    QPushButton* menuButton = makeButton("Charts ▾", ButtonKind::Plain, "presentedChartMenu");
    menuButton->setAccessibleName("Charts");
    addMenuTo(menuButton, [&view, bar, slides = deck.get()](QMenu& menu) {
        addChartChoices(menu, view.result(), slides->chart(), std::nullopt, *bar,
                        [&view](const ChartChoices& charts) { emit view.chartsChosen(charts); });
    });
    QHBoxLayout* row = makeRow(6, 0, bar);
    row->addWidget(controls ? controls : new QWidget, 1);
    row->addWidget(menuButton, 0, Qt::AlignVCenter);
    return new Presenter(std::move(deck), bar, window);
}

} // namespace pragmascope
