#pragma once

#include "core/engines/ported_operation.h"

namespace pragmascope::engines {

/// A hash of a set of rows, in any order and from any engine. Real numbers count to about nine digits, since a sum
/// depends on the order of its terms.
class Digest final : public sqlite::RowReader {
public:
    void startOver() override;
    void beginRow() override;
    void take(const sqlite::ValueView& value) override;

    std::int64_t rows() const { return rows_; }
    bool operator==(const Digest& other) const { return rows_ == other.rows_ && sum() == other.sum(); }

private:
    std::uint64_t sum() const { return earlierRows_ + row_; }

    std::int64_t rows_ = 0;
    std::uint64_t earlierRows_ = 0;
    std::uint64_t row_ = 0;
};

/// Runs a read on SQLite and on the other engine with the same values, up to twenty times, and gives how often they
/// agreed. Throws InputError if they do not. A read whose answer varies in SQLite itself is not compared.
std::int64_t compareAnswers(const Operation& operation, sqlite::Connection& dataset, Client& client,
                            const TrialSpec& trial, const JobMonitor& monitor);

} // namespace pragmascope::engines
