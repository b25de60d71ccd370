#pragma once

// What a runner tells of a user's database. A schema holds names and sizes, and no value from any row.

#include "core/support/enum_table.h"
#include "core/support/time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmascope {

/// Storage classes from narrow to wide. The SQL in core/engines that finds a column's widest value gives these numbers.
enum class Storage { Integer = 0, Real = 1, Text = 2, Bytes = 3 };

/// The names are those that SQLite's typeof() gives.
inline constexpr EnumNames<Storage> storageNames{
    {Storage::Integer, "integer"}, {Storage::Real, "real"}, {Storage::Text, "text"}, {Storage::Bytes, "blob"}};

struct Column {
    std::string name;
    int placeInKey = 0;    ///< The place in the primary key, from 1. Zero for a column outside the key.
    bool required = false; ///< The column is NOT NULL and has no default.
    bool generated = false;
    std::string parentTable{}; ///< The table that a foreign key refers to.
    std::string parentColumn{};
    // These come from the table's first rows, or failing those from the declared type.
    bool hasValues = false;
    bool varies = false;
    Storage storage = Storage::Text;
    std::int64_t length = 0;
    bool operator==(const Column&) const = default;
};

struct Index {
    std::string name;
    bool unique = false;
    bool partial = false;
    std::vector<std::string> columns{}; ///< An expression appears as an empty name.
    std::optional<std::int64_t> bytes{};
    bool operator==(const Index&) const = default;
};

struct Table {
    enum class Kind { Ordinary, WithoutRowid, View, FullText, Virtual };

    std::string name;
    Kind kind = Kind::Ordinary;
    std::vector<Column> columns{};
    std::vector<Index> indexes{};
    bool hasChecks = false;
    std::int64_t rowsAbout = 0; ///< A quick estimate, good only for ranking. Zero means that the table is empty.
    bool readable = true;
    std::string problem{}; ///< Why the table cannot be read or written: "no such collation sequence: NATSORT".
    // These two are empty until Task::Survey has counted them.
    std::optional<std::int64_t> rows{};
    std::optional<std::int64_t> bytes{};

    /// Finds a column by its name in any letter case, as SQLite does. Returns null if there is none.
    const Column* column(std::string_view columnName) const;
    /// Returns the INTEGER PRIMARY KEY, which SQLite numbers by itself, or null if there is none.
    const Column* rowidAlias() const;
    bool operator==(const Table&) const = default;
};

struct Schema {
    std::vector<Table> tables;
    std::int64_t bytes = 0;
    std::int64_t walBytes = 0;
    // The settings that are stored in the file.
    bool walMode = false;
    std::int64_t pageSize = 0;
    std::int64_t freePages = 0;
    std::string autoVacuum;
    std::string encoding;
    /// For a user's file, this names the cached snapshot of its present state, if there is one.
    std::string currentSnapshot;
    std::int64_t freeBytes = 0; ///< The free space in the cache folder, where snapshots go.
    /// A sentence for each table, index or trigger of a dump that this SQLite could not make.
    std::vector<std::string> leftOut;

    const Table* table(std::string_view tableName) const;
    bool operator==(const Schema&) const = default;
};

/// The result of running an operation and rolling it back.
struct Attempt {
    struct PlanLine {
        int depth = 0;
        std::string text;
        bool fullScan = false;
        bool operator==(const PlanLine&) const = default;
    };

    std::string operation;
    std::string error{}; ///< Empty if the operation worked.
    std::vector<PlanLine> plan{};
    Duration took{}; ///< The time that the last run took.
    std::int64_t rowsRead = 0;
    std::int64_t rowsChanged = 0;
    /// Task::Try gives the names of the columns and then the first rows here. They are shown, and never stored.
    std::vector<std::vector<std::string>> table{};

    bool scans() const;
    bool operator==(const Attempt&) const = default;
};

/// Says whether SQLite takes two names for the same, which ignores ASCII letter case.
bool isSameName(std::string_view one, std::string_view other);

} // namespace pragmascope
