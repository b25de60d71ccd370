#include "core/engines/duckdb_server.h"

#include "core/engines/duckdb_result.h"
#include "core/engines/rows.h"
#include "core/engines/supervision.h"
#include "core/support/host.h"
#include "core/support/overloaded.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

namespace pragmascope::engines {
namespace {

using Handle = DuckDbLibrary::Handle;
using State = DuckDbLibrary::State;
using sqlite::Severity;

// DuckDB's messages begin with their kind: "Constraint Error: …".
[[noreturn]] void fail(const char* words) {
    std::string message = words ? words : "Invalid Error: it gave no reason";
    message.erase(std::min(message.size(), message.find('\n')));
    const std::size_t kindEnds = message.find(" Error: ");
    std::string kind = kindEnds == std::string::npos ? "Error" : message.substr(0, kindEnds);
    std::ranges::transform(kind, kind.begin(),
                           [](unsigned char letter) { return letter == ' ' ? '_' : std::toupper(letter); });
    Severity severity = Severity::Failure;
    if (kind == "TRANSACTIONCONTEXT" && message.find("onflict") != std::string::npos) {
        kind = "CONFLICT";
        severity = Severity::Conflict;
    } else if (kind == "IO" || kind == "OUT_OF_MEMORY" || kind == "FATAL" || kind == "INTERNAL") {
        severity = Severity::Breakdown;
    }
    throw EngineError(sqlite::foreignCode("DUCKDB_" + kind, severity, "DuckDB: " + message), message);
}

// Only the details that hold no value are taken from each operator, since a filter shows its constants.
void describeSteps(const nlohmann::json& steps, std::size_t depth, std::vector<std::string>& lines) {
    constexpr std::string_view schema = "trial.main.";
    for (const nlohmann::json& step : steps) {
        std::string line = std::string(2 * depth, ' ') + step.value("name", step.value("operator_name", ""));
        line.erase(line.find_last_not_of(' ') + 1);
        const nlohmann::json details = step.value("extra_info", nlohmann::json::object());
        for (const char* key : {"Table", "Type"}) {
            if (details.contains(key) && details[key].is_string()) {
                const std::string detail = details[key];
                line.append(", ").append(detail, detail.starts_with(schema) ? schema.size() : 0);
            }
        }
        lines.push_back(std::move(line));
        describeSteps(step.value("children", nlohmann::json::array()), depth + 1, lines);
    }
}

class DuckDbQuery final : public Query {
public:
    DuckDbQuery(Handle connection, const std::string& sql) {
        if (duckdb_.prepare(connection, sql.c_str(), statement_.address()) != State::Success) {
            fail(duckdb_.prepareError(*statement_));
        }
    }

    sqlite::RowCounts run(Values values, sqlite::RowReader* reader) override {
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (bind(index + 1, values[index]) != State::Success) {
                fail(duckdb_.prepareError(*statement_));
            }
        }
        Owned result(duckdb_.destroyResult);
        if (duckdb_.executePrepared(*statement_, result.address()) != State::Success) {
            fail(duckdb_.resultError(result.address()));
        }
        using enum DuckDbLibrary::StatementType;
        const DuckDbLibrary::StatementType type = duckdb_.resultStatementType(*result);
        const bool changesRows = type == Insert || type == Update || type == Delete;
        if (duckdb_.resultReturnType(*result) != DuckDbLibrary::Returns::Rows) {
            return {0, static_cast<std::int64_t>(duckdb_.rowsChanged(result.address())), !changesRows};
        }
        // With RETURNING, DuckDB counts no changes, and returns a row for each.
        const std::int64_t returned = fetchRows(*result, reader);
        return {returned, changesRows ? returned : 0};
    }

private:
    State bind(DuckDbLibrary::Index place, const sqlite::ValueView& value) {
        Handle to = *statement_;
        return std::visit(
            Overloaded{
                [&](std::monostate) { return duckdb_.bindNull(to, place); },
                [&](std::int64_t whole) { return duckdb_.bindInt64(to, place, whole); },
                [&](double real) { return duckdb_.bindDouble(to, place, real); },
                [&](std::string_view text) { return duckdb_.bindVarcharLength(to, place, text.data(), text.size()); },
                [&](sqlite::Blob bytes) { return duckdb_.bindBlob(to, place, bytes.data(), bytes.size()); }},
            value);
    }

    const DuckDbLibrary& duckdb_ = DuckDbLibrary::loaded();
    Owned<Handle, void> statement_{duckdb_.destroyPrepare};
};

class DuckDbClient final : public Client {
public:
    explicit DuckDbClient(Handle database) {
        if (duckdb_.connect(database, connection_.address()) != State::Success) {
            fail("FATAL Error: it takes no connection");
        }
    }

    std::unique_ptr<Query> prepare(const std::string& sql) override {
        return std::make_unique<DuckDbQuery>(*connection_, sql);
    }

