#pragma once

#include <string>

namespace pragmascope::sqlite {

/// An extended result code of SQLite's. A value that is not named here is as valid as those that are.
enum class ResultCode : int { Ok = 0 };

enum class Severity {
    Failure,
    Conflict,  ///< Worth a retry. See `isBusy`.
    Breakdown, ///< See `isBreakdown`.
};

/// Any thread. A code that SQLite does not use, for another engine's error, so that one loop counts both. The first
/// `description` of each name is kept.
ResultCode foreignCode(const std::string& name, Severity severity, const std::string& description);
bool isForeign(ResultCode code);

/// "SQLITE_BUSY_SNAPSHOT". An extended code without a name of its own here is "SQLITE_IOERR_23".
std::string nameOf(ResultCode code);

/// SQLite's words for it: "database or disk is full".
std::string describe(ResultCode code);

/// Any of the SQLITE_BUSY codes, or another engine's conflict.
bool isBusy(ResultCode code);
bool isOutOfMemory(ResultCode code);
/// The file is corrupt, or no database.
bool isDamage(ResultCode code);
/// A full disk, or another failure to write.
bool isWriteFailure(ResultCode code);

/// The disk, the memory or the file has failed, so whatever is measured afterwards would mislead.
bool isBreakdown(ResultCode code);

} // namespace pragmascope::sqlite
