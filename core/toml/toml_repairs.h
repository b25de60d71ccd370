#pragma once

// What has to happen to a file, as people save and type it, before a strict TOML parser sees it. Lines count from 1.

#include <optional>
#include <string>

namespace pragmascope {

/// Blanks the lines of a Markdown code fence that was copied along with the text.
std::string withoutCodeFence(std::string toml);

/// The first line where brackets or a dotted key go past `levels`. The parser would recurse that deep.
std::optional<int> lineNestedDeeperThan(std::string_view toml, int levels);

/// Turns `duration = 5s` or `modes = [wal, delete]` on that line into valid TOML. False if there was nothing to quote.
bool quoteBareValues(std::string& toml, int line);

/// What people usually meant by a line that the parser describes with `complaint`, as a sentence. Often empty.
std::string_view adviceOn(std::string_view toml, int line, std::string_view complaint);

} // namespace pragmascope
