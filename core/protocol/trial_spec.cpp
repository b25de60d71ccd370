#include "core/protocol/trial_spec.h"

#include <algorithm>
#include <array>

namespace pragmascope {

std::string_view nameOf(Engine engine) {
    constexpr std::array names{"SQLite", "PostgreSQL", "PostgreSQL", "DuckDB"};
    return names.at(static_cast<std::size_t>(engine));
}

const std::vector<Sql>& OperationSpec::sqlFor(Engine engine) const {
    const std::vector<Sql>& its = engine == Engine::DuckDb ? duckdbSql : postgresSql;
    return engine == Engine::Sqlite || its.empty() ? sql : its;
}

bool TrialSpec::goesBeyondSqlite() const {
    return !onSqlite() || replica != Replica::Off ||
           std::ranges::count(workload.groups, Transport::Http, &GroupSpec::transport) > 0;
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
