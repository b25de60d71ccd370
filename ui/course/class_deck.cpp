#include "ui/course/class_deck.h"

#include "core/driver/experiment_run.h"
#include "core/driver/watch_run.h"
#include "core/experiment_files/presets.h"
#include "core/lessons/course.h"
#include "ui/diagram/slides.h"
#include "ui/sandbox/step_controls.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {

ClassDeck::ClassDeck(std::vector<Lesson> lessons, std::size_t firstPage, Surroundings surroundings)
    : lessons_(std::move(lessons)), firstPage_(firstPage), surroundings_(std::move(surroundings)),
      player_(lessons_, surroundings_.options), live_(surroundings_.options), playhead_(live_),
      ownSteps_(playhead_, surroundings_.themes) {
    entries_.push_back({titleSlideOf(lessons_.front())});
    connect(&player_, &LessonPlayer::lessonPlayed, this, &ClassDeck::addPlayedLesson);
    connect(&player_, &LessonPlayer::finished, this, &ClassDeck::addEnding);
    connect(&motion_, &FrameMotion::valueChanged, this, &Deck::changed);
    connect(&live_, &SandboxRun::changed, this, &ClassDeck::startWatchIfReady);
    connect(&ownSteps_, &Deck::changed, this, [this] {
        if (showsOwnSteps()) {
            emit changed();
        }
    });
}

QWidget* ClassDeck::makeControls() {
    QWidget* bar = makeStepBar(playhead_);
    QSizePolicy keepsItsRoom = bar->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    bar->setSizePolicy(keepsItsRoom);
    bar->hide();
    connect(this, &Deck::changed, bar, [this, bar] { bar->setVisible(shown().slide.hasPicture()); });
    return bar;
}

void ClassDeck::addPlayedLesson() {
    const std::size_t index = player_.played().size() - 1;
    const Lesson& lesson = lessons_[index];
    for (Slide& slide : slidesOf(player_.played().back())) {
        if (slide.kind != Slide::Kind::Title) {
            entries_.push_back({std::move(slide), index});
        }
    }
    if (lesson.endsInAWatch) {
        const bool hasARecap = entries_.back().slide.kind == Slide::Kind::Recap;
        entries_.insert(entries_.end() - (hasARecap ? 1 : 0),
                        {.slide = {.kind = Slide::Kind::Title, .title = "Watching from outside"},
                         .lesson = index,
                         .watches = true});
    }
    // An experiment that two lessons share is run once.
    if (!lesson.experiment.empty() && std::ranges::find(lessons_, lesson.experiment, &Lesson::experiment) ==
                                          lessons_.begin() + std::ssize(player_.played()) - 1) {
        const Experiment experiment = loadExperiment(lesson.experiment);

        entries_.push_back({{.kind = Slide::Kind::Title,
                             .title = qt(experiment.title),
                             .text = "This experiment is left out, because another page is measuring."},
                            index,
                            runOf(experiment)});
    }
    if (index + 1 < lessons_.size()) {
        entries_.push_back({titleSlideOf(lessons_[index + 1]), index + 1});
    }
    const auto first =
        std::ranges::find_if(entries_, [this](const Entry& each) { return each.slide.page == firstPage_; });
    if (index == 0 && firstPage_ > 0 && first != entries_.end()) {
        goTo(first - entries_.begin());
    } else if (std::exchange(waitsToGoOn_, false)) {
        goOn();
    }
    emit changed();
}

std::unique_ptr<PresentedRun> ClassDeck::runOf(const Experiment& experiment) {
    auto run = std::make_unique<PresentedRun>(std::make_unique<ExperimentRun>(experiment, surroundings_.options),
                                              &surroundings_.history);
    connect(run.get(), &PresentedRun::changed, this, &Deck::changed);
    return run;
}

void ClassDeck::addEnding() {
    Slide ending{.kind = Slide::Kind::Title, .title = "That is the class", .text = "Escape leaves the presentation."};
    if (player_.failure()) {
        ending = {.kind = Slide::Kind::Title, .title = "The sandbox has stopped", .text = qt(*player_.failure())};
    }
    entries_.push_back({ending, lessons_.size()});
    isComplete_ = true;
    if (std::exchange(waitsToGoOn_, false)) {
        goOn();
    }
}

std::span<const Step> ClassDeck::stepsOnShow() const {
    const Entry& entry = shown();
    if (!entry.watches && !entry.slide.hasPicture()) {
        return {};
    }
    const auto& [lesson, transcript] = player_.played()[entry.lesson];
    return std::span(lesson.steps)
        .first(entry.watches ? lesson.steps.size() : transcript.moments().at(entry.slide.moment).stepsTaken);
}

bool ClassDeck::showsOwnSteps() const {
    return shown().slide.hasPicture() && live_.steps().size() > stepsOnShow().size();
}

