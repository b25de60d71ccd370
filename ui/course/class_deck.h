#pragma once

// A class as one presentation. Each lesson is played on the real engine ahead of its slides, so the arrow keys never
// wait and can always go back. A second sandbox follows the slide on show, and takes the teacher's own steps.

#include "core/lessons/lesson_player.h"
#include "ui/course/presented_run.h"
#include "ui/diagram/lesson_slides.h"
#include "ui/sandbox/sandbox_deck.h"

namespace pragmascope::sandbox {

class ClassDeck : public Deck {
    Q_OBJECT

public:
    struct Surroundings {
        RunnerOptions options;
        HistoryService& history;
        const ThemeManager& themes;
        std::function<bool()> isMeasuring; ///< Says whether another page has a run or the tuner going.
    };

    /// There must be at least one lesson. The first begins at `firstPage`, or with its title for page 0.
    ClassDeck(std::vector<Lesson> lessons, std::size_t firstPage, Surroundings surroundings);

    /// Makes the controls for the teacher's own steps, which show only beside a picture of the sandbox.
    QWidget* makeControls();

    void paint(QPainter& painter, QSize size, double scale) override;
    void move(Move move) override;
    void choose(int number) override;
    QString position() const override;
    QString description() const override;

private:
    /// A slide with a run shows that run, and its own words only while the run cannot start.
    struct Entry {
        Slide slide;
        std::size_t lesson = 0;
        std::unique_ptr<PresentedRun> run{};
        bool watches = false;
    };

    void addPlayedLesson();
    std::unique_ptr<PresentedRun> runOf(const Experiment& experiment);
    void addEnding();
    void goTo(std::size_t entry);
    void goOn();
    void startWatchIfReady();
    std::span<const Step> stepsOnShow() const;
    bool showsOwnSteps() const;
    bool showsRun() const;
    const Entry& shown() const { return entries_[shown_]; }

    std::vector<Lesson> lessons_;
    std::size_t firstPage_;
    Surroundings surroundings_;
    LessonPlayer player_;
    SandboxRun live_;
    Playhead playhead_;
    SandboxDeck ownSteps_;
    FrameMotion motion_;
    std::vector<Entry> entries_; ///< While a lesson is still being played, its title is the last entry.
    std::size_t shown_ = 0;
    bool waitsToGoOn_ = false;
    bool isComplete_ = false;
};

} // namespace pragmascope::sandbox
