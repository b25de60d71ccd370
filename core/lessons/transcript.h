#pragma once

#include "core/protocol/sandbox_messages.h"

namespace pragmascope::sandbox {

/// A moment is one picture of the sandbox. Each step makes one, and a step that waited makes a second when it ends.
struct Moment {
    std::size_t number = 0; ///< This is the step's number, counted from 0.
    Step step;
    std::optional<Outcome> outcome;             ///< The outcome is empty while the step waits or runs.
    bool resumed = false;                       ///< This is the second moment of its step.
    std::size_t stepsTaken = 0;                 ///< This exceeds `number` + 1 if other steps ran meanwhile.
    std::shared_ptr<const std::string> caption; ///< This is the latest caption so far, or null.
    std::shared_ptr<const State> before;
    std::shared_ptr<const State> after;
};

/// Records everything that has happened in a sandbox, from its runner's reports.
class Transcript {
public:
    std::string sqliteVersion;

    /// Records a step, in the order of sending. The step's moment comes with the report that answers it.
    void add(Step step) { steps_.push_back(std::move(step)); }
    void takeReport(Report report);

    const std::vector<Step>& steps() const { return steps_; }
    const std::vector<Moment>& moments() const { return moments_; }
    const State& state() const { return *state_; }
    /// Whether every step has been answered, and nothing more will happen unless a busy timeout runs out.
    bool settled() const { return settled_ && records_.size() == steps_.size(); }
    /// Returns null for Image::None and Image::NotKept.
    const PageImage* image(Image which) const;
    /// The file exists for as long as the sandbox runs.
    const std::string& databaseFile() const { return databaseFile_; }
    std::size_t stepsAnswered() const { return records_.size(); }

    /// Returns the steps that lead to the first `momentCount` moments. Where a busy timeout ran out between two steps,
    /// a wait step is added so that it runs out again.
    std::vector<Step> scriptUpTo(std::size_t momentCount) const;

    // The next two functions take a step that has been answered, and return an index into `moments`.

    /// Returns the last moment before the next step was taken.
    std::size_t lastMomentOf(std::size_t step) const;
    /// Returns the moment that holds the step's outcome, if the step has ended.
    std::optional<std::size_t> endOf(std::size_t step) const { return records_.at(step).end; }

private:
    struct Record {
        std::size_t begin = 0;
        std::optional<std::size_t> end{};
    };

    void append(std::size_t step, std::shared_ptr<const State> before);
    void end(Outcome outcome, std::shared_ptr<const State> before);

    std::vector<Step> steps_;
    std::vector<Record> records_;
    std::vector<std::size_t> unended_;
    std::vector<Moment> moments_;
    std::shared_ptr<const State> state_ = std::make_shared<const State>();
    std::vector<std::shared_ptr<const PageImage>> images_;
    std::string databaseFile_;
    bool settled_ = true;
    std::size_t bytesOfRows_ = 0;
};

} // namespace pragmascope::sandbox
