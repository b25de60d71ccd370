#include "core/operations/inspector.h"

#include "core/operations/query_plan.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <map>
#include <utility>

namespace pragmascope {

Inspector::Inspector(sqlite::Connection& connection, const JobMonitor& monitor, Phase phase, Duration deadline)
    : connection_(connection), guard_(connection, sqlite::SqlSource::Operation), monitor_(monitor), phase_(phase),
      deadline_(deadline) {}

void Inspector::vetOperations(const TrialSpec& trial) {
    const auto prepareOnly = [](sqlite::Statement /*statement*/) {};
    for (const OperationSpec& operation : trial.operations) {
        // A script's statement may name what an earlier one creates, so only running it can tell.
        for (const Sql& sql : operation.form == OperationForm::Script ? std::span<const Sql>() : operation.sql) {
            forEachStatement({"operation \"" + operation.name + '"', sql}, prepareOnly);
        }
    }
}

void Inspector::vet(const TrialSpec& trial) {
    vetOperations(trial);
    for (const OperationSpec& operation : trial.operations) {
        for (const ParameterSpec& parameter : operation.parameters) {
            if (parameter.drawsStoredValues()) {
                Subject subject = subjectOf(operation, parameter);
                subject.sql.text += " LIMIT 1";
                SampleSource source = SampleSource::of(operation, parameter);
                source.wordPattern.clear(); // The first row need not have a word.
                sample(subject, source, Random(0));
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
    const SampleSource source = SampleSource::of(operation, parameter);
    Subject subject = subjectOf(operation, parameter);
    if (firstRows_) {
        subject.sql.text += " LIMIT " + std::to_string(*firstRows_);
    }
    if (samples_.empty()) {
        return sample(subject, source, random);
    }
    const std::filesystem::path file =
        samples_ / std::to_string(std::hash<std::string>()(subject.sql.text + source.wordPattern));
    ColumnSample kept = ColumnSample::load(file);
    if (kept.size() == 0) {
        kept = sample(subject, source, Random(0));
        kept.save(file);
    }
    return kept;
}

ColumnSample Inspector::sample(const Subject& subject, const SampleSource& source, Random random) {
    ColumnSample sample;
    std::vector<sqlite::ValueView> row(source.columns.size());
    forEachStatement(subject, [&](sqlite::Statement query) {
        while (query.nextRow()) {
            std::ranges::generate(row, [&query, column = 0]() mutable { return query.valueAt(column++); });
            source.offer(row, sample, random);
        }
    });
    if (sample.size() == 0 && row.size() > 1) {
        refuse(subject, "no row of " + source.table + " has a value in each of " + listOf(source.columns, "and"));
    }
    if (sample.size() == 0) {
        refuse(subject, source.table + "." + source.columns.front() + " holds no " +
                            (source.wordPattern.empty() ? "value" : "word") + " to draw");
    }
    return sample;
}

bool Inspector::usesVirtualTables(const OperationSpec& operation) {
    return operation.form == OperationForm::Script ||
           std::ranges::any_of(statementsOf(operation), [this](const std::string& sql) {
               try {
                   return pragmascope::usesVirtualTables(connection_, sql);
               } catch (const sqlite::Error&) {
                   return false; // The statement is refused, with its place, when a worker prepares it.
               }
           });
}

std::vector<SetupCost> Inspector::runSetup(const std::string& sql) {
    const auto bytesInUse = [this] {
        return (connection_.queryInteger("PRAGMA page_count") - connection_.queryInteger("PRAGMA freelist_count")) *
               connection_.queryInteger("PRAGMA page_size");
    };
    const Subject subject{"dataset.setup", {sql}};
    const bool wasInATransaction = connection_.inTransaction();
    std::vector<SetupCost> costs;
    forEachStatement(subject, [&](sqlite::Statement statement) {
        const std::int64_t before = bytesInUse();
        const TimePoint began = Clock::now();
        statement.run();
        costs.push_back({Clock::now() - began, bytesInUse() - before});
    });
    if (connection_.inTransaction() && !wasInATransaction) {
        refuse(subject, "it leaves a transaction open. End it with COMMIT");
    }
    return costs;
}

std::int64_t Inspector::valueOf(const CheckSpec& check) {
    const Subject subject = subjectOf(check);
    CheckReading reading([&](const std::string& reason) { refuse(subject, reason); });
    forEachStatement(subject, [&](sqlite::Statement query) {
        query.forEachValue([&](const sqlite::ValueView& value) { reading.take(value); });
    });
    return reading.value();
}

std::int64_t Inspector::rowsOf(const std::string& table) {
    return connection_.queryInteger("SELECT count(*) FROM " + sqlName(table));
}

Inspector::Subject Inspector::subjectOf(const OperationSpec& operation, const ParameterSpec& parameter) {
    return {"operation \"" + operation.name + "\", :" + parameter.name,
            {SampleSource::of(operation, parameter).query(), parameter.place}};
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
    const auto useWithoutQuoting = [&](sqlite::Statement statement) {
        try {
            use(std::move(statement));
        } catch (const sqlite::Error& error) {
            // A running statement's message can quote a row, and this one may be stored in a result.
            const std::string_view message = error.message();
            throw sqlite::Error(error.code(), std::string(trimmed(message.substr(0, message.find_first_of("'\":")))));
        }
    };
    try {
        connection_.supervise(poll, [&] { connection_.forEachStatement(subject.sql.text, at_, useWithoutQuoting); });
    } catch (const sqlite::Error& error) {
        if (sqlite::isBreakdown(error.code())) {
            throw;
        }
        refuse(subject, guard_.explain(error));
    }
}

void Inspector::refuse(const Subject& subject, const std::string& reason) const {
    throw InputError(subject.sql.place.within(subject.sql.text, at_), subject.name, reason);
}

} // namespace pragmascope
