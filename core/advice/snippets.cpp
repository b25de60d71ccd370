#include "core/advice/snippets.h"

#include "core/advice/snippet_parts.h"

namespace pragmascope {
namespace snippet {
namespace {

bool turnsWalOn(const Prescription& prescription) {
    return prescription.journalMode == "wal";
}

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
    if (backToWal || turnsWalOn(prescription)) {
        statements.emplace_back("PRAGMA journal_mode = wal;");
    }
    return statements;
}

void sqlForEveryConnection(Text& text, const Prescription& prescription) {
    std::vector<Setting> settings = settingsOf(prescription);
    std::erase_if(settings, [](const Setting& setting) { return setting.value == "wal"; });
    if (prescription.busyTimeout) {
        settings.insert(settings.begin(), {"busy_timeout", std::to_string(prescription.busyTimeout->count())});
    }
    if (!settings.empty()) {
        text.gap();
        text.comment("On every connection.");
    }
    for (const auto& [name, value] : settings) {
        text.line("PRAGMA {} = {};", name, value);
    }
    if (prescription.pollInterval) {
        text.line("-- SQL cannot poll every {} ms: call sqlite3_busy_handler() instead. PRAGMA busy_timeout would "
                  "replace that handler.",
                  prescription.pollInterval->count());
    }
}

std::string sql(const Prescription& prescription) {
    Text text("--");
    const std::vector<std::string> stored = storedBy(prescription);
    if (!stored.empty()) {
        text.comment("Once, with no other connection open. It is stored in the file.");
    }
    for (const std::string& statement : stored) {
        text.line("{}", statement);
    }
    sqlForEveryConnection(text, prescription);
    if (prescription.beginImmediate) {
        text.gap();
        text.comment("No pragma does this: start each transaction that writes with BEGIN IMMEDIATE.");
    }
    if (const auto& checkpointer = prescription.checkpointer) {
        text.gap();
        text.line("-- Every {} ms, on a connection of its own:", checkpointer->interval.count());
        text.line("--   PRAGMA busy_timeout = {};", checkpointer->busyTimeout.count());
        text.line("--   PRAGMA wal_checkpoint(TRUNCATE);");
    }
    if (text.str().empty()) {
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

void Text::comment(std::string_view words) {
    line("{} {}", mark_, words);
}

void Text::gap() {
    if (!text_.empty() && !text_.ends_with("\n\n")) {
        text_ += '\n';
    }
}

void Text::introduce(const Prescription& prescription) {
    // A command and not code, or the application would rewrite its file each time it starts.
    if (prescription.pageSize) {
        std::string statements;
        for (const std::string& statement : storedBy(prescription)) {
            statements += (statements.empty() ? "" : " ") + statement;
        }
        gap();
        comment("Once, with the application stopped. It is stored in the file.");
        comment(fmt::format("  sqlite3 app.db \"{}\"", statements));
    }
    gap();
    comment(turnsWalOn(prescription) ? "On every connection. WAL is stored in the file, but repeating it does no harm."
                                     : "On every connection.");
}

void Text::cannotPoll(const Prescription& prescription, std::string_view stack) {
    if (prescription.pollInterval) {
        comment(fmt::format("{} cannot poll for a lock. Nearest: a timeout of 0, and retry what is busy every {} ms.",
                            stack, prescription.pollInterval->count()));
    }
}

} // namespace snippet

std::vector<Snippet> snippetsOf(const Prescription& prescription) {
    return {{"sql", "SQL", snippet::sql(prescription)},
            {"rails", "Rails", snippet::rails(prescription)},
            {"django", "Django", snippet::django(prescription)},
            {"python", "Python", snippet::python(prescription)},
            {"better-sqlite3", "better-sqlite3", snippet::betterSqlite3(prescription)},
            {"go", "Go", snippet::go(prescription)},
            {"sqlx", "SQLx", snippet::sqlx(prescription)},
            {"qt", "Qt", snippet::qt(prescription)}};
}

} // namespace pragmascope
