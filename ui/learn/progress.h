#pragma once

// The user's progress through the lessons is kept in the preferences. Use these functions on the GUI thread.

#include "core/lessons/lesson.h"

namespace pragmascope::sandbox {

struct LessonProgress {
    struct Answer {
        bool revealed = false;
        std::optional<std::size_t> choice{}; ///< The choice is empty if the answer was revealed without a prediction.
    };

    std::size_t page = 0;
    std::vector<Answer> answers; ///< Each page has one answer.
    bool done = false;           ///< The user has reached the lesson's end at some time.

    /// Reads the stored progress, and fits it to the lesson even if the lesson has changed since.
    static LessonProgress of(const Lesson& lesson);
    void storeFor(const Lesson& lesson) const;

    bool begun() const { return page > 0 || answers.front().revealed; }
    /// Returns a score such as "3 of 4 predictions right", or an empty string if no prediction was made.
    std::string scoreIn(const Lesson& lesson) const;
};

/// Whether the user keeps to the lessons of the 45-minute class.
bool followsClassPath();
void setFollowsClassPath(bool follows);

/// Returns the next lesson on the user's path, or null after the last lesson and for a lesson from a file.
const Lesson* lessonAfter(const Lesson& lesson);

} // namespace pragmascope::sandbox
