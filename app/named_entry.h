#pragma once

#include "core/support/errors.h"
#include "core/support/spelling.h"

namespace pragmascope {

/// Returns the entry whose `id` was typed, in any letter case, or throws InputError that says what `subject` must be.
template <class Entries>
auto entryNamed(const Entries& entries, const std::string& typed, const std::string& subject = "it") {
    std::vector<std::string> ids;
    for (const auto& entry : entries) {
        if (ids.emplace_back(entry.id) == lowercase(typed)) {
            return entry;
        }
    }
    throw InputError(subject + " must be " + listOf(ids, "or"));
}

} // namespace pragmascope
