#include "core/lessons/trace.h"

#include "core/lessons/narration.h"
#include "core/lessons/phrases.h"
#include "core/lessons/script.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "core/support/spelling.h"

#include <nlohmann/json.hpp>

namespace pragmascope::sandbox {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const std::vector<std::vector<Literal>>& rows) {
    Json all = Json::array();
    for (const std::vector<Literal>& row : rows) {
        Json& values = all.emplace_back(Json::array());
        for (const Literal& value : row) {
            values.push_back(std::visit(
                Overloaded{[](std::monostate) { return Json(); }, [](const auto& held) { return Json(held); }}, value));
        }
    }
    return all;
}

Json jsonOf(const DatabaseSummary& summary) {
    Json rows = Json::object();
    for (const DatabaseSummary::Table& table : summary.tables) {
        rows[table.name] = table.rows;
    }
    return {{"rows", rows}, {"integrity", summary.integrity}};
}

Json jsonOf(const std::vector<PageRead>& reads) {
    static constexpr EnumNames<Source> sources{{Source::File, "file"}, {Source::Log, "wal"}, {Source::Map, "mmap"}};
    Json all = Json::array();
    for (const PageRead& read : reads) {
        Json& entry = all.emplace_back(Json{{"page", read.page}, {"from", sources[read.source]}});
        if (read.source == Source::Log) {
            entry["frame"] = read.frame;
        }
    }
    return all;
}

Json locksOf(const State& state) {
    Json locks{{"database", Json::object()}, {"write", nullptr}, {"checkpoint", nullptr}, {"read", Json::object()}};
    for (const ConnectionState& each : state.connections) {
        if (each.locks.level != HeldLock::None) {
            locks["database"][each.name] = lowercase(nameOf(each.locks.level));
        }
        if (each.locks.write) {
            locks["write"] = each.name;
        }
        if (each.locks.checkpoint) {
            locks["checkpoint"] = each.name;
        }
        if (const auto& read = each.locks.read) {
            locks["read"][each.name] = {{"slot", read->slot}, {"mark", read->mark}, {"snapshot", read->snapshot}};
        }
    }
    return locks;
}

void addOutcome(const Outcome& outcome, Json& entry) {
    entry["code"] = outcome.code;
    entry["message"] = outcome.ok() ? Json() : Json(outcome.message);
    entry["columns"] = outcome.columns;
    entry["rows"] = jsonOf(outcome.rows);
    entry["row_count"] = outcome.rowCount;
    entry["waited_ms"] = toMilliseconds(outcome.waited);
    entry["syncs"] = outcome.effects.syncs;
    entry["reads"] = jsonOf(outcome.reads);
    if (outcome.copy) {
        entry["copy"] = jsonOf(*outcome.copy);
    }
    if (outcome.actual) {
        entry["database"] = jsonOf(*outcome.actual);
    }
}

Json entryOf(const Transcript& transcript, std::size_t number) {
    const Step& step = transcript.steps()[number];
    const std::optional<std::size_t> end = transcript.endOf(number);
    const Moment& last = transcript.moments()[transcript.lastMomentOf(number)];
    const State& state = *last.after;
    Json entry{{"step", lineOf(step)},
               {"action", idOf(step.action)},
               {"connection", step.connection.empty() ? Json() : Json(step.connection)},
               {"sql", verbOf(step) == Verb::None ? Json() : Json(step.text)},
               {"code", nullptr}};
    if (end) {
        addOutcome(*transcript.moments()[*end].outcome, entry);
        entry["explanation"] = narrate(transcript.moments()[*end]);
    }
    entry["wal"] = {{"frames", state.log.committed},
                    {"backfilled", state.log.backfilled},
                    {"bytes", state.log.bytes.value_or(0)},
                    {"uncommitted", state.log.current - state.log.committed},
                    {"stale", state.log.frames.size() - state.log.current}};
    entry["journal"] = state.journal ? Json{{"bytes", state.journal->bytes}, {"pages", state.journal->pages}} : Json();
    entry["file_bytes"] = state.file.bytes;
    entry["locks"] = locksOf(state);
    entry["waiting"] = Json::array();
    for (const ConnectionState& each : state.connections) {
        if (each.doing == ConnectionActivity::Waiting) {
            entry["waiting"].push_back(each.name);
        }
    }
    return entry;
}

} // namespace

std::string describeState(const State& state) {
    std::string text =
        state.journal ? "Journal: " + formatCount(std::ssize(state.journal->pages), "page") : "No journal";
    if (state.walMode) {
        text = "WAL: " + summaryOf(state.log);
    }
    for (const ConnectionState& each : state.connections) {
        if (each.doing == ConnectionActivity::Waiting || each.locks.level > HeldLock::Shared || state.isReading(each)) {
            text += " | " + each.name + ": " + statusOf(state, each);
        }
    }
    return text;
}

std::vector<std::vector<std::string>> tableOf(const Outcome& outcome) {
    constexpr std::size_t mostRows = 20;
    std::vector<std::vector<std::string>> table;
    if (outcome.rowCount < 2) {
        return table;
    }
    table.emplace_back();
    for (const std::string& column : outcome.columns) {
        table.back().push_back(shortened(column));
    }
    for (const std::vector<Literal>& row : std::span(outcome.rows).first(std::min(mostRows, outcome.rows.size()))) {
        table.emplace_back();
        for (const Literal& value : row) {
            table.back().push_back(shortened(textOf(value)));
        }
    }
    if (outcome.rowCount >= std::ssize(table)) {
        table.emplace_back(outcome.columns.size(), "…");
    }
    return table;
}

// Each step is one line, which keeps a long trace's JSON tree out of memory and makes it easy to read.
std::string traceJsonOf(const Transcript& transcript) {
    const auto text = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
    std::string json = R"({"format":1,"sqlite_version":)" + text(transcript.sqliteVersion) + R"(,"steps":[)";
    for (std::size_t number = 0; number < transcript.stepsAnswered(); ++number) {
        json += (number == 0 ? "\n" : ",\n") + text(entryOf(transcript, number));
    }
    return json + "\n]}\n";
}

} // namespace pragmascope::sandbox
