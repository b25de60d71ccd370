#include "core/lessons/lesson_player.h"

#include <QTimer>

namespace pragmascope::sandbox {

LessonPlayer::LessonPlayer(std::vector<Lesson> lessons, RunnerOptions options, QObject* parent)
    : QObject(parent), lessons_(std::move(lessons)), run_(std::move(options)) {
    connect(&run_, &SandboxRun::changed, this, &LessonPlayer::collect, Qt::QueuedConnection);
    QTimer::singleShot(0, this, &LessonPlayer::playNext);
}

void LessonPlayer::playNext() {
    playing_ = !failure_ && played_.size() < lessons_.size();
    run_.replay(playing_ ? std::span<const Step>(lessons_[played_.size()].steps) : std::span<const Step>());
    if (!playing_) {
        emit finished();
    }
}

void LessonPlayer::collect() {
    if (!playing_ || (!run_.idle() && !run_.failure())) {
        return;
    }
    const Lesson& lesson = lessons_[played_.size()];
    if (run_.failure()) {
        failure_ = lesson.title + ": " + *run_.failure();
    } else {
        played_.push_back({lesson, run_.transcript()});
        emit lessonPlayed();
    }
    playNext();
}

} // namespace pragmascope::sandbox
