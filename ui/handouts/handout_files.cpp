#include "ui/handouts/handout_files.h"

#include "core/lessons/shell_script.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/user_files/output_file.h"
#include "ui/diagram/slides.h"
#include "ui/handouts/course_page.h"
#include "ui/handouts/worksheet.h"
#include "ui/widgets/controls.h"

#include <QDir>

namespace pragmascope::sandbox {
namespace {

QStringList writeShellScripts(const QDir& folder, std::span<const PlayedLesson> lessons) {
    QStringList written;
    std::vector<std::string> partial;
    std::vector<std::string> impossible;
    for (const PlayedLesson& played : lessons) {
        const std::optional<ShellScript> script = shellScriptOf(played);
        if (!script) {
            impossible.push_back(quote(played.lesson.title));
            continue;
        }
        QString name = qt(script->fileName);
        while (written.contains(name)) {
            name.prepend("another-");
        }
        folder.mkpath(".");
        writeOutputFile(folder.filePath(name), QByteArray::fromStdString(script->text));
        written << name;
        if (script->steps < played.lesson.steps.size()) {
            partial.push_back(name.toStdString());
        }
    }
    const std::string limits =
        "A script ends before the first step that the sqlite3 shell cannot repeat: a wait beside another step, an "
        "unfinished SELECT, a crash, a fifth connection, over 5,000 repeats, a /* comment, or SQL with an error.";
    if (written.isEmpty()) {
        throw InputError("no script was written. " + limits);
    }
    QStringList sentences{qt("Saved " + formatCount(written.size(), "script")) + " in " + folder.path() + "."};
    if (!partial.empty() || !impossible.empty()) {
        sentences << qt(limits);
    }
    if (!partial.empty()) {
        sentences << qt("These scripts stop early: " + listOf(partial, "and") + ".");
    }
    if (!impossible.empty()) {
        sentences << qt("There is no script for " + listOf(impossible, "or") + ".");
    }
    return sentences;
}

QStringList missingChartsOf(std::span<const PlayedLesson> lessons, const ExperimentCharts& charts) {
    std::vector<std::string> presets;
    for (const PlayedLesson& played : lessons) {
        if (!played.lesson.experiment.empty() && !charts.contains(played.lesson.experiment)) {
            addIfNew(presets, played.lesson.experiment);
        }
    }
    if (presets.empty()) {
        return {};
    }
    return {qt("The page has no chart of an experiment that you have not run: " + listOf(presets, "and") + ".")};
}

} // namespace

QString answerKeyBeside(const QString& worksheet) {
    return (worksheet.endsWith(".pdf", Qt::CaseInsensitive) ? worksheet.chopped(4) : worksheet) + "-key.pdf";
}

QStringList writeHandout(Handout handout, const QString& path, std::span<const PlayedLesson> lessons,
                         const ExperimentCharts& charts) {
    switch (handout) {
    case Handout::WebPage:
        writeOutputFile(path, coursePageOf(lessons, charts));
        return QStringList{"Saved " + path + "."} + missingChartsOf(lessons, charts);
    case Handout::Slides:
        writeOutputFile(path, renderSlides(lessons));
        return {"Saved " + path + "."};
    case Handout::Worksheet:
        writeOutputFile(path, worksheetOf(lessons));
        writeOutputFile(answerKeyBeside(path), answerKeyOf(lessons));
        return {"Saved " + path + ", and its answers as " + answerKeyBeside(path) + "."};
    case Handout::ShellScripts:
        break;
    }
    return writeShellScripts(path, lessons);
}

} // namespace pragmascope::sandbox
