#pragma once

#include <string>

namespace pragmascope::sqlite {

/// An extended result code of SQLite's. A value that is not named here is as valid as those that are.
enum class ResultCode : int { Ok = 0 };

/// "SQLITE_BUSY_SNAPSHOT". An extended code without a name of its own here is "SQLITE_IOERR_23".
std::string nameOf(ResultCode code);

/// SQLite's words for it: "database or disk is full".
std::string describe(ResultCode code);

/// Any of the SQLITE_BUSY codes.
bool isBusy(ResultCode code);
bool isOutOfMemory(ResultCode code);

/// The disk, the memory or the file has failed, so whatever is measured afterwards would mislead.
bool isBreakdown(ResultCode code);

} // namespace pragmascope::sqlite
