#include "core/experiment_files/sql_reader.h"

#include "core/experiment/experiment.h"
#include "core/settings/value_parsing.h"
#include "core/sql/generators.h"
#include "core/sql/own_sql.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace pragmascope {
namespace {

/// One operation or check, with all that the file says of it.
struct NamedEntries {
    const TomlNode* heading;
    std::vector<const TomlNode*> entries{};
};

std::vector<NamedEntries> gather(TomlCursor& cursor, const std::vector<const TomlNode*>& tables,
                                 const std::string& what) {
    std::vector<NamedEntries> all;
    for (const TomlNode* table : tables) {
        for (const TomlNode& node : cursor.entriesOf(*table, "[" + what + "s]")) {
            const auto& entries = cursor.entriesOf(node, fmt::format("[{}s.{}]", what, node.name));
            validateName(node.name, what);
            auto named = std::ranges::find(all, node.name, [](const NamedEntries& each) { return each.heading->name; });
            if (named == all.end()) {
                named = all.insert(all.end(), {&node});
            }
            if (all.size() > limits::operations) {
                throw InputError(fmt::format("there are more than the limit of {} {}s", limits::operations, what));
            }
            for (const TomlNode& entry : entries) {
                named->entries.push_back(&entry);
            }
        }
    }
    return all;
}

void readParameters(TomlCursor& cursor, const TomlNode& table, const std::string& path,
                    std::vector<ParameterSpec>& parameters) {
    for (const TomlNode& entry : cursor.entriesOf(table, path)) {
        const std::string name = entry.name.substr(entry.name.starts_with(':') ? 1 : 0);
        const std::string key = fmt::format("{}.{}", path, name);
        const Sql typed = cursor.sqlOf(entry, key);
        if (std::ranges::count(parameters, name, &ParameterSpec::name) > 0) {
            throw InputError(key + " is set twice");
        }
        if (parameters.size() == limits::operations) {
            throw InputError(fmt::format("{} has more than the limit of {} parameters", path, limits::operations));
        }
        withErrorSubject(key, [&] { parameters.emplace_back(parseParameter(name, typed.text)).place = typed.place; });
    }
}

std::vector<Duration> readTimes(TomlCursor& cursor, const TomlNode& entry, const std::string& path) {
    std::vector<Duration> times;
    for (const TomlNode& item : itemsOf(entry)) {
        for (const std::string text = cursor.textOf(item, path); const std::string_view time : splitList(text)) {
            const double seconds = withErrorSubject(path, [&] { return parseAmount(trimmed(time), Kind::Time); });
            if (seconds < 0 || seconds > 60) {
                throw InputError(path + ": " + quote(time) + " is outside the limit of 0 s to 60 s");
            }
            times.push_back(fromSeconds(seconds));
        }
    }
    return times;
}

std::optional<OperationSpec> readRequestOrScript(TomlCursor& cursor, const TomlNode& heading,
                                                 const std::vector<const TomlNode*>& entries) {
    const auto found = std::ranges::find_if(
        entries, [](const TomlNode* entry) { return entry->name == "steps" || entry->name == "script"; });
    if (found == entries.end()) {
        return std::nullopt;
    }
    const TomlNode& entry = **found;
    const std::string path = fmt::format("operations.{}.{}", heading.name, entry.name);
    if (entries.size() > 1) {
        const TomlNode& other = *entries[found == entries.begin() ? 1 : 0];
        cursor.visit(other);
        throw InputError(fmt::format("{} stands alone, so leave out {}", path, quote(other.name)));
    }
    if (entry.name == "script") {
        return makeScript(heading.name, cursor.sqlOf(entry, path));
    }
    std::vector<std::string> steps;
    for (const TomlNode& item : itemsOf(entry)) {
        for (const std::string text = cursor.textOf(item, path); const std::string_view step : splitList(text)) {
            steps.emplace_back(step);
        }
    }
    cursor.visit(entry);
    return makeRequest(heading.name, std::move(steps));
}

} // namespace

std::vector<OperationSpec> readOperations(TomlCursor& cursor, const std::vector<const TomlNode*>& tables) {
    std::vector<std::string> keys{"sql", "params", "steps", "script", "work", "pauses"};
    std::ranges::move(allDialects(), std::back_inserter(keys));
    std::vector<OperationSpec> operations;
    for (const auto& [heading, entries] : gather(cursor, tables, "operation")) {
        const std::string path = "operations." + heading->name;
        std::vector<Sql> sql;
        DialectSql dialectSql;
        std::vector<ParameterSpec> parameters;
        std::map<std::string, std::vector<Duration>> times;
        if (std::optional<OperationSpec> special = readRequestOrScript(cursor, *heading, entries)) {
            operations.push_back(std::move(*special));
            continue;
        }
        for (const TomlNode* entry : entries) {
            if (entry->name == "params") {
                readParameters(cursor, *entry, path + ".params", parameters);
            } else if (entry->name == "work" || entry->name == "pauses") {
                times[entry->name] = readTimes(cursor, *entry, path + "." + entry->name);
            } else if (std::ranges::count(keys, entry->name) > 0) {
                for (const TomlNode& item : itemsOf(*entry)) {
                    std::vector<Sql>& texts = entry->name == "sql" ? sql : dialectSql[entry->name];
                    texts.push_back(cursor.sqlOf(item, fmt::format("{}.{}", path, entry->name)));
                }
            } else {
                cursor.refuseKey(*entry, keys);
            }
        }
        cursor.visit(*heading);
        operations.push_back(
            withTimesAfterStatements(withDialects(makeOperation(heading->name, sql, std::move(parameters)), dialectSql),
                                     times["work"], times["pauses"]));
    }
    return operations;
}

std::vector<CheckSpec> readChecks(TomlCursor& cursor, const std::vector<const TomlNode*>& tables) {
    std::vector<CheckSpec> checks;
    for (const auto& [heading, entries] : gather(cursor, tables, "check")) {
        const std::string path = "checks." + heading->name;
        CheckSpec& check = checks.emplace_back(CheckSpec{heading->name});
        for (const TomlNode* entry : entries) {
            if (entry->name == "sql") {
                check.sql = cursor.sqlOf(*entry, path + ".sql");
            } else if (entry->name == "grows_by") {
                check.growsBy = trimmed(cursor.textOf(*entry, path + ".grows_by"));
            } else {
                cursor.refuseKey(*entry, {"sql", "grows_by"});
            }
        }
        cursor.visit(*heading);
        if (trimmed(check.sql.text).empty() || check.growsBy.empty()) {
            throw InputError(path + " needs sql, a query for one whole number, and grows_by, an operation's name");
        }
    }
    return checks;
}

} // namespace pragmascope
