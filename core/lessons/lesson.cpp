#include "core/lessons/lesson.h"

#include "core/support/spelling.h"

#include <fmt/core.h>

namespace pragmascope::sandbox {

std::size_t Question::rightChoice() const {
    return std::ranges::find_if(choices, &Choice::right) - choices.begin();
}

std::vector<std::string> Lesson::discrepanciesWith(const Transcript& transcript, std::size_t taken) const {
    std::vector<std::string> found;
    const auto require = [&](const Claim& claim, std::size_t step, int line) {
        if (const std::string fact = factOf(claim, transcript, step); !holds(claim, fact)) {
            found.push_back(fmt::format("{}:{}: the lesson says {}, but the engine gave {}", name, line,
                                        quote(claim.text), quote(fact)));
        }
    };
    for (const Expectation& each : expectations) {
        if (each.step < taken) {
            require(each.claim, each.step, each.line);
        }
    }
    for (const LessonPage& page : pages) {
        if (!page.question || page.stepsWhenAnswered > taken || page.stepsWhenAnswered == 0) {
            continue;
        }
        const std::size_t step = page.stepsWhenAnswered - 1;
        const auto isTrue = [&](const Claim& claim) { return holds(claim, factOf(claim, transcript, step)); };
        for (const Choice& choice : page.question->choices) {
            if (choice.right) {
                std::ranges::for_each(choice.claims, [&](const Claim& claim) { require(claim, step, choice.line); });
            } else if (!choice.claims.empty() && std::ranges::all_of(choice.claims, isTrue)) {
                found.push_back(
                    fmt::format("{}:{}: {} is marked wrong, but came true", name, choice.line, quote(choice.text)));
            }
        }
    }
    return found;
}

} // namespace pragmascope::sandbox
