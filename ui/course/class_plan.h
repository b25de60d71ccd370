#pragma once

// The lessons that a teacher has picked, in their order. They are kept in the preferences.

#include "core/lessons/lesson.h"

#include <QStringList>

namespace pragmascope::sandbox {

/// Each entry is a lesson's name in the course, or the path of its file. By default they are the 45-minute class.
QStringList plannedLessons();
void planLessons(const QStringList& names);
QStringList lessonsOfTheUsualClass();

/// Throws InputError for a file that is gone or has a mistake.
std::vector<Lesson> loadLessons(const QStringList& names);

/// Returns the lesson, followed by those that come after it in the plan.
std::vector<Lesson> classThatBeginsWith(const Lesson& lesson);

} // namespace pragmascope::sandbox
