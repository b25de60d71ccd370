#pragma once

#include "core/lessons/lesson_player.h"
#include "ui/handouts/handout_files.h"

namespace pragmascope {
class Banner;
}

namespace pragmascope::sandbox {

/// Plays the lessons on the real engine, takes their experiments' charts from the history, and writes the handouts. It
/// belongs to the GUI thread, and never blocks that for longer than one chart takes.
class HandoutExport : public QObject {
    Q_OBJECT

public:
    struct Outcome {
        QStringList sentences;
        QString failure{};    ///< This is empty if everything was written.
        bool refused = false; ///< The failure came from the lessons, and not from the machine.
    };

    /// Each handout has its path. There must be at least one lesson.
    HandoutExport(std::map<Handout, QString> paths, std::vector<Lesson> lessons, RunnerOptions options,
                  QObject* parent = nullptr);

signals:
    void finished(const pragmascope::sandbox::HandoutExport::Outcome& outcome);

private:
    void loadResults();
    void drawNextChart();
    void write();

    std::map<Handout, QString> paths_;
    LessonPlayer player_;
    std::shared_ptr<const std::vector<PlayedLesson>> played_;
    std::map<std::string, Result> results_;
    ExperimentCharts charts_;
    QStringList sentences_;
};

QString exportEntryOf(Handout handout);
/// Asks where to save the handout, exports it, and reports the progress and the outcome in the banner.
void askToExport(Handout handout, std::vector<Lesson> lessons, const RunnerOptions& options, Banner& banner);

} // namespace pragmascope::sandbox
