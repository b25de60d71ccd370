#include "app/application.h"
#include "app/commands.h"
#include "app/interruption.h"
#include "app/run_outputs.h"
#include "app/terminal.h"
#include "core/lessons/course.h"
#include "core/lessons/narration.h"
#include "core/lessons/sandbox_run.h"
#include "core/lessons/script.h"
#include "core/lessons/trace.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/diagram/slides.h"

#include <QEventLoop>
#include <QFile>

#include <fmt/core.h>

namespace pragmascope {
namespace {

using namespace sandbox;

void printMoment(const Moment& moment) {
    constexpr std::size_t indent = 5;
    const std::string heading =
        fmt::format("{:>3}  {}{}", moment.number + 1, printable(lineOf(moment.step)), moment.resumed ? "  (ends)" : "");
    std::string text = emphasised(heading, Emphasis::Strong, stdout) + '\n';
    if (moment.step.action != Action::Caption) {
        text += wrapped(printable(narrate(moment)), indent, stdout);
        for (const std::string& line : alignColumns(tableOf(moment.outcome.value_or(Outcome())), 0)) {
            text += std::string(indent + 2, ' ') + printable(line) + '\n';
        }
        text += emphasised(wrapped(printable(describeState(*moment.after)), indent, stdout), Emphasis::Faint, stdout);
    }
    printOutput(text);
}

// Plays until every step has ended, so that each has its result code. Returns false if the user interrupted.
bool play(SandboxRun& run, const std::vector<sandbox::Step>& steps, bool prints) {
    // A moment is printed once nothing more can change it.
    std::size_t printed = 0;
    const auto printFinalMoments = [&](bool lastIsFinal) {
        const std::vector<Moment>& moments = run.transcript().moments();
        for (; prints && printed + (lastIsFinal ? 0 : 1) < moments.size(); ++printed) {
            printMoment(moments[printed]);
        }
    };
    QEventLoop loop;
    const Interruption interruption([&] { loop.exit(1); });
    const auto isOver = [&] {
        return run.failure() ||
               (run.idle() && std::ranges::count(run.transcript().state().connections, ConnectionActivity::Waiting,
                                                 &ConnectionState::doing) == 0);
    };
    std::exception_ptr failedOutput;
    QObject::connect(&run, &SandboxRun::changed, &loop, [&] {
        try {
            printFinalMoments(run.transcript().settled());
        } catch (const std::runtime_error&) {
            failedOutput = std::current_exception();
        }
        if (failedOutput || isOver()) {
            loop.quit();
        }
    });
    run.playTo(steps);
    const bool finished = isOver() || loop.exec() == 0;
    if (failedOutput) {
        std::rethrow_exception(failedOutput);
    }
    printFinalMoments(true);
    return finished;
}

void checkOutputs(const SandboxArguments& arguments, std::size_t steps) {
    checkDestinations({arguments.json, arguments.picture, arguments.slides}, {arguments.source});
    if (!arguments.picture.empty() && !imageFormatOf(QFile::decodeName(arguments.picture.c_str()))) {
        throw InputError("--picture must end in .png, .svg or .pdf");
    }
    if (!arguments.slides.empty()) {
        if (imageFormatOf(QFile::decodeName(arguments.slides.c_str())) != ImageFormat::Pdf) {
            throw InputError("--slides must end in .pdf");
        }
        requireRoomForSlides(steps);
    }
    if (arguments.step && (*arguments.step < 1 || std::cmp_greater(*arguments.step, steps))) {
        throw InputError(fmt::format("--step must be from 1 to {}", steps));
    }
}

void writePictures(const SandboxArguments& arguments, const PlayedLesson& played) {
    const Transcript& transcript = played.transcript;
    if (transcript.moments().empty()) {
        return;
    }
    if (!arguments.picture.empty()) {
        const std::size_t step = arguments.step ? *arguments.step - 1 : transcript.stepsAnswered() - 1;
        const ImageFormat format = *imageFormatOf(QFile::decodeName(arguments.picture.c_str()));
        writeTo(arguments.picture, renderSlide(transcript, {transcript.lastMomentOf(step)}, format).toStdString());
    }
    if (!arguments.slides.empty()) {
        writeTo(arguments.slides, renderSlides({&played, 1}).toStdString());
    }
}

} // namespace

ExitCode sandboxCommand(const SandboxArguments& arguments) {
    const Lesson lesson = loadLesson(arguments.source);
    const bool draws = !arguments.picture.empty() || !arguments.slides.empty();
    const auto application = makeApplication(draws ? Graphics::Offscreen : Graphics::None);
    checkOutputs(arguments, lesson.steps.size());

    SandboxRun run({});
    const bool finished = play(run, lesson.steps, arguments.json != standardOutput);
    if (!arguments.json.empty()) {
        writeTo(arguments.json, traceJsonOf(run.transcript()));
    }
    if (!finished) {
        return ExitCode::Interrupted;
    }
    if (run.failure()) {
        throw std::runtime_error(*run.failure());
    }
    writePictures(arguments, {lesson, run.transcript()});
    const std::vector<std::string> discrepancies = lesson.discrepanciesWith(run.transcript(), lesson.steps.size());
    std::ranges::for_each(discrepancies, printError);
    return discrepancies.empty() ? ExitCode::Done : ExitCode::Failed;
}

} // namespace pragmascope
