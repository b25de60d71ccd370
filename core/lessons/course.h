#pragma once

// The course is the list of lessons that are compiled into the program.

#include "core/lessons/lesson.h"

namespace pragmascope::sandbox {

/// The lessons are in the order of resources/lessons/CMakeLists.txt.
const std::vector<Lesson>& course();

/// Returns the lesson's place in the course, counted from 1, or nothing for a lesson from elsewhere.
std::optional<std::size_t> numberOf(const Lesson& lesson);

/// Takes a lesson's name or number in the course, or the path of a lesson or a script. Throws InputError.
Lesson loadLesson(const std::string& source);

/// Returns "Lesson 3: Snapshots", or only the title for a lesson from elsewhere.
std::string headingOf(const Lesson& lesson);

/// Both functions return null if the course has no such lesson.
const Lesson* lessonNamed(std::string_view name);
const Lesson* lessonThatExplains(FindingKind kind);

} // namespace pragmascope::sandbox
