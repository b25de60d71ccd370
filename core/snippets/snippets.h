#pragma once

// Settings as text to paste into an application.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmascope {

/// What an application is to change. Whatever is empty stays as it is.
struct AdvisedSettings {
    /// A connection of its own runs a TRUNCATE checkpoint so often.
    struct Checkpointer {
        std::chrono::milliseconds interval{};
        std::chrono::milliseconds busyTimeout{};
    };

    /// Stored in the file. Changing it takes a VACUUM outside WAL mode.
    std::optional<std::int64_t> pageSize{};
    /// Whether the file is to end up in WAL mode, changed or not: a new page size must put it back.
    bool endsInWal = false;
    std::optional<std::string> journalMode{}; ///< "wal", which is stored in the file, or "truncate", which is not.

    // For every connection.
    std::optional<std::string> synchronous{}; ///< "off", "normal", "full" or "extra".
    std::optional<std::chrono::milliseconds> busyTimeout{};
    std::optional<std::int64_t> cacheSize{}; ///< As SQLite takes it: KiB if negative.
    std::optional<std::int64_t> mmapSize{};
    std::optional<std::int64_t> walAutocheckpoint{};
    bool beginImmediate = false; ///< For transactions that write.
    /// Try for a lock this often, in place of SQLite's growing sleeps. It comes with a `busyTimeout`.
    std::optional<std::chrono::milliseconds> pollInterval{};

    std::optional<Checkpointer> checkpointer{};
    bool keepConnectionsOpen = false;

    /// Sentences about what is still wrong with the advice followed. They may hold any text.
    std::vector<std::string> warnings{};
};

struct Snippet {
    std::string id;    ///< "sql", "rails", "django", "python", "better-sqlite3", "go", "sqlx" or "qt".
    std::string title; ///< "Rails".
    /// It adds to the user's code and names no database file. What a stack cannot do is said in a comment.
    std::string text;
    bool canPoll = false; ///< The stack can have a busy handler of its own.
};

/// One for each stack, in that order.
std::vector<Snippet> snippetsOf(const AdvisedSettings& advised);

} // namespace pragmascope
