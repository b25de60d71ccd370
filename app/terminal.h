#pragma once

// Writing to a terminal, or to whatever stands in for one. Main thread only.

#include "app/interruption.h"
#include "core/driver/run.h"

#include <QEventLoop>

#include <cstdio>

namespace pragmascope {

/// To standard output, as it is. Throws std::runtime_error if that fails.
void printOutput(std::string_view text);
/// One line to standard error, after the program's name.
void printError(std::string_view message);

enum class Emphasis { Strong, Faint };

/// Coloured only if `stream` is a terminal and NO_COLOR is unset.
std::string emphasised(std::string_view text, Emphasis emphasis, std::FILE* stream);

/// With control characters made harmless: the text may come from a stranger's file.
std::string printable(std::string_view text);

/// One line a row. The first `leftAligned` columns are aligned left, and the rest right.
std::vector<std::string> alignColumns(const std::vector<std::vector<std::string>>& rows, std::size_t leftAligned,
                                      std::size_t gap = 2);

/// Always true where `stream` is no terminal.
bool fitsOnOneLine(std::string_view text, std::FILE* stream);

/// Broken between words to fit `stream`, with every line indented and ended.
std::string wrapped(std::string_view text, std::size_t indent, std::FILE* stream);

/// A bar on standard error that redraws in place. Where that is no terminal: a line for each trial instead.
class ProgressLine {
public:
    void show(const RunProgress& progress);
    void clear();

private:
    std::string shown_;
};

/// Runs the event loop until a Run or a TuningRun that has been started finishes. Ctrl-C stops the run.
template <class AnyRun>
void showProgressUntilFinished(AnyRun& run) {
    ProgressLine progress;
    QEventLoop loop;
    const Interruption interruption([&run] { run.stop(); });
    QObject::connect(&run, &AnyRun::advanced, &loop, [&] { progress.show(run.progress()); });
    QObject::connect(&run, &AnyRun::finished, &loop, &QEventLoop::quit);
    loop.exec();
    progress.clear();
}

} // namespace pragmascope
