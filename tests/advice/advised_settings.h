#pragma once

#include "core/snippets/snippets.h"

#include <algorithm>

namespace pragmascope::test {

using namespace std::chrono_literals;

/// It would break out of a comment, or act as a directive, in one language or another.
inline std::string awkwardWarning() {
    return "coding: none\nexit(3)\r+build ignore\u2028throw 1 \u202e*/\u202c " + std::string(90, 'x') + "\\ " +
           std::string(90, 'y') + " ends in \\";
}

/// No value is a default, and none is part of another.
inline AdvisedSettings everything() {
    return {.pageSize = 8192,
            .endsInWal = true,
            .journalMode = "wal",
            .synchronous = "normal",
            .busyTimeout = 7000ms,
            .cacheSize = -64000,
            .mmapSize = 268435456,
            .walAutocheckpoint = 4321,
            .beginImmediate = true,
            .pollInterval = 13ms,
            .checkpointer = AdvisedSettings::Checkpointer{.interval = 1500ms, .busyTimeout = 250ms},
            .keepConnectionsOpen = true,
            .warnings = {awkwardWarning()}};
}

/// Each part that changes the shape of a snippet, with and without each of the others.
inline std::vector<AdvisedSettings> everyCombination() {
    std::vector<AdvisedSettings> all(1);
    const auto vary = [&](auto part) {
        for (AdvisedSettings with : std::vector(all)) {
            with.*part = everything().*part;
            all.push_back(with);
        }
    };
    vary(&AdvisedSettings::pageSize);
    vary(&AdvisedSettings::journalMode);
    vary(&AdvisedSettings::synchronous);
    vary(&AdvisedSettings::busyTimeout);
    vary(&AdvisedSettings::beginImmediate);
    vary(&AdvisedSettings::checkpointer);
    vary(&AdvisedSettings::keepConnectionsOpen);
    return all;
}

inline std::string textOf(std::string_view id, const AdvisedSettings& advised) {
    const std::vector<Snippet> snippets = snippetsOf(advised);
    return std::ranges::find(snippets, id, &Snippet::id)->text;
}

} // namespace pragmascope::test
