#pragma once

#include "core/result/result.h"

#include <QByteArray>

namespace pragmascope {

/// A result's number in the history. It is never given to another.
enum class ResultId : qint64 {};

std::string textOf(ResultId id);

/// What the history's list shows of one result.
struct HistoryEntry {
    ResultId id{};
    WallTime startedAt{};
    std::string title{}; ///< See Experiment::titleOfResults.
    std::string name{};  ///< The name that the user gave the result, if any.
    std::string note{};
    std::string answer{};
    std::string conditions{};
    Status status = Status::Running; ///< A result stays Running after a crash.

    const std::string& shownName() const { return name.empty() ? title : name; }
    /// Returns "unfinished", "stopped" or "failed". A result that completed has no remark.
    std::string_view remark() const;
    bool operator==(const HistoryEntry&) const = default;
};

/// A result in the form that the history stores. It is cheap to copy, and safe to hand to another thread.
struct StoredResult {
    struct Trial {
        std::size_t cell = 0;
        QByteArray packed;
    };

    /// Fills in everything but the trials.
    void describe(const Result& result);
    /// Calls `describe`, and packs the trials that have ended since the last call.
    void catchUpWith(const Result& result);

    HistoryEntry entry;
    std::string searchText;
    QByteArray outline;
    std::vector<Trial> trials;
};

std::size_t trialsIn(const Result& result);

/// Decompresses an outline or a trial. Throws InputError, beginning with `origin`, if the bytes are damaged.
std::string unpacked(const QByteArray& packed, const std::string& origin);

} // namespace pragmascope
