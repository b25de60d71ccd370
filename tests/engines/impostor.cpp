// Built as a library that gives itself out as a SQLite and a DuckDB of long ago.

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): their names
extern "C" const char* sqlite3_libversion() {
    return "3.31.1";
}

extern "C" int sqlite3_libversion_number() {
    return 3'031'001;
}

extern "C" const char* duckdb_library_version() {
    return "v0.9.2";
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
