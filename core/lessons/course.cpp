#include "core/lessons/course.h"

#include "core/lessons/lesson_reader.h"
#include "core/lessons/script.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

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

Lesson loadLesson(const std::string& source) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(source, unknown) && source.find_first_of("./") == std::string::npos) {
        std::vector<std::string> names;
        for (const Lesson& lesson : course()) {
            if (names.emplace_back(lesson.name) == source || std::to_string(names.size()) == source) {
                return lesson;
            }
        }
        throw InputError("there is no lesson or file named " + quote(source) + didYouMean(source, names));
    }
    if (isLessonFile(source)) {
        return readLessonFile(source);
    }
    return {.name = source, .title = std::filesystem::path(source).stem(), .steps = readScriptFile(source)};
}

std::string headingOf(const Lesson& lesson) {
    const std::optional<std::size_t> number = numberOf(lesson);
    return (number ? "Lesson " + std::to_string(*number) + ": " : "") + lesson.title;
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
