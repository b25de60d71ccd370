#pragma once

#include "core/sqlite/connection.h"
#include "core/support/random.h"

namespace pragmascope {

/// It points into a text.
sqlite::ValueView viewOf(const Literal& literal);

/// Values of one column, kept in memory so that drawing one needs no query.
class ColumnSample {
public:
    /// Up to a million values or 64 MiB; beyond that, an even sample of them. NULL is left out.
    void offer(const sqlite::ValueView& value, Random& random);
    std::size_t size() const { return values_.size(); }
    sqlite::ValueView operator[](std::size_t index) const;

    /// For this machine alone. A file that was cut short loads as empty, and failing to write it is no error.
    void save(const std::filesystem::path& file) const;
    /// Empty if there is no such file, or it is not whole.
    static ColumnSample load(const std::filesystem::path& file);

private:
    struct Stored {
        Literal literal;
        bool isBlob = false;
    };

    std::vector<Stored> values_;
    std::int64_t offered_ = 0;
    std::size_t bytes_ = 0;
    bool full_ = false;
};

} // namespace pragmascope
