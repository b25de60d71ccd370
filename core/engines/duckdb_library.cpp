#include "core/engines/duckdb_library.h"

#include "core/protocol/extras.h"
#include "core/runner/startup.h"
#include "core/support/errors.h"

#include <dlfcn.h>

#include <string>

namespace fs = std::filesystem;

namespace pragmascope::engines {
namespace {

/// Becomes a pointer to a function of any type.
struct Symbol {
    void* address;
    template <class Function>
    operator Function*() const {
        return reinterpret_cast<Function*>(address);
    }
};

// 1.2 is the first that can add a primary key to a table that has been loaded.
void requireKnownVersion(const fs::path& file, const std::string& version) {
    if (!version.starts_with("v1.") || version.starts_with("v1.0.") || version.starts_with("v1.1.")) {
        throw InputError(file.string() + " is DuckDB " + version + ", and Pragmascope needs 1.2 or a later 1.x");
    }
}

DuckDbLibrary load(const fs::path& file) {
    void* library = dlopen(file.c_str(), RTLD_NOW);
    if (!library) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message
        throw InputError(std::string("DuckDB's library cannot be loaded: ") + dlerror());
    }
    const auto find = [&](const std::string& name) {
        const Symbol symbol{dlsym(library, ("duckdb_" + name).c_str())};
        if (!symbol.address) {
            throw InputError(file.string() + " is not DuckDB's library: it lacks duckdb_" + name);
        }
        return symbol;
    };
    const decltype(DuckDbLibrary::libraryVersion) version = find("library_version");
    requireKnownVersion(file, version());
    return {.libraryVersion = version,
            .free = find("free"),
            .createConfig = find("create_config"),
            .setConfig = find("set_config"),
            .destroyConfig = find("destroy_config"),
            .openExt = find("open_ext"),
            .close = find("close"),
            .connect = find("connect"),
            .disconnect = find("disconnect"),
            .interrupt = find("interrupt"),
            .prepare = find("prepare"),
            .prepareError = find("prepare_error"),
            .destroyPrepare = find("destroy_prepare"),
            .bindNull = find("bind_null"),
            .bindInt64 = find("bind_int64"),
            .bindDouble = find("bind_double"),
            .bindVarcharLength = find("bind_varchar_length"),
            .bindBlob = find("bind_blob"),
            .executePrepared = find("execute_prepared"),
            .resultError = find("result_error"),
            .resultReturnType = find("result_return_type"),
            .rowsChanged = find("rows_changed"),
            .columnCount = find("column_count"),
            .columnType = find("column_type"),
            .columnLogicalType = find("column_logical_type"),
            .decimalScale = find("decimal_scale"),
            .decimalInternalType = find("decimal_internal_type"),
            .destroyLogicalType = find("destroy_logical_type"),
            .destroyResult = find("destroy_result"),
            .fetchChunk = find("fetch_chunk"),
            .dataChunkGetSize = find("data_chunk_get_size"),
            .dataChunkGetVector = find("data_chunk_get_vector"),
            .destroyDataChunk = find("destroy_data_chunk"),
            .vectorGetData = find("vector_get_data"),
            .vectorGetValidity = find("vector_get_validity"),
            .appenderCreate = find("appender_create"),
            .appendNull = find("append_null"),
            .appendInt64 = find("append_int64"),
            .appendDouble = find("append_double"),
            .appendVarcharLength = find("append_varchar_length"),
            .appendBlob = find("append_blob"),
            .appenderEndRow = find("appender_end_row"),
            .appenderClose = find("appender_close"),
            .appenderError = find("appender_error"),
            .appenderDestroy = find("appender_destroy")};
}

} // namespace

const DuckDbLibrary& DuckDbLibrary::loaded() {
    static const DuckDbLibrary library = load(requireExtra(Extra::DuckDb));
    return library;
}

void makeDuckDbLoadable(std::span<char*> arguments) {
    const std::optional<fs::path> file = findExtra(Extra::DuckDb);
    if (!file || dlopen(file->c_str(), RTLD_NOW)) {
        return;
    }
    if (const fs::path runtime = fs::canonical(*file).replace_filename("libstdc++.so.6"); fs::exists(runtime)) {
        restartWith({runtime}, arguments);
    }
}

} // namespace pragmascope::engines
