#include "core/lessons/script.h"
#include "core/support/format.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "ui/sandbox/sandbox_page.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>

namespace pragmascope::bench {
namespace {

struct Situation {
    const char* title;
    const char* script; ///< After the sample. A's read keeps the log from restarting.
};

constexpr std::array situations{
    Situation{"A sandbox step", "A: BEGIN; SELECT * FROM accounts"},
    Situation{"  with 5,000 frames",
              "A: BEGIN; SELECT * FROM accounts\nC: PRAGMA synchronous = OFF\n"
              "C: repeat 2500 UPDATE accounts SET balance = balance + 1\nB: DELETE FROM history"},
    Situation{"  of 5,000 different pages",
              "A: BEGIN; SELECT * FROM accounts\nB: CREATE TABLE notes(body)\n"
              "B: BEGIN\nB: repeat 5000 INSERT INTO notes VALUES (zeroblob(3000))\nB: COMMIT"}};

} // namespace

void measureSandbox(const Effort& effort, Report& report) {
    ThemeManager themes;
    MainWindow window({}, themes);
    window.show();
    window.findChild<QAbstractButton*>("place:sandbox")->click();
    sandbox::Playhead& playhead = window.sandboxPage().playhead();
    const auto settled = [&] { return playhead.run().idle(); };
    for (const Situation& situation : situations) {
        const auto steps = sandbox::readScript(std::string("sample wal\n") + situation.script, "the benchmark");
        secondsUntil(window, [&] { playhead.run().replay(steps); }, settled);
        waitFor(300ms);
        std::vector<double> times;
        for (int round = 0; round < effort.repeats(15); ++round) {
            for (const auto& [card, button] : {std::pair("connection:B", "write"), {"connection:C", "read"}}) {
                auto* control = window.findChild<QWidget*>(card)->findChild<QAbstractButton*>(button);
                times.push_back(secondsUntil(window, [&] { control->click(); }, settled));
            }
        }
        report.add({situation.title, Unit::Seconds, medianOf(times), Target{Bound::AtMost, 0.05},
                    "slowest " + formatDuration(fromSeconds(std::ranges::max(times))) + ", " +
                        formatCount(playhead.scene().state().log.committed, "frame")});
    }
}

} // namespace pragmascope::bench
