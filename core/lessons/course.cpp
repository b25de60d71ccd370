#include "core/lessons/course.h"

#include "core/lessons/lesson_reader.h"
#include "core/support/lists.h"

#include <algorithm>

namespace pragmascope::sandbox {
namespace {

std::vector<Lesson> readCourse() {
    const std::vector<std::pair<std::string, std::string_view>> files{
#include "resources/lessons/course.inc"
    };
    return mapped(files, [](const auto& file) { return readLesson(file.second, file.first); });
}

} // namespace

const std::vector<Lesson>& course() {
    static const std::vector<Lesson> lessons = readCourse();
    return lessons;
}

std::optional<std::size_t> numberOf(const Lesson& lesson) {
    const Lesson* own = lessonNamed(lesson.name);
    return own ? std::optional<std::size_t>(own - course().data() + 1) : std::nullopt;
}

const Lesson* lessonNamed(std::string_view name) {
    const auto found = std::ranges::find(course(), name, &Lesson::name);
    return found == course().end() ? nullptr : &*found;
}

const Lesson* lessonThatExplains(FindingKind kind) {
    const auto found =
        std::ranges::find_if(course(), [&](const Lesson& each) { return std::ranges::count(each.explains, kind) > 0; });
    return found == course().end() ? nullptr : &*found;
}

} // namespace pragmascope::sandbox
