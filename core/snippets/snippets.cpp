#include "core/snippets/snippets.h"

#include "core/snippets/snippet_parts.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>

namespace pragmascope {
namespace snippet {
namespace {

/// Lists the statements whose effect is stored in the database file.
std::vector<std::string> storedBy(const AdvisedSettings& advised) {
    const bool backToWal = advised.pageSize && advised.endsInWal;
    std::vector<std::string> statements;
    if (advised.pageSize) {
        // In WAL mode VACUUM keeps the old size without a word. A file whose mode changes may be in it now.
        if (backToWal || advised.journalMode) {
            statements.emplace_back("PRAGMA journal_mode = delete;");
        }
        statements.push_back(fmt::format("PRAGMA page_size = {};", *advised.pageSize));
        statements.emplace_back("VACUUM;");
    }
    if (backToWal || advised.journalMode == "wal") {
        statements.emplace_back("PRAGMA journal_mode = wal;");
    }
    return statements;
}

/// Puts a space for each character that ends a comment, or is refused in a comment, in any of the languages.
std::string withoutLineBreakers(std::string text) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    // These are JavaScript's line separators, the direction marks that Rust refuses, and the BOM that Go refuses.
    for (const unsigned code :
         {0x2028, 0x2029, 0x202a, 0x202b, 0x202c, 0x202d, 0x202e, 0x2066, 0x2067, 0x2068, 0x2069, 0xfeff}) {
        const std::string utf8{static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3f)),
                               static_cast<char>(0x80 | (code & 0x3f))};
        text = replaceAll(text, utf8, " ");
    }
    return text;
}

void sqlForEveryConnection(Text& text, const AdvisedSettings& advised) {
    std::vector<Setting> settings = timeoutAndSettingsOf(advised);
    std::erase_if(settings, [](const Setting& setting) { return setting.value == "wal"; });
    if (!settings.empty()) {
        text.gap();
        text.comment("Run these on every connection, after any pragmas that you set already.");
    }
    for (const auto& [name, value] : settings) {
        text.line("PRAGMA {} = {};", name, value);
    }
    if (advised.pollInterval) {
        text.comment(fmt::format("SQL cannot poll every {} ms: call sqlite3_busy_handler() instead. PRAGMA "
                                 "busy_timeout would replace that handler.",
                                 advised.pollInterval->count()));
    }
}

std::string sql(const AdvisedSettings& advised) {
    Text text("--", advised);
    if (!advised.schemaChanges.empty()) {
        text.comment("Run this once on your database. Each statement holds the write lock while it runs.");
    }
    for (const std::string& statement : advised.schemaChanges) {
        text.line("{};", statement);
    }
    text.gap();
    const std::vector<std::string> stored = storedBy(advised);
    if (!stored.empty()) {
        text.comment("Run this once on your database, with no other connection open. The file stores the result.");
    }
    for (const std::string& statement : stored) {
        text.line("{}", statement);
    }
    sqlForEveryConnection(text, advised);
    if (advised.beginImmediate) {
        text.gap();
        text.comment("Start each transaction that writes with BEGIN IMMEDIATE. No pragma makes that the default.");
    }
    if (advised.keepConnectionsOpen) {
        text.gap();
        text.comment("Keep connections open: use a pool, or one connection for each thread.");
    }
    if (const auto& checkpointer = advised.checkpointer) {
        text.gap();
        text.comment(fmt::format("Run these every {} ms, on a separate connection:", checkpointer->interval.count()));
        text.example(fmt::format("PRAGMA busy_timeout = {};", checkpointer->busyTimeout.count()));
        text.example("PRAGMA wal_checkpoint(TRUNCATE);");
    }
    if (stored.empty() && advised.schemaChanges.empty() && !setsConnectionsUp(advised) &&
        !advised.keepConnectionsOpen) {
        text.comment("Nothing to change.");
    }
    return text.str();
}

} // namespace

std::vector<Setting> settingsOf(const AdvisedSettings& advised) {
    std::vector<Setting> settings;
    const auto add = [&](std::string_view name, const auto& value) {
        if (value) {
            settings.push_back({name, fmt::format("{}", *value)});
        }
    };
    add("journal_mode", advised.journalMode);
    add("synchronous", advised.synchronous);
    add("cache_size", advised.cacheSize);
    add("mmap_size", advised.mmapSize);
    add("wal_autocheckpoint", advised.walAutocheckpoint);
    return settings;
}

std::vector<Setting> timeoutAndSettingsOf(const AdvisedSettings& advised) {
    std::vector<Setting> settings = settingsOf(advised);
    if (advised.busyTimeout) {
        settings.insert(settings.begin(), {"busy_timeout", std::to_string(advised.busyTimeout->count())});
    }
    return settings;
}

bool setsConnectionsUp(const AdvisedSettings& advised) {
    return advised.beginImmediate || advised.checkpointer || !timeoutAndSettingsOf(advised).empty();
}

Text::Text(std::string_view commentMark, const AdvisedSettings& advised) : mark_(commentMark) {
    if (advised.warnings.empty()) {
        return;
    }
    // Python and Ruby read an encoding from a comment in the first two lines, so no warning may stand there.
    line("{0} Pragmascope found these problems when it measured the settings below.\n{0}", mark_);
    for (const std::string& warning : advised.warnings) {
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

void Text::pageSizeSteps(const AdvisedSettings& advised, std::string_view shell) {
    // The steps are a comment and not code, or the application would rewrite its file each time it starts.
    if (advised.pageSize) {
        gap();
        comment(fmt::format("Once, with the application stopped, run these statements in {}:", shell));
        for (const std::string& statement : storedBy(advised)) {
            example(statement);
        }
    }
    gap();
}

void Text::cannotPoll(const AdvisedSettings& advised, std::string_view stack) {
    if (advised.pollInterval) {
        comment(fmt::format("{} cannot poll for a lock. The nearest is to set the timeout to 0 and retry a busy "
                            "statement every {} ms.",
                            stack, advised.pollInterval->count()));
    }
}

std::string Text::str() const {
    return text_.ends_with("\n\n") ? text_.substr(0, text_.size() - 1) : text_;
}

} // namespace snippet

std::vector<Snippet> snippetsOf(const AdvisedSettings& advised) {
    return {{"sql", "SQL", snippet::sql(advised)},
            {"rails", "Rails", snippet::rails(advised), true},
            {"django", "Django", snippet::django(advised)},
            {"python", "Python", snippet::python(advised)},
            {"better-sqlite3", "better-sqlite3", snippet::betterSqlite3(advised)},
            {"go", "Go", snippet::go(advised)},
            {"sqlx", "SQLx", snippet::sqlx(advised)},
            {"qt", "Qt", snippet::qt(advised)}};
}

} // namespace pragmascope
