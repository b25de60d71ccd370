#include "core/result/busy_cell.h"

#include <algorithm>

namespace pragmascope {

Cell firstBusyCellOf(const Experiment& experiment) {
    const Result plan = Result::planned(experiment);
    const auto busy = std::ranges::find_if(plan.cells, [](const CellResult& cell) {
        return std::ranges::none_of(cell.spec.workload.groups, &GroupSpec::idle);
    });
    return (busy == plan.cells.end() ? plan.cells.front() : *busy).cell;
}

} // namespace pragmascope
