#pragma once

// What must hold after any mishap.

#include "core/history/history.h"
#include "tests/support/folders.h"

namespace pragmascope::test {

/// The names of whatever lies under `folder` and is neither a cached dataset, the history nor a preference.
inline std::string litterIn(const std::filesystem::path& folder) {
    std::string litter;
    std::error_code missing;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, missing)) {
        const std::filesystem::path& path = entry.path();
        const std::string name = path.filename();
        const bool isDataset = path.extension() == ".label" || path.extension() == ".samples" ||
                               path.parent_path().extension() == ".samples" || path.extension() == ".sqlite";
        const bool belongs = isDataset || name == "pragmascope" || name == "filler" || name.starts_with("history.");
        if (!belongs || name.starts_with("pragmascope-")) {
            litter.append(name).append(" ");
        }
    }
    return litter;
}

/// Loads every saved result, and gives their number. Throws unless all are whole and nothing had to be set aside.
inline std::size_t wholeResultsInHistory() {
    History history;
    const std::vector<HistoryEntry> entries = history.list({});
    for (const HistoryEntry& entry : entries) {
        history.load(entry.id);
    }
    if (const QStringList notices = history.takeNotices(); !notices.isEmpty()) {
        throw std::runtime_error(notices.front().toStdString());
    }
    return entries.size();
}

} // namespace pragmascope::test
