#pragma once

#include "core/lessons/narration.h"
#include "core/lessons/sandbox_run.h"
#include "core/lessons/script.h"
#include "tests/support/checks.h"

namespace pragmascope::test {

/// A sandbox in a real runner, given lines of a script.
class Played {
public:
    explicit Played(std::string_view script = {}) { play(script); }

    /// Until they have settled. Throws if they do not within a minute.
    Played& play(std::string_view script) {
        queue(script);
        return waitUntil([this] { return run_.idle(); });
    }

    void queue(std::string_view script) {
        sandbox::StepReader reader(run_.steps());
        for (const std::string& line : sandbox::linesOf(script, "script")) {
            if (std::optional<sandbox::Step> step = reader.read(line)) {
                run_.take(std::move(*step));
            }
        }
    }

    template <class Condition>
    Played& waitUntil(Condition condition) {
        if (!QTest::qWaitFor([&] { return run_.failure() || condition(); }, 60'000) || run_.failure()) {
            qWarning() << run_.failure().value_or("Gave up waiting").c_str();
            throw std::runtime_error("the sandbox did not get there");
        }
        return *this;
    }

    sandbox::SandboxRun& run() { return run_; }
    const sandbox::State& state() const { return run_.transcript().state(); }
    const sandbox::ConnectionState& connection(std::string_view name) const { return *state().connection(name); }
    const sandbox::Moment& last() const { return run_.transcript().moments().back(); }
    const sandbox::Outcome& outcome() const { return last().outcome.value(); }
    std::string said() const { return sandbox::narrate(last()); }
    /// The first value of the last step.
    std::int64_t value() const { return std::get<std::int64_t>(outcome().rows.at(0).at(0)); }

private:
    sandbox::SandboxRun run_{{}};
};

} // namespace pragmascope::test
