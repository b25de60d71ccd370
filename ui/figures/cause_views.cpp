#include "ui/figures/cause_views.h"

#include "core/summaries/probe_summaries.h"
#include "ui/statements/statement_pictures.h"
#include "ui/timeline/cause_strips.h"
#include "ui/timeline/strips.h"

#include <algorithm>

namespace pragmascope {

std::vector<CauseView> causeViewsOf(const Result& result) {
    if (result.watch()) {
        return result.watch()->isInWalMode() ? std::vector{CauseView::Lanes, CauseView::Wal}
                                             : std::vector{CauseView::Lanes};
    }
    if (!isObserved(result)) {
        return {};
    }
    std::vector<CauseView> causeViews(allCauseViews.begin(), allCauseViews.end());
    if (std::ranges::count(possibleStripsOf(result), Strip::Wal) == 0) {
        std::erase(causeViews, CauseView::Wal);
    }
    // A result of an earlier release has no statements.
    if (isOver(result.status) && !cellWithStatements(result, std::nullopt)) {
        std::erase(causeViews, CauseView::Statements);
        std::erase(causeViews, CauseView::Blocking);
    }
    return causeViews;
}

Figure::Chart chartOf(CauseView causeView, std::size_t group, std::optional<std::size_t> cell) {
    if (causeView == CauseView::Statements || causeView == CauseView::Blocking) {
        return causeView == CauseView::Statements ? Figure::Chart(Figure::Statements{cell}) : Figure::Blocking{cell};
    }
    if (causeView == CauseView::TimeSplit) {
        return Figure::TimeSplit{};
    }
    return causeView == CauseView::Lanes ? Figure::Chart(Figure::Lanes{cell})
                                         : Figure::Stack{stripsOf(causeView), group};
}

} // namespace pragmascope