    void execute(const std::string& sql) override { DuckDbQuery(*connection_, sql).run({}, nullptr); }

    // DuckDB decides whether to use an index only as a scan runs. Until then it calls the scan sequential.
    std::vector<std::string> planOf(const std::string& sql, Values values, Activity activity) override {
        const bool runs = activity == Activity::Read;
        TextRows answer;
        DuckDbQuery(*connection_, (runs ? "EXPLAIN (ANALYZE, FORMAT JSON) " : "EXPLAIN (FORMAT JSON) ") + sql)
            .run(values, &answer);
        const auto plan = nlohmann::json::parse(answer.rows.at(0).back(), nullptr, false);
        const nlohmann::json::json_pointer steps(runs ? "/children/0/children" : "");
        std::vector<std::string> lines;
        if (plan.contains(steps) && plan[steps].is_array()) {
            describeSteps(plan[steps], 0, lines);
        }
        return lines;
    }

    void load(const std::string& table, const RowSource& nextRow) override {
        Owned appender(duckdb_.appenderDestroy);
        const auto require = [&](State state) {
            if (state != State::Success) {
                fail(duckdb_.appenderError(*appender));
            }
        };
        require(duckdb_.appenderCreate(*connection_, nullptr, table.c_str(), appender.address()));
        Handle to = *appender;
        const Overloaded append{
            [&](std::monostate) { return duckdb_.appendNull(to); },
            [&](std::int64_t whole) { return duckdb_.appendInt64(to, whole); },
            [&](double real) { return duckdb_.appendDouble(to, real); },
            [&](std::string_view text) { return duckdb_.appendVarcharLength(to, text.data(), text.size()); },
            [&](sqlite::Blob bytes) { return duckdb_.appendBlob(to, bytes.data(), bytes.size()); }};
        for (Values row = nextRow(); !row.empty(); row = nextRow()) {
            for (const sqlite::ValueView& value : row) {
                require(std::visit(append, value));
            }
            require(duckdb_.appenderEndRow(to));
        }
        require(duckdb_.appenderClose(to));
    }

    // DuckDB syncs its log at every commit, and the second of two writers of a row fails without waiting.
    PragmaList configure(const GroupSpec& group) override {
        if (!group.does(Activity::Write)) {
            return {{"journal_mode", "wal"},
                    {"synchronous", group.pragma("synchronous")},
                    {"busy_timeout", group.pragma("busy_timeout")}};
        }
        return {{"journal_mode", "wal"}, {"synchronous", "full"}, {"busy_timeout", 0}};
    }

    void interrupt() override { duckdb_.interrupt(*connection_); }

private:
    const DuckDbLibrary& duckdb_ = DuckDbLibrary::loaded();
    Owned<Handle, void> connection_{duckdb_.disconnect};
};

class DuckDbServer final : public Server {
public:
    DuckDbServer(const std::filesystem::path& file, std::int64_t memoryBytes) {
        Owned config(duckdb_.destroyConfig);
        duckdb_.createConfig(config.address());
        const std::vector<std::pair<std::string, std::string>> settings{
            {"threads", std::to_string(host::cores())}, {"memory_limit", std::to_string(memoryBytes) + "B"},
            {"autoinstall_known_extensions", "false"},  {"autoload_known_extensions", "false"},
            {"enable_external_access", "false"},        {"lock_configuration", "true"}};
        for (const auto& [name, value] : settings) {
            if (duckdb_.setConfig(*config, name.c_str(), value.c_str()) != State::Success) {
                throw std::runtime_error("DuckDB refuses the setting " + name);
            }
        }
        char* words = nullptr;
        if (duckdb_.openExt(file.c_str(), database_.address(), *config, &words) != State::Success) {
            const std::unique_ptr<char, void (*)(void*)> owned(words, duckdb_.free);
            fail(owned.get());
        }
    }

    std::unique_ptr<Client> connect() override { return std::make_unique<DuckDbClient>(*database_); }

    Software describe() override {
        return {"DuckDB", std::string(duckdb_.libraryVersion()).substr(1),
                textOf(*connect(), "SELECT string_agg(name || '=' || value, ', ' ORDER BY name) FROM duckdb_settings() "
                                   "WHERE name IN ('threads', 'memory_limit', 'enable_external_access')")};
    }

    void settle(const JobMonitor& monitor) override {
        DuckDbClient client(*database_);
        supervise(client, monitor, {Phase::Loading, 1}, [&] {
            client.execute("ANALYZE");
            client.execute("CHECKPOINT");
        });
    }

private:
    const DuckDbLibrary& duckdb_ = DuckDbLibrary::loaded();
    Owned<Handle, void> database_{duckdb_.close};
};

} // namespace

std::unique_ptr<Server> openDuckDb(const std::filesystem::path& scratch, std::int64_t memoryBytes) {
    return std::make_unique<DuckDbServer>(scratch / "trial.duckdb", memoryBytes);
}

} // namespace pragmascope::engines
