#pragma once

// What a runner tells of a user's database. A schema holds names and sizes, and no value from any row.

#include "core/support/enum_table.h"
#include "core/support/time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmascope {

/// From narrow to wide. The SQL that finds a column's widest value, in core/engines, gives these numbers.
enum class Storage { Integer = 0, Real = 1, Text = 2, Bytes = 3 };

/// As SQLite's typeof() spells them.
inline constexpr EnumNames<Storage> storageNames{
    {Storage::Integer, "integer"}, {Storage::Real, "real"}, {Storage::Text, "text"}, {Storage::Bytes, "blob"}};

struct Column {
    std::string name;
    int placeInKey = 0;    ///< From 1. Zero if it is not in the primary key.
    bool required = false; ///< NOT NULL, with no default.
    bool generated = false;
    std::string parentTable{}; ///< What it refers to, if it is a foreign key.
    std::string parentColumn{};
    // From the table's first rows, or failing those from the declared type.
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
    std::vector<std::string> columns{}; ///< An expression is an empty name.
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
    std::int64_t rowsAbout = 0; ///< Known at once, and good only for ranking. Zero exactly if it is empty.
    bool readable = true;
    std::string problem{}; ///< Why it cannot be read, or else written: "no such collation sequence: NATSORT".
    // Once they have been counted.
    std::optional<std::int64_t> rows{};
    std::optional<std::int64_t> bytes{};

    /// In any letter case, as SQLite takes names. Null if there is none.
    const Column* column(std::string_view columnName) const;
    /// The INTEGER PRIMARY KEY, which numbers itself. Null if there is none.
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
    /// Of a file: the snapshot that is as it is now, if one has been taken.
    std::string currentSnapshot;
    std::int64_t freeBytes = 0; ///< Where snapshots go.
    /// A sentence for each table, index or trigger of a dump that this SQLite could not make.
    std::vector<std::string> leftOut;

    const Table* table(std::string_view tableName) const;
    bool operator==(const Schema&) const = default;
};

/// An operation, run on a copy and rolled back.
struct Attempt {
    struct PlanLine {
        int depth = 0;
        std::string text;
        bool fullScan = false;
        bool operator==(const PlanLine&) const = default;
    };

    std::string operation;
    std::string error{}; ///< Empty if it worked.
    std::vector<PlanLine> plan{};
    Duration took{}; ///< Its last run.
    std::int64_t rowsRead = 0;
    std::int64_t rowsChanged = 0;
    /// The names of the columns and then the first rows, for the screen alone. Only from Task::Try.
    std::vector<std::vector<std::string>> table{};

    bool scans() const;
    bool operator==(const Attempt&) const = default;
};

/// Whether two names are the same to SQLite.
bool isSameName(std::string_view one, std::string_view other);

} // namespace pragmascope
