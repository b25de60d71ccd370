#pragma once

// A result in the form in which the history stores it.

#include "core/result/result.h"

#include <QByteArray>

namespace pragmascope {

/// A result's number in the history. It is never given to another.
enum class ResultId : qint64 {};

std::string textOf(ResultId id);

/// What a list of results shows of one.
struct HistoryEntry {
    ResultId id{};
    WallTime startedAt{};
    std::string title{}; ///< The experiment's.
    std::string name{};  ///< The user's, if any.
    std::string note{};
    std::string answer{};
    std::string conditions{};
    Status status = Status::Running; ///< Which it stays after a crash.

    const std::string& shownName() const { return name.empty() ? title : name; }
    /// "unfinished", "stopped" or "failed". Empty for one that completed.
    std::string_view remark() const;
    bool operator==(const HistoryEntry&) const = default;
};

/// Cheap to copy, and safe to hand to another thread.
struct StoredResult {
    struct Trial {
        std::size_t cell = 0;
        QByteArray packed;
    };

    /// All but the trials.
    void describe(const Result& result);
    /// Describes it, and packs the trials that have ended since the last call.
    void catchUpWith(const Result& result);

    HistoryEntry entry;
    std::string searchText;
    QByteArray outline;
    std::vector<Trial> trials;
};

std::size_t trialsIn(const Result& result);

/// Throws InputError, beginning with `origin`, if the bytes are not as they were stored.
std::string unpacked(const QByteArray& packed, const std::string& origin);

} // namespace pragmascope
