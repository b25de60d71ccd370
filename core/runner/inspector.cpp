#include "core/runner/inspector.h"

#include "core/support/errors.h"
#include "core/support/format.h"

#include <cmath>

namespace pragmascope {

Inspector::Inspector(sqlite::Connection& connection, const JobMonitor& monitor, Phase phase, Duration deadline)
    : connection_(connection), guard_(connection, sqlite::SqlSource::Operation), monitor_(monitor), phase_(phase),
      deadline_(deadline) {}

void Inspector::vet(const TrialSpec& trial) {
    const auto prepareOnly = [](sqlite::Statement /*statement*/) {};
    for (const OperationSpec& operation : trial.operations) {
        for (const Sql& sql : operation.sql) {
            forEachStatement({"operation \"" + operation.name + '"', sql}, prepareOnly);
        }
        for (const ParameterSpec& parameter : operation.parameters) {
            if (parameter.generator == Generator::Column) {
                Subject subject = subjectOf(operation, parameter);
                subject.sql.text += " LIMIT 1";
                sample(subject, parameter, Random(0));
            }
        }
    }
    for (const CheckSpec& check : trial.checks) {
        vetCheck(check);
        valueOf(check);
    }
}

void Inspector::vetCheck(const CheckSpec& check) {
    const Subject subject = subjectOf(check);
    const std::string rule = "it must be a single query for one column, with no parameters";
    int statements = 0;
    forEachStatement(subject, [&](sqlite::Statement query) {
        if (++statements > 1 || !query.readsOnly() || query.columnCount() != 1 || query.parameterCount() > 0) {
            refuse(subject, rule);
        }
    });
    if (statements == 0) {
        refuse(subject, rule);
    }
}

ColumnSample Inspector::sample(const OperationSpec& operation, const ParameterSpec& parameter, Random random) {
    Subject subject = subjectOf(operation, parameter);
    if (firstRows_) {
        subject.sql.text += " LIMIT " + std::to_string(*firstRows_);
    }
    if (samples_.empty()) {
        return sample(subject, parameter, random);
    }
    const std::filesystem::path file = samples_ / std::to_string(std::hash<std::string>()(subject.sql.text));
    ColumnSample kept = ColumnSample::load(file);
    if (kept.size() == 0) {
        kept = sample(subject, parameter, Random(0));
        kept.save(file);
    }
    return kept;
}

ColumnSample Inspector::sample(const Subject& subject, const ParameterSpec& parameter, Random random) {
    ColumnSample sample;
    forEachStatement(subject, [&](sqlite::Statement query) {
        query.forEachValue([&](const sqlite::ValueView& value) { sample.offer(value, random); });
    });
    if (sample.size() == 0) {
        refuse(subject, parameter.table + "." + parameter.column + " holds no value to draw");
    }
    return sample;
}

std::int64_t Inspector::valueOf(const CheckSpec& check) {
    const Subject subject = subjectOf(check);
    std::optional<std::int64_t> found;
    const auto take = [&](const sqlite::ValueView& value) {
        const auto* real = std::get_if<double>(&value);
        if (found) {
            refuse(subject, "its query gives several rows, and must give one");
        } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            found = *whole;
        } else if (real && std::abs(*real) < 1e15 && *real == std::floor(*real)) {
            found = std::llround(*real);
        } else if (std::holds_alternative<std::monostate>(value)) {
            found = 0;
        } else {
            refuse(subject, "its query must give a whole number");
        }
    };
    forEachStatement(subject, [&](sqlite::Statement query) { query.forEachValue(take); });
    return found.value_or(0); // The row of a counter may be made by the first operation.
}

std::int64_t Inspector::rowsOf(const std::string& table) {
    return connection_.queryInteger("SELECT count(*) FROM " + sqlite::quotedName(table));
}

Inspector::Subject Inspector::subjectOf(const OperationSpec& operation, const ParameterSpec& parameter) {
    // On its own, a quoted name that is no column would be taken for a text.
    const std::string table = sqlite::quotedName(parameter.table);
    const std::string column = table + "." + sqlite::quotedName(parameter.column);
    return {"operation \"" + operation.name + "\", :" + parameter.name,
            {"SELECT " + column + " FROM " + table + " WHERE " + column + " IS NOT NULL", parameter.place}};
}

Inspector::Subject Inspector::subjectOf(const CheckSpec& check) {
    return {"check \"" + check.name + '"', check.sql};
}

void Inspector::forEachStatement(const Subject& subject, const std::function<void(sqlite::Statement)>& use) {
    const TimePoint began = Clock::now();
    TimePoint reportedAt = began;
    const auto poll = [&] {
        const TimePoint now = Clock::now();
        if (now - began > deadline_) {
            refuse(subject, "its query was stopped at the limit of " + formatDuration(deadline_));
        }
        if (now - reportedAt > 20ms) {
            reportedAt = now;
            monitor_({phase_, 1});
        }
    };
    try {
        connection_.supervise(poll, [&] { connection_.forEachStatement(subject.sql.text, at_, use); });
    } catch (const sqlite::Error& error) {
        if (sqlite::isBreakdown(error.code())) {
            throw;
        }
        refuse(subject, guard_.explain(error));
    }
}

void Inspector::refuse(const Subject& subject, const std::string& reason) const {
    throw InputError(subject.sql.place.prefixFor(subject.sql.text, at_) + subject.name + ": " + reason);
}

} // namespace pragmascope
