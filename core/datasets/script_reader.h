#pragma once

#include "core/protocol/trial_spec.h"
#include "core/support/text_file.h"

namespace pragmascope {

/// Gives the statements of `dataset.sql` or `dataset.script` in turn. A file is read as they are asked for, so memory
/// grows with the longest statement and not with the file. Everything here throws InputError.
class ScriptReader {
public:
    explicit ScriptReader(const DatasetSpec& spec);

    /// Returns the next statement with its semicolon and its first line's number, or nothing at the end of the script.
    std::optional<Sql> next();
    /// Returns the share of the script that `next` has given out, from 0 to 1.
    double fractionDone() const;

private:
    bool readMore();
    void skip(std::size_t length);

    std::optional<TextFileReader> file_;
    std::string buffer_;
    std::size_t begin_ = 0; ///< Where the text that has not been given out begins in the buffer.
    Place place_;           ///< Where `begin_` is in the script.
    std::int64_t bytesDone_ = 0;
    std::int64_t bytesInAll_ = 0;
};

/// Returns a text that depends on the script's content, and not on its path.
std::string fingerprintOfScript(const DatasetSpec& spec);

} // namespace pragmascope
