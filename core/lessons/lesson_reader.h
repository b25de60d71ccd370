#pragma once

#include "core/lessons/lesson.h"

#include <filesystem>

namespace pragmascope::sandbox {

/// Throws InputError that names the lesson and the line.
Lesson readLesson(std::string_view bytes, const std::string& name);
Lesson readLessonFile(const std::filesystem::path& path);

/// Only the suffix decides: a lesson is Markdown.
bool isLessonFile(const std::filesystem::path& path);

} // namespace pragmascope::sandbox
