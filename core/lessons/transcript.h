#pragma once

#include "core/protocol/sandbox_messages.h"

namespace pragmascope::sandbox {

/// One picture of the sandbox. A step makes one, and a second when it ends if it had to wait for a lock.
struct Moment {
    std::size_t number = 0; ///< Of the step, from 0.
    Step step;
    std::optional<Outcome> outcome;             ///< Empty while it waits or runs.
    bool resumed = false;                       ///< This is that second one.
    std::size_t stepsTaken = 0;                 ///< By now. It is past `number` + 1 if others went on meanwhile.
    std::shared_ptr<const std::string> caption; ///< The last so far, or null.
    std::shared_ptr<const State> before;
    std::shared_ptr<const State> after;
};

/// Everything that has happened in a sandbox, put together from its runner's reports.
class Transcript {
public:
    std::string sqliteVersion;

    /// In the order sent. Its moment comes with the report that answers it.
    void add(Step step) { steps_.push_back(std::move(step)); }
    void hear(Report report);

    const std::vector<Step>& steps() const { return steps_; }
    const std::vector<Moment>& moments() const { return moments_; }
    const State& state() const { return *state_; }
    /// Every step has been answered, and nothing more will happen unless a timeout runs out.
    bool settled() const { return settled_ && records_.size() == steps_.size(); }
    std::size_t stepsAnswered() const { return records_.size(); }

    /// The steps that lead to the last of so many moments. Where a timeout ran out between two, it adds the wait that
    /// makes it do so again.
    std::vector<Step> scriptUpTo(std::size_t momentCount) const;

    // Of a step that has been answered.

    /// The last moment before the next step was taken.
    std::size_t lastMomentOf(std::size_t step) const;
    /// The one that has its outcome, if it has ended.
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
    bool settled_ = true;
    std::size_t bytesOfRows_ = 0;
};

} // namespace pragmascope::sandbox
