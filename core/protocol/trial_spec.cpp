#include "core/protocol/trial_spec.h"

#include <algorithm>

namespace pragmascope {

std::string Place::prefixFor(std::string_view text, std::size_t offset) const {
    return line == 0 ? "" : file + ":" + std::to_string(line + std::ranges::count(text.substr(0, offset), '\n')) + ": ";
}

bool GroupSpec::does(Activity activity) const {
    return std::ranges::count(mix, activity, &Share::activity) > 0;
}

bool GroupSpec::shapes(const OperationSpec& operation) const {
    return !operation.standsAlone && (operation.activity == Activity::Write || !does(Activity::Write));
}

std::optional<PragmaValue> GroupSpec::pragma(std::string_view pragmaName) const {
    const auto found = std::ranges::find(pragmas, pragmaName, &Pragma::name);
    return found == pragmas.end() ? std::nullopt : found->value;
}

bool Workload::endsByCount() const {
    return std::ranges::all_of(groups, [](const GroupSpec& group) { return group.idle() || group.pace.count; }) &&
           !std::ranges::all_of(groups, &GroupSpec::idle);
}

} // namespace pragmascope
