#pragma once

#include "core/sqlite/connection.h"

namespace pragmascope {

/// The readings that an Audit takes of a database, in any engine.
class CheckSource {
public:
    CheckSource() = default;
    CheckSource(const CheckSource&) = delete;
    CheckSource& operator=(const CheckSource&) = delete;
    virtual ~CheckSource() = default;

    virtual std::int64_t valueOf(const CheckSpec& check) = 0;
    virtual std::int64_t rowsOf(const std::string& table) = 0;
};

/// Makes one whole number of what a check's query gives.
class CheckReading {
public:
    /// `refuse` is told what is wrong with the query, and throws.
    explicit CheckReading(std::function<void(const std::string&)> refuse) : refuse_(std::move(refuse)) {}

    void take(const sqlite::ValueView& value);
    /// NULL, the sum of no rows, counts as zero. So does no row, since the first operation may insert a counter's row.
    std::int64_t value() const { return found_.value_or(0); }

private:
    std::function<void(const std::string&)> refuse_;
    std::optional<std::int64_t> found_;
};

} // namespace pragmascope
