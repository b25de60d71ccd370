#include "core/protocol/schema.h"

#include <algorithm>

namespace pragmascope {
namespace {

template <class Named>
const Named* findNamed(const std::vector<Named>& all, std::string_view name) {
    const auto found = std::ranges::find_if(all, [&](const Named& each) { return isSameName(each.name, name); });
    return found == all.end() ? nullptr : &*found;
}

} // namespace

bool isSameName(std::string_view one, std::string_view other) {
    const auto lower = [](char each) { return each >= 'A' && each <= 'Z' ? each - 'A' + 'a' : each; };
    return std::ranges::equal(one, other, {}, lower, lower);
}

const Column* Table::column(std::string_view columnName) const {
    return findNamed(columns, columnName);
}

// Any other primary key has an index.
const Column* Table::rowidAlias() const {
    const auto key = std::ranges::find(columns, 1, &Column::placeInKey);
    const auto isIndexed = [&](const Index& index) { return index.unique && index.columns.front() == key->name; };
    return kind == Kind::Ordinary && key != columns.end() && std::ranges::none_of(indexes, isIndexed) ? &*key : nullptr;
}

const Table* Schema::table(std::string_view tableName) const {
    return findNamed(tables, tableName);
}

bool Attempt::scans() const {
    return std::ranges::any_of(plan, &PlanLine::fullScan);
}

} // namespace pragmascope
