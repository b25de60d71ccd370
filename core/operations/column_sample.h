#pragma once

#include "core/sqlite/connection.h"
#include "core/support/random.h"

#include <span>

namespace pragmascope {

/// The view of a text points into `literal`.
sqlite::ValueView viewOf(const Literal& literal);

/// Rows of one or more columns, kept in memory so that drawing a value needs no query.
class ColumnSample {
public:
    /// Keeps up to a million values or 64 MiB, and beyond that an even sample of the rows. All rows have one width.
    void offer(std::span<const sqlite::ValueView> row, Random& random);

    /// The values are listed row after row.
    std::size_t size() const { return values_.size(); }
    sqlite::ValueView operator[](std::size_t index) const;

    /// Writes the sample in a format that is not portable. A failure to write is not an error.
    void save(const std::filesystem::path& file) const;
    /// Returns an empty sample if the file is missing or was cut short.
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
