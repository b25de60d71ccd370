#include "ui/learn/progress.h"

#include "core/lessons/course.h"
#include "core/support/format.h"
#include "core/user_files/preferences.h"

#include <QCryptographicHash>

namespace pragmascope::sandbox {
namespace {

constexpr auto classPathKey = "lessons/class-path";
constexpr auto unanswered = "-";
constexpr auto revealedOnly = "?";

// A lesson from a file is named by its path, which cannot be a settings key, so the key is a hash.
QString keyOf(const Lesson& lesson, const QString& field) {
    const QByteArray name = QByteArray::fromStdString(lesson.name);
    const QByteArray id = numberOf(lesson) ? name : QCryptographicHash::hash(name, QCryptographicHash::Sha1).toHex();
    return "lessons/" + QString::fromUtf8(id) + "/" + field;
}

} // namespace

LessonProgress LessonProgress::of(const Lesson& lesson) {
    const QSettings settings = preferences();
    LessonProgress progress{
        std::min<std::size_t>(settings.value(keyOf(lesson, "page")).toUInt(), lesson.pages.size() - 1),
        std::vector<Answer>(lesson.pages.size()), settings.value(keyOf(lesson, "done")).toBool()};
    const QStringList answers = settings.value(keyOf(lesson, "answers")).toString().split(' ');
    for (std::size_t page = 0; page < lesson.pages.size(); ++page) {
        const std::optional<Question>& question = lesson.pages[page].question;
        const QString stored = answers.value(static_cast<qsizetype>(page));
        bool isNumber = false;
        if (const std::size_t choice = stored.toUInt(&isNumber);
            question && isNumber && choice < question->choices.size()) {
            progress.answers[page] = {true, choice};
        } else {
            progress.answers[page].revealed = question && stored == revealedOnly;
        }
    }
    return progress;
}

void LessonProgress::storeFor(const Lesson& lesson) const {
    QStringList stored;
    for (const Answer& answer : answers) {
        const QString withoutChoice = answer.revealed ? revealedOnly : unanswered;
        stored.push_back(answer.choice ? QString::number(*answer.choice) : withoutChoice);
    }
    QSettings settings = preferences();
    settings.setValue(keyOf(lesson, "page"), static_cast<int>(page));
    settings.setValue(keyOf(lesson, "answers"), stored.join(' '));
    settings.setValue(keyOf(lesson, "done"), done);
}

std::string LessonProgress::scoreIn(const Lesson& lesson) const {
    int made = 0;
    int right = 0;
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (const std::optional<std::size_t> choice = answers[index].choice) {
            ++made;
            right += lesson.pages[index].question->choices[*choice].right ? 1 : 0;
        }
    }
    return made == 0 ? "" : formatCount(right) + " of " + formatCount(made, "prediction") + " right";
}

bool followsClassPath() {
    return preferences().value(classPathKey).toBool();
}

void setFollowsClassPath(bool follows) {
    preferences().setValue(classPathKey, follows);
}

const Lesson* lessonAfter(const Lesson& lesson) {
    const bool classOnly = followsClassPath();
    for (const Lesson& later : std::span(course()).subspan(numberOf(lesson).value_or(course().size()))) {
        if (later.inClassPath || !classOnly) {
            return &later;
        }
    }
    return nullptr;
}

} // namespace pragmascope::sandbox
