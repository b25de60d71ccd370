#include "core/engines/answers.h"

#include "core/engines/supervision.h"
#include "core/support/format.h"
#include "core/support/overloaded.h"

#include <cmath>
#include <utility>

namespace pragmascope::engines {
namespace {

std::uint64_t hashOf(double real) {
    if (!std::isfinite(real)) {
        return real > 0 ? 1 : 2;
    }
    // One engine's 5 is another's 5.0, or its 4.999999999999.
    if (std::abs(real) < 9e18 && std::abs(real - std::round(real)) <= 1e-12 * std::max(1.0, std::abs(real))) {
        return std::llround(real);
    }
    // Rounded at an odd place, where no round decimal or binary number lies.
    int exponent = 0;
    const double digits = std::floor(std::ldexp(std::frexp(real, &exponent), 30) + 0.371);
    return std::hash<double>()(std::ldexp(digits, exponent));
}

// Returns false if SQLite fails, which the trial's workers will count.
bool readInSqlite(const OperationSpec& spec, const Arguments& arguments, sqlite::Connection& dataset,
                  const JobMonitor& monitor, Digest& answer) {
    bool worked = true;
    const auto run = [&](sqlite::Statement statement) {
        for (std::size_t parameter = 0; parameter < spec.parameters.size(); ++parameter) {
            if (const int index = statement.indexOf(spec.parameters[parameter].name)) {
                statement.bindValue(index, arguments[parameter]);
            }
        }
        std::int64_t rows = 0;
        worked = worked && statement.tryRun(answer, rows) == sqlite::ResultCode::Ok;
    };
    for (const Sql& sql : spec.sql) {
        std::size_t at = 0;
        dataset.supervise([&] { monitor({Phase::Loading, 1}); }, [&] { dataset.forEachStatement(sql.text, at, run); });
    }
    return worked;
}

std::string describeDifference(const Digest& sqliteAnswer, const Digest& engineAnswer) {
    if (sqliteAnswer.rows() != engineAnswer.rows()) {
        return "gives " + formatCount(engineAnswer.rows(), "row") + " where SQLite gives " +
               formatCount(sqliteAnswer.rows());
    }
    return "gives other values than SQLite. A LIMIT needs an ORDER BY without ties, a column of mixed types becomes "
           "text, and the engines differ in division, LIKE and dates";
}

} // namespace

void Digest::startOver() {
    rows_ = 0;
    earlierRows_ = row_ = 0;
}

void Digest::beginRow() {
    ++rows_;
    earlierRows_ += std::exchange(row_, 0);
}

void Digest::take(const sqlite::ValueView& value) {
    const std::hash<std::string_view> hashText;
    const std::uint64_t hash = std::visit(
        Overloaded{[](std::monostate) -> std::uint64_t { return 0x6e756c6c'6e756c6cU; },
                   [](std::int64_t whole) -> std::uint64_t { return whole; },
                   [](double real) -> std::uint64_t { return hashOf(real); },
                   [&](std::string_view text) -> std::uint64_t { return hashText(text); },
                   [&](sqlite::Blob bytes) -> std::uint64_t { return hashText({bytes.data(), bytes.size()}); }},
        value);
    row_ = Random(row_, hash).next();
}

std::int64_t compareAnswers(const Operation& operation, sqlite::Connection& dataset, Client& client,
                            const TrialSpec& trial, const JobMonitor& monitor) {
    const OperationSpec& spec = operation.spec();
    const JobMonitor bounded = withDeadline(monitor, "operation \"" + spec.name + '"');
    PortedOperation ported(client, spec, trial.engine);
    Arguments arguments(operation);
    Random seeds(trial.seed);
    const std::int64_t wanted = spec.parameters.empty() ? 1 : 20;
    std::int64_t agreed = 0;
    for (const TimePoint enough = Clock::now() + 500ms; agreed < wanted && Clock::now() < enough; ++agreed) {
        arguments.draw(seeds.next(), agreed);
        Digest sqliteAnswer;
        Digest engineAnswer;
        if (!readInSqlite(spec, arguments, dataset, bounded, sqliteAnswer)) {
            break;
        }
        try {
            supervise(client, bounded, {Phase::Loading, 1}, [&] {
                for (std::size_t statement = 0; statement < ported.statementCount(); ++statement) {
                    ported.run(statement, arguments, &engineAnswer);
                }
            });
        } catch (const EngineError& error) {
            error.throwIfTransient();
            refuseOperation(spec, trial.engine, std::string("fails where SQLite answers: ") + error.what());
        }
        if (sqliteAnswer != engineAnswer) {
            if (Digest again; readInSqlite(spec, arguments, dataset, bounded, again) && again == sqliteAnswer) {
                refuseOperation(spec, trial.engine, describeDifference(sqliteAnswer, engineAnswer));
            }
            return 0;
        }
    }
    return agreed;
}

} // namespace pragmascope::engines
