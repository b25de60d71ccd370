#include "core/datasets/script_reader.h"

#include "core/datasets/files.h"
#include "core/support/errors.h"
#include "core/support/random.h"
#include "core/support/sql_tokens.h"

#include <fcntl.h>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr std::int64_t largestScript = std::int64_t{256} << 20;
constexpr std::size_t bytesARead = std::size_t{256} << 10;

void requireScriptFile(const std::string& path) {
    withErrorSubject("dataset.script", [&] { requireRegularFile(path); });
    if (readAtMost(path, 0).starts_with("SQLite format 3")) {
        throw InputError(path + ": this is a database, not a text file of SQL. For a database, use dataset.file");
    }
    if (sizeOf(path) > largestScript) {
        throw InputError(path + ": the file is larger than the limit of 256 MiB for a script");
    }
}

} // namespace

ScriptReader::ScriptReader(const DatasetSpec& spec) {
    if (spec.script.empty()) {
        buffer_ = spec.sql.text;
        place_ = spec.sql.place;
        bytesInAll_ = std::ssize(buffer_);
        return;
    }
    requireScriptFile(spec.script);
    file_.emplace(spec.script);
    place_ = {spec.script, 1};
    bytesInAll_ = sizeOf(spec.script);
}

std::optional<Sql> ScriptReader::next() {
    StatementEndFinder finder;
    std::size_t length = 0;
    for (bool ended = false; !ended;) {
        const std::string_view rest = std::string_view(buffer_).substr(begin_ + length);
        const Lexeme lexeme = rest.empty() ? Lexeme() : lexemeAt(rest);
        // What reaches the end of the buffer may go on in the file.
        if (lexeme.length == rest.size() && readMore()) {
            continue;
        }
        if (rest.empty()) {
            break;
        }
        if (lexeme.isSkipped() && length == 0) {
            skip(lexeme.length);
            continue;
        }
        ended = !lexeme.isSkipped() && finder.endsWith(rest.substr(0, lexeme.length));
        length += lexeme.length;
    }
    if (length == 0) {
        return std::nullopt;
    }
    Sql statement{withPlainSpaces(buffer_.substr(begin_, length)), place_};
    skip(length);
    return statement;
}

double ScriptReader::fractionDone() const {
    return static_cast<double>(bytesDone_) / static_cast<double>(std::max<std::int64_t>(1, bytesInAll_));
}

bool ScriptReader::readMore() {
    // Doubling keeps the cost linear where one value is scanned again after each read.
    const std::string more = file_ ? file_->next(std::max(bytesARead, buffer_.size() - begin_)) : "";
    if (!more.empty()) {
        buffer_.erase(0, std::exchange(begin_, 0)).append(more);
    }
    return !more.empty();
}

void ScriptReader::skip(std::size_t length) {
    if (place_.line > 0) {
        place_.line += static_cast<int>(std::ranges::count(std::string_view(buffer_).substr(begin_, length), '\n'));
    }
    begin_ += length;
    bytesDone_ += static_cast<std::int64_t>(length);
}

std::string fingerprintOfScript(const DatasetSpec& spec) {
    const std::hash<std::string_view> hashOf;
    if (spec.script.empty()) {
        return std::to_string(spec.sql.text.size()) + "-" + std::to_string(hashOf(spec.sql.text));
    }
    requireScriptFile(spec.script);
    const FileDescriptor file(spec.script, O_RDONLY);
    std::vector<char> buffer(bytesARead);
    std::uint64_t hash = 0;
    std::int64_t at = 0;
    for (auto piece = file.readAt(at, buffer); !piece.empty(); piece = file.readAt(at, buffer)) {
        hash = Random(hash, hashOf({piece.data(), piece.size()})).next();
        at += std::ssize(piece);
    }
    return std::to_string(sizeOf(spec.script)) + "-" + std::to_string(hash);
}

} // namespace pragmascope
