#include "core/engines/duckdb_result.h"

#include <cmath>
#include <cstring>
#include <vector>

namespace pragmascope::engines {
namespace {

using Index = DuckDbLibrary::Index;
using Type = DuckDbLibrary::Type;

struct Int128 {
    std::uint64_t low;
    std::int64_t high;
};

// The bytes follow the length if they fit, and otherwise the last eight point to them.
struct Bytes {
    std::uint32_t length;
    std::array<char, 12> rest;

    std::string_view view() const {
        const char* first = rest.data();
        if (length > rest.size()) {
            std::memcpy(static_cast<void*>(&first), &rest[4], sizeof first);
        }
        return {first, length};
    }
};

sqlite::ValueView numberOf(const Int128& wide) {
    const auto narrow = static_cast<std::int64_t>(wide.low);
    if (wide.high == (narrow < 0 ? -1 : 0)) {
        return narrow;
    }
    return std::ldexp(static_cast<double>(wide.high), 64) + static_cast<double>(wide.low);
}

/// One column of the current chunk.
struct ColumnView {
    Type type;
    int decimals = 0;
    const void* data = nullptr;
    const std::uint64_t* present = nullptr; ///< A bit a row. Null if there is no NULL.

    template <class Stored>
    const Stored& as(Index row) const {
        return static_cast<const Stored*>(data)[row];
    }

    sqlite::ValueView storedAt(Index row) const {
        switch (type) {
        case Type::Boolean:
        case Type::Uint8:
            return std::int64_t{as<std::uint8_t>(row)};
        case Type::Int8:
            return std::int64_t{as<std::int8_t>(row)};
        case Type::Int16:
            return std::int64_t{as<std::int16_t>(row)};
        case Type::Uint16:
            return std::int64_t{as<std::uint16_t>(row)};
        case Type::Int32:
            return std::int64_t{as<std::int32_t>(row)};
        case Type::Uint32:
            return std::int64_t{as<std::uint32_t>(row)};
        case Type::Int64:
            return as<std::int64_t>(row);
        case Type::Uint64:
            return numberOf({as<std::uint64_t>(row), 0});
        case Type::Int128:
            return numberOf(as<Int128>(row));
        case Type::Float:
            return double{as<float>(row)};
        case Type::Double:
            return as<double>(row);
        case Type::Text:
            return as<Bytes>(row).view();
        case Type::Blob:
            return sqlite::Blob(as<Bytes>(row).view());
        default:
            return {};
        }
    }

    sqlite::ValueView operator[](Index row) const {
        if (present && ((present[row / 64] >> (row % 64)) & 1U) == 0) {
            return {};
        }
        const sqlite::ValueView stored = storedAt(row);
        if (decimals == 0) {
            return stored;
        }
        const auto* whole = std::get_if<std::int64_t>(&stored);
        return (whole ? static_cast<double>(*whole) : std::get<double>(stored)) / std::pow(10.0, decimals);
    }
};

std::vector<ColumnView> columnsOf(const DuckDbLibrary& duckdb, DuckDbLibrary::Result& result) {
    std::vector<ColumnView> columns(duckdb.columnCount(&result));
    for (Index index = 0; index < columns.size(); ++index) {
        columns[index].type = duckdb.columnType(&result, index);
        if (columns[index].type == Type::Decimal) {
            Owned logical(duckdb.destroyLogicalType, duckdb.columnLogicalType(&result, index));
            columns[index] = {duckdb.decimalInternalType(*logical), duckdb.decimalScale(*logical)};
        }
    }
    return columns;
}

} // namespace

std::int64_t fetchRows(DuckDbLibrary::Result& result, sqlite::RowReader* reader) {
    const DuckDbLibrary& duckdb = DuckDbLibrary::loaded();
    std::vector<ColumnView> columns = columnsOf(duckdb, result);
    std::int64_t returned = 0;
    while (DuckDbLibrary::Handle fetched = duckdb.fetchChunk(result)) {
        Owned chunk(duckdb.destroyDataChunk, fetched);
        for (Index index = 0; index < columns.size(); ++index) {
            DuckDbLibrary::Handle vector = duckdb.dataChunkGetVector(*chunk, index);
            columns[index].data = duckdb.vectorGetData(vector);
            columns[index].present = duckdb.vectorGetValidity(vector);
        }
        const Index rows = duckdb.dataChunkGetSize(*chunk);
        returned += static_cast<std::int64_t>(rows);
        for (Index row = 0; reader && row < rows; ++row) {
            reader->beginRow();
            for (const ColumnView& column : columns) {
                reader->take(column[row]);
            }
        }
    }
    return returned;
}

} // namespace pragmascope::engines
