#include "core/advice/snippets.h"

#include "core/advice/snippet_parts.h"
#include "core/support/spelling.h"

#include <algorithm>

namespace pragmascope {
namespace snippet {
namespace {

/// The statements whose effect is stored in the file.
std::vector<std::string> storedBy(const Prescription& prescription) {
    const bool backToWal = prescription.pageSize && prescription.endsInWal;
    std::vector<std::string> statements;
    if (prescription.pageSize) {
        // In WAL mode VACUUM keeps the old size without a word. A file whose mode changes may be in it now.
        if (backToWal || prescription.journalMode) {
            statements.emplace_back("PRAGMA journal_mode = delete;");
        }
        statements.push_back(fmt::format("PRAGMA page_size = {};", *prescription.pageSize));
        statements.emplace_back("VACUUM;");
    }
    if (backToWal || prescription.journalMode == "wal") {
        statements.emplace_back("PRAGMA journal_mode = wal;");
    }
    return statements;
}

/// With a space for each character that ends a comment, or is refused in one, in any of the languages.
std::string withoutLineBreakers(std::string text) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    // JavaScript's two line separators, the marks of text direction that Rust refuses, and the one that Go refuses.
    for (const unsigned code :
         {0x2028, 0x2029, 0x202a, 0x202b, 0x202c, 0x202d, 0x202e, 0x2066, 0x2067, 0x2068, 0x2069, 0xfeff}) {
        const std::string utf8{static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3f)),
                               static_cast<char>(0x80 | (code & 0x3f))};
        for (std::size_t at = text.find(utf8); at != std::string::npos; at = text.find(utf8, at)) {
            text.replace(at, utf8.size(), " ");
        }
    }
    return text;
}

void sqlForEveryConnection(Text& text, const Prescription& prescription) {
    std::vector<Setting> settings = timeoutAndSettingsOf(prescription);
    std::erase_if(settings, [](const Setting& setting) { return setting.value == "wal"; });
    if (!settings.empty()) {
        text.gap();
        text.comment("Run these on every connection, after any pragmas that you set already.");
    }
    for (const auto& [name, value] : settings) {
        text.line("PRAGMA {} = {};", name, value);
    }
    if (prescription.pollInterval) {
        text.comment(fmt::format("SQL cannot poll every {} ms: call sqlite3_busy_handler() instead. PRAGMA "
                                 "busy_timeout would replace that handler.",
                                 prescription.pollInterval->count()));
    }
}

std::string sql(const Prescription& prescription) {
    Text text("--", prescription);
    const std::vector<std::string> stored = storedBy(prescription);
    if (!stored.empty()) {
        text.comment("Run this once on your database, with no other connection open. The file stores the result.");
    }
    for (const std::string& statement : stored) {
        text.line("{}", statement);
    }
    sqlForEveryConnection(text, prescription);
    if (prescription.beginImmediate) {
        text.gap();
        text.comment("Start each transaction that writes with BEGIN IMMEDIATE. No pragma makes that the default.");
    }
    if (prescription.keepConnectionsOpen) {
        text.gap();
        text.comment("Keep connections open: use a pool, or one connection for each thread.");
    }
    if (const auto& checkpointer = prescription.checkpointer) {
        text.gap();
        text.comment(fmt::format("Run these every {} ms, on a separate connection:", checkpointer->interval.count()));
        text.example(fmt::format("PRAGMA busy_timeout = {};", checkpointer->busyTimeout.count()));
        text.example("PRAGMA wal_checkpoint(TRUNCATE);");
    }
    if (stored.empty() && !setsConnectionsUp(prescription) && !prescription.keepConnectionsOpen) {
        text.comment("Nothing to change.");
    }
    return text.str();
}

} // namespace

