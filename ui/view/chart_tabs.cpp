#include "ui/view/chart_tabs.h"

#include "core/summaries/captions.h"
#include "core/summaries/summary_table.h"
#include "core/support/spelling.h"
#include "ui/cell_charts/worker_chart.h"
#include "ui/figures/cause_views.h"
#include "ui/timeline/cause_strips.h"
#include "ui/view/cell_table.h"
#include "ui/widgets/controls.h"

#include <algorithm>

namespace pragmascope {
namespace {

using View = ChartTab::View;

std::vector<ChartTab> tabsAfterTheGroups(const Result& result) {
    std::vector<ChartTab> tabs;
    if (!result.watch()) {
        tabs.push_back({.view = View::Cells, .text = "Compare", .name = "cellsTab"});
    }
    const std::vector<CauseView> causeViews = causeViewsOf(result);
    // The time shares over time are a choice within the tab of their totals.
    for (const auto& [causeView, text] : {std::pair(CauseView::Statements, "Statements"),
                                          std::pair(CauseView::Lanes, "Lanes"), std::pair(CauseView::TimeSplit, "Time"),
                                          std::pair(CauseView::Wal, "WAL"), std::pair(CauseView::Cache, "Cache")}) {
        if (std::ranges::count(causeViews, causeView) > 0) {
            tabs.push_back({View::Causes, {}, causeView, text, "causeView:" + qt(idOf(causeView))});
        }
    }
    if (causeViews.empty() && std::ranges::any_of(result.cells, &TrialSpec::goesBeyondSqlite, &CellResult::spec)) {
        tabs.push_back({.view = View::Unobserved, .text = "Lanes", .name = "unobservedTab"});
    }
    if (!groupsWithRivalWorkers(result).empty()) {
        tabs.push_back({.view = View::Workers, .text = "Fairness", .name = "workersTab"});
    }
    return tabs;
}

} // namespace

QString firstTabNameOf(const Result& result) {
    const bool isOverAtOnce = std::ranges::all_of(result.cells, [](const CellResult& cell) {
        return std::ranges::all_of(cell.spec.workload.groups, [](const GroupSpec& group) {
            return group.idle() || (group.pace.count && *group.pace.count <= group.workers());
        });
    });
    return isOverAtOnce && result.mode == Mode::Cells && result.cells.size() > 1 ? "cellsTab" : "";
}

std::vector<ChartTab> chartTabsOf(const Result& result) {
    constexpr std::size_t mostGroupTabs = 3;
    constexpr std::size_t mostLetters = 24;
    const std::vector<ChartTab> others = tabsAfterTheGroups(result);
    QStringList taken = CellTable::tabTitles();
    std::ranges::transform(others, std::back_inserter(taken), &ChartTab::text);

    std::vector<ChartTab> tabs;
    std::size_t letters = 0;
    bool clashes = false;
    for (const std::string& group : result.experiment.groups) {
        // A single operation has no rate to chart. The other groups' charts show when it ran.
        const std::size_t index = result.groupIndex(group);
        if (runsOnce(result, index) && index != chartedGroupOf(result)) {
            continue;
        }
        const QString text = result.watch() ? "Over time" : qt(capitalised(group));
        clashes = clashes || taken.contains(text, Qt::CaseInsensitive);
        letters += group.size();
        taken << text;
        tabs.push_back({.group = index, .text = text, .name = "tab:" + qt(group)});
    }
    if (clashes || tabs.size() > mostGroupTabs || letters > mostLetters) {
        tabs = {{.text = "Groups", .name = "timelineTab"}};
    }
    tabs.insert(tabs.end(), others.begin(), others.end());
    return tabs;
}

} // namespace pragmascope
