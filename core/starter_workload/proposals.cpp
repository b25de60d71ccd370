#include "core/starter_workload/proposals.h"

#include "core/editing/editing.h"
#include "core/sql/own_sql.h"
#include "core/starter_workload/generated_rows.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

std::string nameFrom(std::string_view stem) {
    constexpr std::size_t longest = 48;
    std::string name;
    for (const unsigned char each : lowercase(stem)) {
        if (name.size() >= longest && (each & 0xc0U) != 0x80) {
            break;
        }
        name += each >= 0x80 || std::isalnum(each) ? static_cast<char>(each) : '_';
    }
    return name;
}

} // namespace

std::vector<OperationSpec> Proposals::operations() const {
    return mapped(all, &Proposal::operation);
}

Proposal& Proposals::add(std::string_view stem, const std::vector<std::string>& sql,
                         std::vector<ParameterSpec> parameters, double weight) {
    const auto taken = mapped(all, [](const Proposal& each) { return each.operation.name; });
    auto statements = mapped(sql, [](const std::string& text) { return Sql{text}; });
    return all.emplace_back(
        makeOperation(unusedName(nameFrom(stem), taken), std::move(statements), std::move(parameters)), weight);
}

void Proposals::keepThoseThatWorked(std::span<const Attempt> attempts) {
    std::erase_if(all, [&](const Proposal& proposal) {
        const auto attempt = std::ranges::find(attempts, proposal.operation.name, &Attempt::operation);
        const bool failed = attempt != attempts.end() && !attempt->error.empty();
        if (failed && proposal.weight > 0) {
            constexpr std::size_t lettersQuoted = 80;
            const std::string& sql = proposal.operation.sql.front().text;
            const std::size_t cut = std::min(sql.find(' ', lettersQuoted), sql.size());
            notes.push_back(fmt::format("{} is left out: {}. Its SQL begins: {}", proposal.operation.name,
                                        attempt->error, sql.substr(0, cut)));
        }
        return failed;
    });
    std::erase_if(filledTables, [&](const std::string& table) {
        const auto probe = std::ranges::find(all, queryForAnyRowOf(table),
                                             [](const Proposal& each) { return each.operation.sql.front().text; });
        const auto attempt = probe == all.end()
                                 ? attempts.end()
                                 : std::ranges::find(attempts, probe->operation.name, &Attempt::operation);
        const bool stayedEmpty = attempt != attempts.end() && attempt->rowsRead == 0;
        if (stayedEmpty) {
            notes.push_back("The table " + quote(table) + " stays empty, as its constraints refuse made-up rows.");
        }
        return stayedEmpty;
    });
}

ParameterSpec storedValueOf(const Table& table, const Column& column, std::string name) {
    return {.name = std::move(name), .generator = Generator::Column, .table = table.name, .column = column.name};
}

ParameterSpec valueOfOneRow(const Table& table, const Column& column, std::string name, int row) {
    return {
        .name = std::move(name), .generator = Generator::Row, .low = row, .table = table.name, .column = column.name};
}

ParameterSpec storedWordOf(const Table& table, const Column& column, std::string name, std::string pattern) {
    return {.name = std::move(name),
            .generator = Generator::Word,
            .table = table.name,
            .column = column.name,
            .pattern = std::move(pattern)};
}

ParameterSpec madeUpValueFor(const Column& column, std::string name) {
    const std::int64_t length = std::clamp<std::int64_t>(column.length > 0 ? column.length : 16, 1, 100'000);
    switch (column.storage) {
    case Storage::Text:
        return {std::move(name), Generator::Text, length, length};
    case Storage::Bytes:
        return {std::move(name), Generator::Blob, length, length};
    default:
        return {std::move(name), Generator::Uniform, 1, 100};
    }
}

ParameterSpec updatedValueFor(const Table& table, const Column& column, std::string name) {
    // A text or a single digit under a CHECK is probably one of a few that are allowed.
    const bool isRestricted =
        !column.parentTable.empty() || (table.hasChecks && (column.storage == Storage::Text || column.length == 1));
    return column.hasValues && (column.varies || isRestricted) ? storedValueOf(table, column, std::move(name))
                                                               : madeUpValueFor(column, std::move(name));
}

ParameterSpec freshValueFor(const Column& column, std::string name, std::size_t series) {
    // Fresh values start above any counter, and apart from the ids that are made of times.
    constexpr std::int64_t first = 400'000'000'000;
    constexpr std::int64_t roomForEach = 1'000'000'000;
    switch (column.storage) {
    case Storage::Text:
        return {std::move(name), Generator::Uuid};
    case Storage::Bytes:
        return {std::move(name), Generator::Blob, 16, 16};
    default:
        return {std::move(name), Generator::Sequence, first + static_cast<std::int64_t>(series) * roomForEach};
    }
}

Uniqueness uniquenessOf(const Table& table) {
    Uniqueness uniqueness;
    if (const Column* alias = table.rowidAlias()) {
        uniqueness.canStillCollide = !alias->parentTable.empty();
        if (!uniqueness.canStillCollide) {
            uniqueness.fresh.push_back(alias);
        }
    }
    for (const Index& index : table.indexes) {
        const Column* free = nullptr;
        bool covered = !index.unique;
        for (const std::string& name : index.columns) {
            const Column* column = table.column(name);
            covered = covered || std::ranges::count(uniqueness.fresh, column) > 0;
            free = column && !column->generated && column->parentTable.empty() ? column : free;
        }
        if (!covered && free) {
            uniqueness.fresh.push_back(free);
        }
        uniqueness.canStillCollide = uniqueness.canStillCollide || (!covered && !free);
    }
    return uniqueness;
}

} // namespace pragmascope
