#pragma once

#include "core/engines/duckdb_library.h"
#include "core/sqlite/connection.h"

namespace pragmascope::engines {

/// Fetches every chunk of `result`, and shows the rows to `reader`, which may be null. Numbers, text and blobs come as
/// SQLite has them, and a value of any other type as NULL. Returns the number of rows.
std::int64_t fetchRows(DuckDbLibrary::Result& result, sqlite::RowReader* reader);

/// Owns one of DuckDB's handles, which are all released through their address.
template <class Held, class Released>
class Owned {
public:
    explicit Owned(Released (*release)(Held*), Held held = {}) : release_(release), held_(held) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { release_(&held_); }

    Held& operator*() { return held_; }
    Held* address() { return &held_; }

private:
    Released (*release_)(Held*);
    Held held_;
};

} // namespace pragmascope::engines
