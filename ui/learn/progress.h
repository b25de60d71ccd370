#pragma once

// How far the user has come, kept with the preferences. GUI thread.

#include "core/lessons/lesson.h"

namespace pragmascope::sandbox {

struct LessonProgress {
    struct Answer {
        bool revealed = false;
        std::optional<std::size_t> choice{}; ///< Empty if it was revealed without a prediction.
    };

    std::size_t page = 0;
    std::vector<Answer> answers; ///< One a page.
    bool done = false;           ///< Its end has been reached at some time.

    /// Whatever is stored, it fits the lesson as that is now.
    static LessonProgress of(const Lesson& lesson);
    void storeFor(const Lesson& lesson) const;

    bool begun() const { return page > 0 || answers.front().revealed; }
    /// "3 of 4 predictions right". Empty if none was made.
    std::string scoreIn(const Lesson& lesson) const;
};

/// Whether the user keeps to the lessons of the 45-minute class.
bool followsClassPath();
void setFollowsClassPath(bool follows);

/// On the path that the user follows. Null after the last, and for a lesson from a file.
const Lesson* lessonAfter(const Lesson& lesson);

} // namespace pragmascope::sandbox
