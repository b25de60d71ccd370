#pragma once

// These repairs run on a file, as people save and type it, before a strict TOML parser sees it. Lines count from 1.

#include <optional>
#include <string>

namespace pragmascope {

/// Blanks the lines of a Markdown code fence that was copied along with the text.
std::string withoutCodeFence(std::string toml);

/// Returns the first line where brackets or a dotted key nest past `levels`. The parser would recurse that deep.
std::optional<int> lineNestedDeeperThan(std::string_view toml, int levels);

/// Turns `duration = 5s` or `modes = [wal, delete]` on that line into valid TOML. Returns false if nothing changed.
bool quoteBareValues(std::string& toml, int line);

/// Returns a sentence of advice to append to the parser's `complaint` about a line, or nothing.
std::string_view adviceOn(std::string_view toml, int line, std::string_view complaint);

} // namespace pragmascope
