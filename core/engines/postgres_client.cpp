#include "core/engines/postgres_client.h"

#include "core/protocol/ported_sql.h"
#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "core/support/spelling.h"

#include <libpq-fe.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

namespace pragmascope::engines {
namespace {

using sqlite::Severity;
using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

// The identifiers of the built-in types, which never change.
enum class Type : Oid {
    Bool = 16,
    Bytea = 17,
    Int8 = 20,
    Int2 = 21,
    Int4 = 23,
    Float4 = 700,
    Float8 = 701,
    Numeric = 1700
};

Severity severityOf(std::string_view state) {
    // These are a serialization failure, a deadlock and lock_timeout.
    if (state == "40001" || state == "40P01" || state == "55P03") {
        return Severity::Conflict;
    }
    // These classes cover the connection, resources, shutdown, the system and corruption.
    constexpr std::array classes{"08", "53", "57P", "58", "XX"};
    const bool broken = std::ranges::any_of(classes, [&](const char* each) { return state.starts_with(each); });
    return broken ? Severity::Breakdown : Severity::Failure;
}

// `result` may be null.
[[noreturn]] void fail(PGconn* connection, const PGresult* result) {
    const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char* primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    std::string message = primary ? primary : PQerrorMessage(connection);
    message.erase(std::min(message.size(), message.find('\n')));
    const std::string known = state ? state : "08006";
    throw EngineError(sqlite::foreignCode("POSTGRES_" + known, severityOf(known), "PostgreSQL: " + message), message);
}

Result checked(PGconn* connection, PGresult* given) {
    Result result(given, PQclear);
    const ExecStatusType status = PQresultStatus(given);
    if (status == PGRES_COPY_IN || status == PGRES_COPY_OUT) {
        const std::string message = "COPY cannot be part of an operation";
        throw EngineError(sqlite::foreignCode("POSTGRES_COPY", Severity::Breakdown, message), message);
    }
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
        fail(connection, given);
    }
    return result;
}

sqlite::ValueView numberIn(const char* begin, const char* end) {
    if (std::int64_t whole = 0; std::from_chars(begin, end, whole) == std::from_chars_result{end, {}}) {
        return whole;
    }
    double real = 0;
    std::from_chars(begin, end, real);
    return real;
}

void showValue(Type type, const char* value, std::size_t length, sqlite::RowReader& reader) {
    const std::string_view text(value, length);
    switch (type) {
    case Type::Bool:
        reader.take(std::int64_t{text == "t"});
        break;
    case Type::Bytea: {
        const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
            PQunescapeBytea(reinterpret_cast<const unsigned char*>(value), &length), PQfreemem);
        reader.take(sqlite::Blob(reinterpret_cast<const char*>(bytes.get()), bytes ? length : 0));
        break;
    }
    case Type::Int2:
    case Type::Int4:
    case Type::Int8:
    case Type::Float4:
    case Type::Float8:
    case Type::Numeric:
        reader.take(numberIn(value, value + length));
        break;
    default:
        reader.take(text);
    }
}

void showRows(const PGresult* result, sqlite::RowReader& reader) {
    for (int row = 0; row < PQntuples(result); ++row) {
        reader.beginRow();
        for (int column = 0; column < PQnfields(result); ++column) {
            if (PQgetisnull(result, row, column)) {
                reader.take({});
            } else {
                showValue(Type{PQftype(result, column)}, PQgetvalue(result, row, column),
                          PQgetlength(result, row, column), reader);
            }
        }
    }
}

// NULL and blobs are left to the caller.
void appendPlain(std::string& text, const sqlite::ValueView& value) {
    std::visit(Overloaded{[&](std::int64_t whole) { text += std::to_string(whole); },
                          [&](double real) { text += formatExact(real); },
                          [&](std::string_view words) { text += words; }, [](const auto& /*other*/) {}},
               value);
}

