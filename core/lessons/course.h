#pragma once

// The lessons that are compiled in.

#include "core/lessons/lesson.h"

namespace pragmascope::sandbox {

/// In the order of resources/lessons/CMakeLists.txt.
const std::vector<Lesson>& course();

/// From 1. Empty for a lesson that is not one of the course's.
std::optional<std::size_t> numberOf(const Lesson& lesson);

/// Both null if there is none.
const Lesson* lessonNamed(std::string_view name);
const Lesson* lessonThatExplains(FindingKind kind);

} // namespace pragmascope::sandbox
