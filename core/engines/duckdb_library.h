// DuckDB's C API, found at run time, so that nothing of DuckDB is needed to build. It is the same in every 1.x.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace pragmascope::engines {

/// Each member points to the C function whose name, after `duckdb_`, is given beside it.
struct DuckDbLibrary {
    using Handle = void*;
    using Index = std::uint64_t;
    enum class State : int { Success, Error };
    enum class Returns : int { Rows = 3 };
    enum class StatementType : int { Insert = 2, Update = 3, Delete = 5 };
    enum class Type : int {
        Boolean = 1,
        Int8 = 2,
        Int16 = 3,
        Int32 = 4,
        Int64 = 5,
        Uint8 = 6,
        Uint16 = 7,
        Uint32 = 8,
        Uint64 = 9,
        Float = 10,
        Double = 11,
        Int128 = 16,
        Text = 17,
        Blob = 18,
        Decimal = 19,
    };
    struct Result {
        std::array<std::uint64_t, 3> counts;
        std::array<void*, 3> pointers;
    };
    /// The address of a function, which converts to a pointer to a function of any type.
    struct Symbol {
        void* address;
        template <class Function>
        operator Function*() const {
            return reinterpret_cast<Function*>(address);
        }
    };

    /// Loads the library once, from any thread. Throws InputError if it is missing, not DuckDB, or of another version.
    static const DuckDbLibrary& loaded();

    /// Looks a function up, or throws InputError. It is the only member that is given at construction.
    std::function<Symbol(const std::string&)> find;

    const char* (*libraryVersion)() = find("library_version");
    void (*free)(void*) = find("free");
    State (*createConfig)(Handle*) = find("create_config");
    State (*setConfig)(Handle, const char*, const char*) = find("set_config");
    void (*destroyConfig)(Handle*) = find("destroy_config");
    State (*openExt)(const char*, Handle*, Handle, char**) = find("open_ext");
    void (*close)(Handle*) = find("close");
    State (*connect)(Handle, Handle*) = find("connect");
    void (*disconnect)(Handle*) = find("disconnect");
    void (*interrupt)(Handle) = find("interrupt");

    State (*prepare)(Handle, const char*, Handle*) = find("prepare");
    const char* (*prepareError)(Handle) = find("prepare_error");
    void (*destroyPrepare)(Handle*) = find("destroy_prepare");
    State (*bindNull)(Handle, Index) = find("bind_null");
    State (*bindInt64)(Handle, Index, std::int64_t) = find("bind_int64");
    State (*bindDouble)(Handle, Index, double) = find("bind_double");
    State (*bindVarcharLength)(Handle, Index, const char*, Index) = find("bind_varchar_length");
    State (*bindBlob)(Handle, Index, const void*, Index) = find("bind_blob");
    State (*executePrepared)(Handle, Result*) = find("execute_prepared");

    const char* (*resultError)(Result*) = find("result_error");
    Returns (*resultReturnType)(Result) = find("result_return_type");
    StatementType (*resultStatementType)(Result) = find("result_statement_type");
    Index (*rowsChanged)(Result*) = find("rows_changed");
    Index (*columnCount)(Result*) = find("column_count");
    Type (*columnType)(Result*, Index) = find("column_type");
    Handle (*columnLogicalType)(Result*, Index) = find("column_logical_type");
    std::uint8_t (*decimalScale)(Handle) = find("decimal_scale");
    Type (*decimalInternalType)(Handle) = find("decimal_internal_type");
    void (*destroyLogicalType)(Handle*) = find("destroy_logical_type");
    void (*destroyResult)(Result*) = find("destroy_result");
    Handle (*fetchChunk)(Result) = find("fetch_chunk");
    Index (*dataChunkGetSize)(Handle) = find("data_chunk_get_size");
    Handle (*dataChunkGetVector)(Handle, Index) = find("data_chunk_get_vector");
    void (*destroyDataChunk)(Handle*) = find("destroy_data_chunk");
    void* (*vectorGetData)(Handle) = find("vector_get_data");
    std::uint64_t* (*vectorGetValidity)(Handle) = find("vector_get_validity");

    State (*appenderCreate)(Handle, const char*, const char*, Handle*) = find("appender_create");
    State (*appendNull)(Handle) = find("append_null");
    State (*appendInt64)(Handle, std::int64_t) = find("append_int64");
    State (*appendDouble)(Handle, double) = find("append_double");
    State (*appendVarcharLength)(Handle, const char*, Index) = find("append_varchar_length");
    State (*appendBlob)(Handle, const void*, Index) = find("append_blob");
    State (*appenderEndRow)(Handle) = find("appender_end_row");
    State (*appenderClose)(Handle) = find("appender_close");
    const char* (*appenderError)(Handle) = find("appender_error");
    State (*appenderDestroy)(Handle*) = find("appender_destroy");
};

/// conda-forge's DuckDB needs the C++ runtime that lies beside it, which only a new process can have in place of the
/// system's. So this may restart the runner: see `restartWith`. What else is wrong is left for `loaded` to tell.
void makeDuckDbLoadable(std::span<char*> arguments);

} // namespace pragmascope::engines
