#pragma once

#include "core/lessons/lesson.h"
#include "core/lessons/sandbox_run.h"

#include <deque>

namespace pragmascope::sandbox {

/// Takes all steps of each lesson on the real engine, one lesson after another. It never blocks its thread.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    /// Playing begins once the event loop runs.
    LessonPlayer(std::vector<Lesson> lessons, RunnerOptions options, QObject* parent = nullptr);

    /// Returns the lessons that have ended, in order. A reference to one stays valid.
    const std::deque<PlayedLesson>& played() const { return played_; }
    /// Names the lesson that could not be played, and why. No later lesson is played.
    const std::optional<std::string>& failure() const { return failure_; }

signals:
    void lessonPlayed();
    void finished();

private:
    void playNext();
    void collect();

    std::vector<Lesson> lessons_;
    SandboxRun run_;
    std::deque<PlayedLesson> played_;
    std::optional<std::string> failure_;
    bool playing_ = false;
};

} // namespace pragmascope::sandbox
