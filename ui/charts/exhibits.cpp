#include "ui/charts/exhibits.h"

#include "core/result/causes.h"
#include "ui/charts/cause_strips.h"

#include <algorithm>

namespace pragmascope {

std::vector<Exhibit> exhibitsOf(const Result& result) {
    if (!isObserved(result)) {
        return {};
    }
    std::vector<Exhibit> exhibits(allExhibits.begin(), allExhibits.end());
    if (std::ranges::count(stripsOf(result), Strip::Wal) == 0) {
        std::erase(exhibits, Exhibit::Wal);
    }
    return exhibits;
}

Figure::Chart chartOf(Exhibit exhibit, std::size_t group, std::optional<std::size_t> cell) {
    if (exhibit == Exhibit::TimeSplit) {
        return Figure::TimeSplit{};
    }
    return exhibit == Exhibit::Lanes ? Figure::Chart(Figure::Lanes{cell}) : Figure::Stack{stripsOf(exhibit), group};
}

} // namespace pragmascope
