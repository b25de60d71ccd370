#pragma once

#include "core/datasets/job_monitor.h"
#include "core/operations/check_source.h"
#include "core/operations/parameter.h"
#include "core/operations/sample_source.h"
#include "core/sqlite/guard.h"

namespace pragmascope {

/// Queries a database with the experiment's own SQL, while no worker runs. That SQL may be untrusted, so it is guarded
/// and has a deadline. A fault in the SQL throws an InputError that names its place.
class Inspector final : public CheckSource {
public:
    /// `monitor` is told of `phase` while a query runs.
    Inspector(sqlite::Connection& connection, const JobMonitor& monitor, Phase phase, Duration deadline = 60s);

    /// Prepares every statement of the trial. It runs no operation, but tries the checks and the columns drawn from.
    void vet(const TrialSpec& trial);

    /// Limits column samples to the first `rows` rows, which is quick and good enough for a dry run.
    void drawFromTheFirst(int rows) { firstRows_ = rows; }
    /// Caches column samples in `folder`, so that only one trial pays for reading a large table.
    void keepSamplesIn(std::filesystem::path folder) { samples_ = std::move(folder); }
    ColumnSample sample(const OperationSpec& operation, const ParameterSpec& parameter, Random random);
    /// Says whether any statement reads or writes a virtual table. A script always may.
    bool usesVirtualTables(const OperationSpec& operation);

    /// Runs `dataset.setup`, and returns what each of its statements cost.
    std::vector<SetupCost> runSetup(const std::string& sql);
    /// Only prepares the operations' statements, for a database that has the schema and not the rows.
    void vetOperations(const TrialSpec& trial);

    std::int64_t valueOf(const CheckSpec& check) override;
    /// Counts the rows of a built-in table, which needs no deadline.
    std::int64_t rowsOf(const std::string& table) override;

private:
    /// Some SQL, and the name that messages give its operation or check.
    struct Subject {
        std::string name;
        Sql sql;
    };

    static Subject subjectOf(const OperationSpec& operation, const ParameterSpec& parameter);
    static Subject subjectOf(const CheckSpec& check);
    void forEachStatement(const Subject& subject, const std::function<void(sqlite::Statement)>& use);
    ColumnSample sample(const Subject& subject, const SampleSource& source, Random random);
    void vetCheck(const CheckSpec& check);
    [[noreturn]] void refuse(const Subject& subject, const std::string& reason) const;

    sqlite::Connection& connection_;
    sqlite::Guard guard_;
    const JobMonitor& monitor_;
    Phase phase_;
    Duration deadline_;
    std::optional<int> firstRows_;
    std::filesystem::path samples_;
    std::size_t at_ = 0; ///< An offset in the subject's SQL.
};

} // namespace pragmascope
