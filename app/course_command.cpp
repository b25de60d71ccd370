#include "app/application.h"
#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/terminal.h"
#include "core/lessons/course.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "ui/diagram/slides.h"
#include "ui/handouts/handout_export.h"

#include <QEventLoop>
#include <QFileInfo>

namespace pragmascope {
namespace {

std::map<sandbox::Handout, QString> handoutsAskedFor(const CourseArguments& arguments) {
    using enum sandbox::Handout;
    std::map<sandbox::Handout, QString> paths{{WebPage, QString::fromStdString(arguments.html)},
                                              {Slides, QString::fromStdString(arguments.slides)},
                                              {Worksheet, QString::fromStdString(arguments.worksheet)},
                                              {ShellScripts, QString::fromStdString(arguments.sql)}};
    std::erase_if(paths, [](const auto& each) { return each.second.isEmpty(); });
    if (paths.empty()) {
        throw InputError("say what to write: --html FILE, --slides FILE.pdf, --worksheet FILE.pdf or --sql FOLDER");
    }
    for (const auto& [handout, path] : paths) {
        if ((handout == Slides || handout == Worksheet) && imageFormatOf(path) != ImageFormat::Pdf) {
            throw InputError(std::string(handout == Slides ? "--slides" : "--worksheet") + " must end in .pdf");
        }
        if (path == "-" || (handout == ShellScripts && QFileInfo(path).isFile())) {
            throw InputError(handout == ShellScripts ? "--sql must be a folder" : "--html must be a file");
        }
    }
    const std::string key = paths.contains(Worksheet) ? sandbox::answerKeyBeside(paths[Worksheet]).toStdString() : "";
    checkDestinations({arguments.html, arguments.slides, arguments.worksheet, key}, arguments.lessons);
    return paths;
}

} // namespace

ExitCode courseCommand(const CourseArguments& arguments) {
    using sandbox::HandoutExport;
    std::vector<sandbox::Lesson> lessons =
        arguments.lessons.empty() ? sandbox::course() : mapped(arguments.lessons, sandbox::loadLesson);
    std::erase_if(lessons, [&](const sandbox::Lesson& each) { return arguments.classOnly && !each.inClassPath; });
    for (const sandbox::Lesson& lesson : lessons) {
        withErrorSubject(lesson.name, [&] { sandbox::requireRoomForSlides(lesson.steps.size()); });
        if (lesson.steps.empty()) {
            throw InputError(lesson.name + " has no steps");
        }
    }
    const auto application = makeApplication(Graphics::Offscreen);
    const HandoutExport job(handoutsAskedFor(arguments), std::move(lessons), {});
    HandoutExport::Outcome outcome;
    QEventLoop loop;
    QObject::connect(&job, &HandoutExport::finished, &loop, [&](const HandoutExport::Outcome& ended) {
        outcome = ended;
        loop.quit();
    });
    loop.exec();
    for (const QString& sentence : outcome.sentences) {
        printError(sentence.toStdString());
    }
    if (outcome.failure.isEmpty()) {
        return ExitCode::Done;
    }
    if (outcome.refused) {
        throw InputError(outcome.failure.toStdString());
    }
    throw std::runtime_error(outcome.failure.toStdString());
}

} // namespace pragmascope
