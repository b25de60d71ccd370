// What a runner must know before it reads its job, because it decides which libraries the process starts with.
#pragma once

#include <string_view>

namespace pragmascope {

/// This argument is followed by the path of a SQLite library, or by `currentLibrary`.
constexpr std::string_view sqliteArgument = "--sqlite";

} // namespace pragmascope
