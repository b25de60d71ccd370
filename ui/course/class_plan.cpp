#include "ui/course/class_plan.h"

#include "core/lessons/course.h"
#include "core/user_files/preferences.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {
namespace {

constexpr auto planKey = "lessons/plan";

} // namespace

QStringList lessonsOfTheUsualClass() {
    QStringList names;
    for (const Lesson& lesson : course()) {
        if (lesson.inClassPath) {
            names << qt(lesson.name);
        }
    }
    return names;
}

QStringList plannedLessons() {
    const QStringList stored = preferences().value(planKey).toStringList();
    return stored.isEmpty() ? lessonsOfTheUsualClass() : stored;
}

void planLessons(const QStringList& names) {
    preferences().setValue(planKey, names);
}

std::vector<Lesson> loadLessons(const QStringList& names) {
    std::vector<Lesson> lessons;
    for (const QString& name : names) {
        const Lesson* own = lessonNamed(name.toStdString());
        lessons.push_back(own ? *own : loadLesson(name.toStdString()));
    }
    return lessons;
}

std::vector<Lesson> classThatBeginsWith(const Lesson& lesson) {
    const QStringList plan = plannedLessons();
    const qsizetype place = plan.indexOf(qt(lesson.name));
    std::vector<Lesson> lessons = loadLessons(place < 0 ? QStringList() : plan.mid(place + 1));
    lessons.insert(lessons.begin(), lesson);
    return lessons;
}

} // namespace pragmascope::sandbox
