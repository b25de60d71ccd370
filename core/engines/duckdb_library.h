// DuckDB's C API, found at run time, so that nothing of DuckDB is needed to build. It is the same in every 1.x.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace pragmascope::engines {

/// Each member is the function `duckdb_` and its name in snake case.
struct DuckDbLibrary {
    using Handle = void*;
    using Index = std::uint64_t;
    enum class State : int { Success, Error };
    enum class Returns : int { Rows = 3 };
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

    /// Any thread. It stays loaded. Throws InputError if it is missing, is not DuckDB, or is of another version.
    static const DuckDbLibrary& loaded();

    const char* (*libraryVersion)();
    void (*free)(void*);
    State (*createConfig)(Handle*);
    State (*setConfig)(Handle, const char*, const char*);
    void (*destroyConfig)(Handle*);
    State (*openExt)(const char*, Handle*, Handle, char**);
    void (*close)(Handle*);
    State (*connect)(Handle, Handle*);
    void (*disconnect)(Handle*);
    void (*interrupt)(Handle);

    State (*prepare)(Handle, const char*, Handle*);
    const char* (*prepareError)(Handle);
    void (*destroyPrepare)(Handle*);
    State (*bindNull)(Handle, Index);
    State (*bindInt64)(Handle, Index, std::int64_t);
    State (*bindDouble)(Handle, Index, double);
    State (*bindVarcharLength)(Handle, Index, const char*, Index);
    State (*bindBlob)(Handle, Index, const void*, Index);
    State (*executePrepared)(Handle, Result*);

    const char* (*resultError)(Result*);
    Returns (*resultReturnType)(Result);
    Index (*rowsChanged)(Result*);
    Index (*columnCount)(Result*);
    Type (*columnType)(Result*, Index);
    Handle (*columnLogicalType)(Result*, Index);
    std::uint8_t (*decimalScale)(Handle);
    Type (*decimalInternalType)(Handle);
    void (*destroyLogicalType)(Handle*);
    void (*destroyResult)(Result*);
    Handle (*fetchChunk)(Result);
    Index (*dataChunkGetSize)(Handle);
    Handle (*dataChunkGetVector)(Handle, Index);
    void (*destroyDataChunk)(Handle*);
    void* (*vectorGetData)(Handle);
    std::uint64_t* (*vectorGetValidity)(Handle);

    State (*appenderCreate)(Handle, const char*, const char*, Handle*);
    State (*appendNull)(Handle);
    State (*appendInt64)(Handle, std::int64_t);
    State (*appendDouble)(Handle, double);
    State (*appendVarcharLength)(Handle, const char*, Index);
    State (*appendBlob)(Handle, const void*, Index);
    State (*appenderEndRow)(Handle);
    State (*appenderClose)(Handle);
    const char* (*appenderError)(Handle);
    State (*appenderDestroy)(Handle*);
};

/// conda-forge's DuckDB needs the C++ runtime that lies beside it, which only a new process can have in place of the
/// system's. So this may restart the runner: see `restartWith`. What else is wrong is left for `loaded` to tell.
void makeDuckDbLoadable(std::span<char*> arguments);

} // namespace pragmascope::engines
