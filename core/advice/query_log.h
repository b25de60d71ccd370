#pragma once

#include <string>
#include <vector>

namespace pragmascope {

constexpr std::size_t largestQueryFile = std::size_t{64} << 20;

/// The statements in a file of SQL, a trace with one a line, or a Rails or Django log, without the log's own words. It
/// takes the bytes as they were saved. Throws InputError past the limit, or if they are not text.
std::vector<std::string> statementsIn(std::string_view bytes);

} // namespace pragmascope