// In COPY's text format.
void appendField(std::string& line, const sqlite::ValueView& value) {
    constexpr std::string_view special = "\\\t\n\r";
    if (std::holds_alternative<std::monostate>(value)) {
        line += "\\N";
    } else if (const auto* blob = std::get_if<sqlite::Blob>(&value)) {
        line.append(R"(\\x)").append(hexadecimal(*blob));
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
        for (const char letter : *text) {
            if (const std::size_t which = special.find(letter); which != std::string_view::npos) {
                line.append({'\\', "\\tnr"[which]});
            } else {
                line += letter;
            }
        }
    } else {
        appendPlain(line, value);
    }
}

/// The server works out each parameter's type from where it stands, as it does for most drivers.
class PostgresQuery final : public Query {
public:
    PostgresQuery(PGconn* connection, std::string name, const std::string& sql)
        : connection_(connection), name_(std::move(name)) {
        checked(connection_, PQprepare(connection_, name_.c_str(), sql.c_str(), 0, nullptr));
    }

    sqlite::RowCounts run(Values values, sqlite::RowReader* reader) override {
        texts_.resize(values.size());
        pointers_.assign(values.size(), nullptr);
        lengths_.assign(values.size(), 0);
        binary_.assign(values.size(), 0);
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (const auto* blob = std::get_if<sqlite::Blob>(&values[index])) {
                pointers_[index] = blob->empty() ? "" : blob->data();
                lengths_[index] = static_cast<int>(blob->size());
                binary_[index] = 1;
            } else if (!std::holds_alternative<std::monostate>(values[index])) {
                texts_[index].clear();
                appendPlain(texts_[index], values[index]);
                pointers_[index] = texts_[index].c_str();
            }
        }
        const Result result =
            checked(connection_, PQexecPrepared(connection_, name_.c_str(), static_cast<int>(values.size()),
                                                pointers_.data(), lengths_.data(), binary_.data(), 0));
        if (reader) {
            showRows(result.get(), *reader);
        }
        const bool onlyRead = std::string_view(PQcmdStatus(result.get())).starts_with("SELECT");
        const char* changed = PQcmdTuples(result.get()); // This is empty for a command that has no count.
        return {PQntuples(result.get()), onlyRead ? 0 : std::strtoll(changed, nullptr, 10), *changed == '\0'};
    }

private:
    PGconn* connection_;
    std::string name_;
    std::vector<std::string> texts_;
    std::vector<const char*> pointers_;
    std::vector<int> lengths_;
    std::vector<int> binary_;
};

template <class Function>
auto callWith(const PostgresLogin& login, Function function) {
    const std::string port = std::to_string(login.port);
    const std::array<const char*, 8> keys{"host", "port", "user", "password", "dbname", "sslmode", "gssencmode"};
    const std::array<const char*, 8> values{
        login.host.c_str(), port.c_str(), login.user.c_str(), login.password.c_str(), "postgres", "disable", "disable"};
    return function(keys.data(), values.data(), 0);
}

class PostgresClient final : public Client {
public:
    explicit PostgresClient(const PostgresLogin& login) {
        connection_.reset(callWith(login, PQconnectdbParams));
        if (PQstatus(handle()) != CONNECTION_OK) {
            fail(handle(), nullptr);
        }
        PQsetNoticeProcessor(handle(), [](void* /*nothing*/, const char* /*notice*/) {}, nullptr);
        cancel_.reset(PQgetCancel(handle()));
    }

    std::unique_ptr<Query> prepare(const std::string& sql) override {
        return std::make_unique<PostgresQuery>(handle(), newName(), sql);
    }

    void execute(const std::string& sql) override { ask(sql); }