bool ClassDeck::showsRun() const {
    return shown().run && (shown().run->hasStarted() || !surroundings_.isMeasuring());
}

void ClassDeck::goTo(std::size_t entry) {
    Entry& left = entries_[shown_];
    if (left.run && entry != shown_) {
        left.run->stop();
    }
    if (left.watches && entry != shown_) {
        left.run.reset(); // Its database goes with the sandbox.
    }
    const bool movesOn = entry == shown_ + 1;
    shown_ = entry;
    // An experiment that was cut short can be run again.
    if (auto& run = entries_[entry].run;
        run && !shown().watches && isOver(run->result().status) && run->result().status != Status::Completed) {
        run = runOf(loadExperiment(lessons_[shown().lesson].experiment));
    }
    motion_.stop();
    if (movesOn && shown().slide.kind == Slide::Kind::Step) {
        motion_.begin(player_.played()[shown().lesson].transcript.moments().at(shown().slide.moment));
    }
    live_.playTo(stepsOnShow());
    playhead_.headFor(std::nullopt, Playhead::Pace::AtOnce);
    startWatchIfReady();
    emit changed();
}

void ClassDeck::startWatchIfReady() {
    Entry& entry = entries_[shown_];
    if (entry.watches && !entry.run && live_.idle() && !live_.transcript().databaseFile().empty()) {
        entry.run = std::make_unique<PresentedRun>(
            std::make_unique<WatchRun>(live_.transcript().databaseFile(), std::nullopt, surroundings_.options),
            nullptr);
        connect(entry.run.get(), &PresentedRun::changed, this, &Deck::changed);
        entry.run->start();
    }
}

void ClassDeck::goOn() {
    if (showsRun() && !shown().run->hasStarted()) {
        shown().run->start();
    } else if (shown_ + 1 < entries_.size()) {
        goTo(shown_ + 1);
    } else {
        waitsToGoOn_ = !isComplete_;
    }
}

// Home and End go from one lesson's title to the next.
void ClassDeck::move(Move move) {
    waitsToGoOn_ = false;
    const auto firstOf = [this](std::size_t lesson) {
        const auto found = std::ranges::lower_bound(entries_, lesson, {}, &Entry::lesson);
        return std::min<std::size_t>(found - entries_.begin(), entries_.size() - 1);
    };
    const std::size_t before = std::max<std::size_t>(shown_, 1) - 1;
    switch (move) {
    case Move::Back:
        goTo(showsOwnSteps() ? shown_ : before);
        break;
    case Move::Forward:
        goOn();
        break;
    case Move::First:
        goTo(firstOf(entries_[before].lesson));
        break;
    case Move::Last:
        goTo(firstOf(shown().lesson + 1));
    }
}

void ClassDeck::choose(int number) {
    if (shown().slide.kind == Slide::Kind::Question && number <= shown().slide.items.size() && !showsOwnSteps()) {
        const auto isAnAnswer = [](const Entry& each) { return each.slide.kind == Slide::Kind::Answer; };
        std::ranges::find_if(std::span(entries_).subspan(shown_), isAnAnswer)->slide.predicted = number - 1;
        goOn();
    }
}

void ClassDeck::paint(QPainter& painter, QSize size, double scale) {
    const Entry& entry = shown();
    if (showsOwnSteps()) {
        ownSteps_.paint(painter, size, scale);
    } else if (showsRun()) {
        entry.run->paint(painter, size, scale, surroundings_.themes.theme());
    } else {
        const Transcript& transcript =
            entry.slide.hasPicture() ? player_.played()[entry.lesson].transcript : live_.transcript();
        const std::vector<std::string> names = connectionNamesOf(transcript.steps());
        const Scene scene{transcript, names, {.moment = entry.slide.moment, .motion = motion_.progress()}};
        Canvas canvas(painter, surroundings_.themes.theme(), scene);
        paintSlide(canvas, size, entry.slide,
                   entry.lesson < lessons_.size() ? qt(headingOf(lessons_[entry.lesson])) : "");
    }
}

QString ClassDeck::position() const {
    if (shown().lesson == lessons_.size()) {
        return "The end";
    }
    if (shown().run && !shown().run->progress().isEmpty()) {
        return shown().run->progress();
    }
    const auto ofTheLesson = std::ranges::equal_range(entries_, shown().lesson, {}, &Entry::lesson);
    const std::optional<std::size_t> number = numberOf(lessons_[shown().lesson]);
    return (number ? QString("Lesson %1 · ").arg(*number) : "") +
           QString("%1 of %2").arg(&shown() - &ofTheLesson.front() + 1).arg(ofTheLesson.size());
}

QString ClassDeck::description() const {
    if (showsOwnSteps()) {
        return ownSteps_.description();
    }
    return showsRun() ? ResultSlide::titleOf(shown().run->result()) : shown().slide.description();
}

} // namespace pragmascope::sandbox
