#include "app/terminal.h"

#include "core/experiment/plan.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace pragmascope {
namespace {

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) && qEnvironmentVariable("TERM") != "dumb";
}

std::size_t columnsOf(std::FILE* stream) {
    winsize size{};
    const bool known = ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : std::numeric_limits<decltype(size.ws_col)>::max();
}

// Measures text in terminal columns, as fmt pads it: a Japanese character takes two.
std::size_t widthOf(std::string_view text) {
    const std::size_t roomy = 2 * text.size() + 1;
    return roomy - (fmt::formatted_size("{:<{}}", text, roomy) - text.size());
}

void printMessage(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace

void printOutput(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

void printError(std::string_view message) {
    printMessage(emphasised("pragmascope:", Emphasis::Strong, stderr) + " " + printable(message) + "\n");
}

std::string emphasised(std::string_view text, Emphasis emphasis, std::FILE* stream) {
    if (!isTerminal(stream) || !qEnvironmentVariableIsEmpty("NO_COLOR")) {
        return std::string(text);
    }
    return fmt::format("\x1b[{}m{}\x1b[0m", emphasis == Emphasis::Strong ? 1 : 2, text);
}

std::string printable(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(safe, [](unsigned char character) { return character < ' ' || character == 0x7f; }, ' ');
    return safe;
}

std::vector<std::string> alignColumns(const std::vector<std::vector<std::string>>& rows, std::size_t leftAligned,
                                      std::size_t gap) {
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], widthOf(row[column]));
        }
    }
    std::vector<std::string> lines;
    for (const auto& row : rows) {
        std::string& line = lines.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - widthOf(row[column]), ' ');
            const std::string text = printable(row[column]);
            line.append(column == 0 ? 0 : gap, ' ').append(column < leftAligned ? text + padding : padding + text);
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

bool fitsOnOneLine(std::string_view text, std::FILE* stream) {
    return widthOf(text) <= columnsOf(stream);
}

std::string wrapped(std::string_view text, std::size_t indent, std::FILE* stream) {
    constexpr std::size_t comfortable = 110;
    const std::size_t columns = std::min(columnsOf(stream), comfortable);
    const std::string safe = printable(text);
    std::string lines;
    std::string line;
    for (const auto& letters : std::views::split(safe, ' ')) {
        const std::string word(letters.begin(), letters.end());
        if (!line.empty() && indent + widthOf(line) + 1 + widthOf(word) > columns) {
            lines.append(indent, ' ').append(std::exchange(line, {})).append("\n");
        }
        line.append(line.empty() ? "" : " ").append(word);
    }
    return lines.append(indent, ' ').append(line).append("\n");
}

void ProgressLine::show(const RunProgress& progress) {
    if (!isTerminal(stderr)) {
        if (!progress.stage.empty() && std::exchange(shown_, progress.stage) != progress.stage) {
            printMessage(printable(progress.stage) + "\n");
        }
        return;
    }
    constexpr int barWidth = 20;
    std::string line;
    if (progress.fraction) {
        const int filled = std::clamp(static_cast<int>(*progress.fraction * barWidth), 0, barWidth);
        line = fmt::format("{:█<{}}{:░<{}} {:3.0f}%  ", "", filled, "", barWidth - filled, *progress.fraction * 100);
    }
    line += printable(progress.activity) + (progress.timeLeft ? " · " + roughly(*progress.timeLeft) + " left" : "");
    // A line that wrapped could not be redrawn.
    line = QString::fromStdString(line).left(static_cast<qsizetype>(columnsOf(stderr)) - 1).toStdString();
    if (line != shown_) {
        const std::size_t stale = widthOf(shown_) - std::min(widthOf(shown_), widthOf(line));
        printMessage("\r" + line + std::string(stale, ' '));
        shown_ = line;
    }
}

void ProgressLine::clear() {
    if (isTerminal(stderr) && !shown_.empty()) {
        // Two more columns are cleared, for the ^C that a terminal echoes.
        printMessage("\r" + std::string(std::min(widthOf(shown_) + 2, columnsOf(stderr) - 1), ' ') + "\r");
    }
    shown_.clear();
}

} // namespace pragmascope
