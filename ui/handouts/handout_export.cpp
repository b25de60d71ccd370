#include "ui/handouts/handout_export.h"

#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "ui/widgets/background.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QTimer>

namespace pragmascope::sandbox {

HandoutExport::HandoutExport(std::map<Handout, QString> paths, std::vector<Lesson> lessons, RunnerOptions options,
                             QObject* parent)
    : QObject(parent), paths_(std::move(paths)), player_(std::move(lessons), std::move(options)) {
    connect(&player_, &LessonPlayer::finished, this, &HandoutExport::loadResults);
}

void HandoutExport::loadResults() {
    if (player_.failure()) {
        emit finished({{}, qt(*player_.failure())});
        return;
    }
    played_ = std::make_shared<const std::vector<PlayedLesson>>(player_.played().begin(), player_.played().end());
    // Students would be taught something that the pictures contradict.
    for (const auto& [lesson, transcript] : *played_) {
        if (const auto found = lesson.discrepanciesWith(transcript, lesson.steps.size()); !found.empty()) {
            emit finished({{}, qt(found.front())});
            return;
        }
    }
    using Loaded = std::pair<std::map<std::string, Result>, QStringList>;
    const auto load = [played = played_, wantsCharts = paths_.contains(Handout::WebPage)]() -> Loaded {
        try {
            History history;
            auto results = wantsCharts ? latestResultsOf(*played, history) : std::map<std::string, Result>();
            return {std::move(results), history.takeNotices()};
        } catch (const std::exception& error) {
            return {{}, {QString("The saved results could not be read: %1.").arg(error.what())}};
        }
    };
    inBackground(*this, load, [this](Loaded loaded) {
        std::tie(results_, sentences_) = std::move(loaded);
        drawNextChart();
    });
}

void HandoutExport::drawNextChart() {
    if (results_.empty()) {
        write();
        return;
    }
    const auto next = results_.extract(results_.begin());
    charts_.emplace(next.key(), chartOfExperiment(next.mapped()));
    QTimer::singleShot(0, this, &HandoutExport::drawNextChart);
}

void HandoutExport::write() {
    const auto work = [paths = paths_, played = played_, charts = charts_, sentences = sentences_] {
        Outcome outcome{sentences};
        try {
            for (const auto& [handout, path] : paths) {
                outcome.sentences += writeHandout(handout, path, *played, charts);
            }
        } catch (const std::exception& error) {
            outcome.failure = error.what();
            outcome.refused = dynamic_cast<const InputError*>(&error) != nullptr;
        }
        return outcome;
    };
    inBackground(*this, work, [this](const Outcome& outcome) { emit finished(outcome); });
}

QString exportEntryOf(Handout handout) {
    static constexpr EnumNames<Handout> entries{{Handout::WebPage, "Web page for students…"},
                                                {Handout::Slides, "PDF slides…"},
                                                {Handout::Worksheet, "Worksheet and answer key…"},
                                                {Handout::ShellScripts, "Scripts for the sqlite3 shell…"}};
    return entries[handout];
}

void askToExport(Handout handout, std::vector<Lesson> lessons, const RunnerOptions& options, Banner& banner) {
    static constexpr EnumNames<Handout> endings{{Handout::WebPage, ".html"},
                                                {Handout::Slides, "-slides.pdf"},
                                                {Handout::Worksheet, "-worksheet.pdf"},
                                                {Handout::ShellScripts, ""}};
    const bool isAFolder = handout == Handout::ShellScripts;
    const QString name = (lessons.size() == 1 ? fileStemOf(qt(lessons.front().title)) : "course") + endings[handout];
    const auto start = [handout, chosen = std::move(lessons), options, &banner](const QString& path) {
        banner.showNotice("Taking the steps on the real engine, and drawing them…");
        auto* job = new HandoutExport({{handout, path}}, chosen, options, &banner);
        QObject::connect(job, &HandoutExport::finished, &banner, [job, &banner](const HandoutExport::Outcome& outcome) {
            outcome.failure.isEmpty() ? banner.showNotice(outcome.sentences.join(' '))
                                      : banner.showError("The export failed: " + outcome.failure);
            job->deleteLater();
        });
    };
    chooseFile(banner.parentWidget(), isAFolder ? FileChoice::Folder : FileChoice::Save,
               exportEntryOf(handout).chopped(1), isAFolder ? "" : name,
               handout == Handout::WebPage ? "Web pages (*.html)" : "PDF (*.pdf)", start);
}

} // namespace pragmascope::sandbox
