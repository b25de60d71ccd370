#include "core/lessons/transcript.h"

#include <utility>

namespace pragmascope::sandbox {
namespace {

ConnectionActivity doingOf(const State& state, const std::string& name) {
    const ConnectionState* connection = state.connection(name);
    return connection ? connection->doing : ConnectionActivity::Closed;
}

// A checkpoint reports SQLITE_BUSY in its first column, and not in its result code.
bool gaveUp(const Outcome& outcome) {
    return outcome.code.starts_with("SQLITE_BUSY") ||
           (outcome.effects.checkpointed && !outcome.rows.empty() && outcome.rows[0][0] == Literal(std::int64_t{1}));
}

std::size_t bytesOf(const std::vector<std::vector<Literal>>& rows) {
    std::size_t bytes = 0;
    for (const std::vector<Literal>& row : rows) {
        for (const Literal& value : row) {
            const auto* text = std::get_if<std::string>(&value);
            bytes += sizeof value + (text ? text->size() : 0);
        }
    }
    return bytes;
}

} // namespace

void Transcript::takeReport(Report report) {
    const auto before = std::exchange(state_, std::make_shared<const State>(std::move(report.state)));
    settled_ = report.settled;
    databaseFile_ = std::move(report.databaseFile);
    for (PageImage& image : report.newImages) {
        images_.push_back(std::make_shared<const PageImage>(std::move(image)));
    }
    if (report.answersStep) {
        unended_.push_back(records_.size());
        records_.push_back({moments_.size()});
        append(unended_.back(), before);
    }
    if (report.ended) {
        end(std::move(*report.ended), before);
    }
    for (const std::size_t step : std::vector(unended_)) {
        if (doingOf(*state_, steps_[step].connection) == ConnectionActivity::Closed) {
            end({step, std::string(codeKilled), "the process died first"}, before);
        }
    }
    if (!moments_.empty()) {
        moments_.back().after = state_;
    }
}

const PageImage* Transcript::image(Image which) const {
    const auto number = static_cast<std::size_t>(which);
    return number >= 1 && number <= images_.size() ? images_[number - 1].get() : nullptr;
}

void Transcript::append(std::size_t step, std::shared_ptr<const State> before) {
    Moment moment{.number = step,
                  .step = steps_.at(step),
                  .stepsTaken = records_.size(),
                  .before = std::move(before),
                  .after = state_};
    if (moment.step.action == Action::Caption) {
        moment.caption = moment.step.text.empty() ? nullptr : std::make_shared<const std::string>(moment.step.text);
    } else if (!moments_.empty()) {
        moment.caption = moments_.back().caption;
    }
    moments_.push_back(std::move(moment));
}

void Transcript::end(Outcome outcome, std::shared_ptr<const State> before) {
    const std::size_t step = outcome.step;
    std::erase(unended_, step);
    // The moment of a wait is kept. The moment of a statement that merely took long is replaced by its end.
    const bool waited = steps_.at(step).action != Action::Interrupt &&
                        doingOf(*before, steps_[step].connection) == ConnectionActivity::Waiting;
    if (waited || moments_.back().number != step) {
        append(step, std::move(before));
        moments_.back().resumed = true;
    }
    constexpr std::size_t mostBytesOfRows = std::size_t{64} << 20;
    constexpr std::size_t alwaysKept = 1000;
    const std::size_t bytes = bytesOf(outcome.rows);
    bytesOfRows_ += bytes;
    if (bytesOfRows_ > mostBytesOfRows && bytes > alwaysKept) {
        outcome.rows = {};
    }
    moments_.back().outcome = std::move(outcome);
    records_.at(step).end = moments_.size() - 1;
}

std::vector<Step> Transcript::scriptUpTo(std::size_t momentCount) const {
    std::vector<Step> script;
    for (const Moment& moment : std::span(moments_).first(momentCount)) {
        if (!moment.resumed) {
            script.push_back(moment.step);
        } else if (const Outcome& outcome = *moment.outcome; gaveUp(outcome)) {
            const bool awaited =
                moment.stepsTaken < steps_.size() && (steps_[moment.stepsTaken].action == Action::Wait ||
                                                      steps_[moment.stepsTaken].connection == moment.step.connection);
            if (!awaited) {
                script.push_back({Action::Wait, moment.step.connection});
            }
        }
    }
    return script;
}

std::size_t Transcript::lastMomentOf(std::size_t step) const {
    return (step + 1 < records_.size() ? records_[step + 1].begin : moments_.size()) - 1;
}

} // namespace pragmascope::sandbox