std::vector<Setting> settingsOf(const Prescription& prescription) {
    std::vector<Setting> settings;
    const auto add = [&](std::string_view name, const auto& value) {
        if (value) {
            settings.push_back({name, fmt::format("{}", *value)});
        }
    };
    add("journal_mode", prescription.journalMode);
    add("synchronous", prescription.synchronous);
    add("cache_size", prescription.cacheSize);
    add("mmap_size", prescription.mmapSize);
    add("wal_autocheckpoint", prescription.walAutocheckpoint);
    return settings;
}

std::vector<Setting> timeoutAndSettingsOf(const Prescription& prescription) {
    std::vector<Setting> settings = settingsOf(prescription);
    if (prescription.busyTimeout) {
        settings.insert(settings.begin(), {"busy_timeout", std::to_string(prescription.busyTimeout->count())});
    }
    return settings;
}

bool setsConnectionsUp(const Prescription& prescription) {
    return prescription.beginImmediate || prescription.checkpointer || !timeoutAndSettingsOf(prescription).empty();
}

Text::Text(std::string_view commentMark, const Prescription& prescription) : mark_(commentMark) {
    if (prescription.warnings.empty()) {
        return;
    }
    // Python and Ruby read an encoding from a comment in the first two lines, so those are ours.
    line("{0} Pragmascope found these problems when it measured the settings below.\n{0}", mark_);
    for (const std::string& warning : prescription.warnings) {
        // The "!" keeps a line from being a directive, such as Go's "+build".
        wrap(fmt::format("{} ! ", mark_), withoutLineBreakers(warning));
    }
    gap();
}

void Text::comment(std::string_view words) {
    wrap(fmt::format("{} ", mark_), words);
}

void Text::example(std::string_view code) {
    line("{}   {}", mark_, code);
}

void Text::wrap(const std::string& prefix, std::string_view words) {
    constexpr std::size_t width = 100;
    for (words = trimmed(words); !words.empty();) {
        std::size_t end = words.size();
        if (prefix.size() + end > width) {
            const std::size_t space = words.rfind(' ', width - prefix.size());
            end = std::min(space == std::string_view::npos ? words.find(' ') : space, end);
        }
        const std::string_view part = trimmed(words.substr(0, end));
        // In C++ a backslash, or its trigraph, would make the next line part of the comment.
        line("{}{}{}", prefix, part, part.ends_with('\\') || part.ends_with("?\?/") ? "." : "");
        words = trimmed(words.substr(end));
    }
}

void Text::gap() {
    if (!text_.empty() && !text_.ends_with("\n\n")) {
        text_ += '\n';
    }
}

void Text::close(std::string_view code) {
    text_ = str();
    line("{}", code);
}

void Text::pageSizeSteps(const Prescription& prescription, std::string_view shell) {
    // A comment and not code, or the application would rewrite its file each time it starts.
    if (prescription.pageSize) {
        gap();
        comment(fmt::format("Once, with the application stopped, run these statements in {}:", shell));
        for (const std::string& statement : storedBy(prescription)) {
            example(statement);
        }
    }
    gap();
}

void Text::cannotPoll(const Prescription& prescription, std::string_view stack) {
    if (prescription.pollInterval) {
        comment(fmt::format("{} cannot poll for a lock. The nearest is to set the timeout to 0 and retry a busy "
                            "statement every {} ms.",
                            stack, prescription.pollInterval->count()));
    }
}

std::string Text::str() const {
    return text_.ends_with("\n\n") ? text_.substr(0, text_.size() - 1) : text_;
}

} // namespace snippet

std::vector<Snippet> snippetsOf(const Prescription& prescription) {
    return {{"sql", "SQL", snippet::sql(prescription), true},
            {"rails", "Rails", snippet::rails(prescription), true},
            {"django", "Django", snippet::django(prescription)},
            {"python", "Python", snippet::python(prescription)},
            {"better-sqlite3", "better-sqlite3", snippet::betterSqlite3(prescription)},
            {"go", "Go", snippet::go(prescription)},
            {"sqlx", "SQLx", snippet::sqlx(prescription)},
            {"qt", "Qt", snippet::qt(prescription)}};
}

} // namespace pragmascope