    std::vector<std::string> planOf(const std::string& sql, Values values, Activity /*activity*/) override {
        std::string call = newName();
        const PostgresQuery prepared(handle(), call, sql);
        for (std::size_t index = 0; index < values.size(); ++index) {
            call += index == 0 ? "(NULL" : ", NULL";
        }
        // The plan that a prepared statement settles on, which holds for any value.
        execute("SET plan_cache_mode = force_generic_plan");
        const Result plan = ask("EXPLAIN (COSTS OFF) EXECUTE " + call + (values.empty() ? "" : ")"));
        execute("RESET plan_cache_mode");
        std::vector<std::string> lines(PQntuples(plan.get()));
        for (int row = 0; row < std::ssize(lines); ++row) {
            lines[row] = PQgetvalue(plan.get(), row, 0);
        }
        return lines;
    }

    void load(const std::string& table, const RowSource& nextRow) override {
        constexpr std::size_t enoughToSend = 64 << 10;
        const Result began(PQexec(handle(), ("COPY " + portedName(table) + " FROM STDIN").c_str()), PQclear);
        if (PQresultStatus(began.get()) != PGRES_COPY_IN) {
            fail(handle(), began.get());
        }
        std::string lines;
        const auto send = [&] {
            PQputCopyData(handle(), lines.data(), static_cast<int>(lines.size()));
            lines.clear();
        };
        for (Values row = nextRow(); !row.empty(); row = nextRow()) {
            for (const sqlite::ValueView& value : row) {
                appendField(lines, value);
                lines += &value == &row.back() ? '\n' : '\t';
            }
            if (lines.size() > enoughToSend) {
                send();
            }
        }
        send();
        PQputCopyEnd(handle(), nullptr);
        checked(handle(), PQgetResult(handle())); // Any failure above shows here.
    }

    PragmaList configure(const GroupSpec& group) override {
        const PragmaValue synchronous = group.pragma("synchronous").value_or("full");
        const bool waitsForDisk = synchronous == PragmaValue("full") || synchronous == PragmaValue("extra");
        // To PostgreSQL, zero is for ever, which is its default.
        const std::optional<PragmaValue> asked = group.pragma("busy_timeout");
        const std::int64_t timeout = asked ? std::max<std::int64_t>(1, std::get<std::int64_t>(*asked)) : 0;
        const Result set =
            ask(std::string("SELECT set_config('synchronous_commit', '") + (waitsForDisk ? "on" : "off") +
                "', false), set_config('lock_timeout', '" + std::to_string(timeout) + "', false)");
        const bool waits = std::string_view(PQgetvalue(set.get(), 0, 0)) == "on";
        return {{"journal_mode", "wal"},
                {"synchronous", waits ? "full" : "normal"},
                {"busy_timeout", asked ? std::optional<PragmaValue>(timeout) : std::nullopt}};
    }

    void interrupt() override {
        std::array<char, 256> ignored{};
        PQcancel(cancel_.get(), ignored.data(), ignored.size());
    }

private:
    PGconn* handle() { return connection_.get(); }
    std::string newName() { return "statement_" + std::to_string(++statements_); }

    // Unlike PQexec, PQexecParams refuses a second statement.
    Result ask(const std::string& sql) {
        return checked(handle(), PQexecParams(handle(), sql.c_str(), 0, nullptr, nullptr, nullptr, nullptr, 0));
    }

    std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
    std::unique_ptr<PGcancel, decltype(&PQfreeCancel)> cancel_{nullptr, PQfreeCancel};
    std::int64_t statements_ = 0;
};

} // namespace

std::unique_ptr<Client> connectToPostgres(const PostgresLogin& login) {
    return std::make_unique<PostgresClient>(login);
}

bool acceptsConnections(const PostgresLogin& login) {
    return callWith(login, PQpingParams) == PQPING_OK;
}

void forgetPostgresVariables() {
    std::vector<std::string> names;
    for (char** variable = environ; *variable; ++variable) {
        if (const std::string_view text = *variable; text.starts_with("PG")) {
            names.emplace_back(text.substr(0, text.find('=')));
        }
    }
    for (const std::string& name : names) {
        unsetenv(name.c_str()); // NOLINT(concurrency-mt-unsafe): see the header
    }
}

} // namespace pragmascope::engines
