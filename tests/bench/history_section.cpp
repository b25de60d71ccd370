#include "core/driver/experiment_run.h"
#include "core/history/history.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "ui/report/report.h"
#include "ui/results/results_page.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QFileInfo>
#include <QListView>

namespace pragmascope::bench {
namespace {

struct Visit {
    double opening = 0;   ///< In seconds, from the click until the list and the latest result are drawn.
    double reopening = 0; ///< From a click on another.
};

Visit visitResults(const QString& historyFile) {
    QFile::remove(defaultHistoryFile());
    QFile::link(historyFile, defaultHistoryFile());
    ThemeManager themes;
    MainWindow window({}, themes);
    window.show();
    waitFor(500ms);
    const auto shows = [&](const std::string& name) {
        return [&window, name] {
            const Result* shown = window.resultsPage().shownResult();
            return shown && shown->name == name;
        };
    };
    const auto open = [&] { window.findChild<QAbstractButton*>("place:results")->click(); };
    const auto chooseTheSecond = [&] {
        auto* list = window.findChild<QListView*>("resultList");
        list->setCurrentIndex(list->model()->index(1, 0));
    };
    return {secondsUntil(window, open, shows("0")), secondsUntil(window, chooseTheSecond, shows("1"))};
}

// Named by their place in the list.
QString historyOf(int copies, const Result& result) {
    QString file = defaultHistoryFile() + "-of-" + QString::number(copies);
    StoredResult storedResult;
    storedResult.catchUpWith(result);
    History history(file);
    for (int place = copies; place-- > 0;) {
        storedResult.entry.name = std::to_string(place);
        history.store(storedResult);
    }
    return file;
}

} // namespace

void measureHistory(const Effort& effort, Report& report) {
    ExperimentRun run(effort.headline(), {});
    run.start();
    waitUntilFinished(run);
    constexpr int many = 1000;
    const QString small = historyOf(many / 10, run.result());
    const QString large = historyOf(many, run.result());

    std::vector<double> openings;
    std::vector<double> growths;
    std::vector<double> reopenings;
    for (int pair = 0; pair < effort.repeats(12); ++pair) {
        const Visit few = visitResults(small);
        const Visit all = visitResults(large);
        openings.push_back(all.opening);
        growths.push_back(all.opening / few.opening);
        reopenings.push_back(all.reopening);
    }
    QFile::remove(defaultHistoryFile());
    report.add({"Results page, 1,000 saved", Unit::Seconds, medianOf(openings), Target{Bound::AtMost, 0.2},
                "with the latest result drawn"});
    report.add({"  against 100 saved", Unit::Ratio, geometricMeanOf(growths), Target{Bound::AtMost, 2}});
    report.add({"Reopening the headline result", Unit::Seconds, medianOf(reopenings), Target{Bound::AtMost, 0.3}});
    report.add({"The headline result, stored",
                Unit::Bytes,
                {static_cast<double>(QFileInfo(large).size()) / many},
                Target{Bound::AtMost, 1e6}});
    for (const auto& [name, format] : {std::pair("HTML", ReportFormat::Html), std::pair("PDF", ReportFormat::Pdf)}) {
        std::vector<double> times;
        for (int attempt = 0; attempt < effort.repeats(7); ++attempt) {
            const TimePoint began = Clock::now();
            renderReport(reportOf(run.result(), format), format);
            times.push_back(toSeconds(Clock::now() - began));
        }
        report.add({std::string("Its report as ") + name, Unit::Seconds, medianOf(times), Target{Bound::AtMost, 2}});
    }
}

} // namespace pragmascope::bench
