#include "core/lessons/shell_script.h"

#include "core/lessons/course.h"
#include "core/lessons/phrases.h"
#include "core/lessons/script.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

#include <map>

namespace pragmascope::sandbox {
namespace {

/// The shell has five connections. The last is kept for looking at the files.
constexpr std::size_t spareConnection = 4;
constexpr int mostRepeatsWrittenOut = 5000;

std::string stemOf(const Lesson& lesson) {
    std::string stem = lowercase(std::filesystem::path(lesson.name).stem().string()).substr(0, 40);
    std::ranges::replace_if(stem, [](unsigned char each) { return !std::isalnum(each); }, '-');
    const std::optional<std::size_t> number = numberOf(lesson);
    return number ? fmt::format("{:02}-{}", *number, stem) : "own-" + stem;
}

bool isSafeSql(const Step& step, const Outcome& outcome) {
    // After a refusal the sandbox has not looked at the rest of the line. An open comment would swallow later lines.
    const bool wasVetted =
        outcome.ok() || (outcome.prepared && !outcome.guarded && step.text.find(';') == std::string::npos &&
                         (outcome.code.starts_with("SQLITE_BUSY") || outcome.code.starts_with("SQLITE_CONSTRAINT")));
    return wasVetted && step.text.find("/*") == std::string::npos && step.times <= mostRepeatsWrittenOut;
}

class ShellWriter {
public:
    explicit ShellWriter(const PlayedLesson& played)
        : lesson_(played.lesson), transcript_(played.transcript), stem_(stemOf(lesson_)),
          file_("pragmascope-" + stem_ + ".db") {}

    std::optional<ShellScript> write() {
        const std::size_t possible = stepsThatTheShellCanTake();
        std::size_t taken = 0;
        if (lesson_.pages.empty()) {
            addSteps(taken, possible);
        }
        for (const LessonPage& page : lesson_.pages) {
            if (page.stepsWhenAnswered > possible) {
                break;
            }
            print("");
            print("== " + page.title);
            addSteps(taken, page.stepsWhenOpened);
            if (page.question) {
                print("Predict: " + page.question->text);
            }
            addSteps(taken, page.stepsWhenAnswered);
        }
        if (taken < std::min<std::size_t>(2, lesson_.steps.size()) || taken == 0) {
            return std::nullopt;
        }
        if (taken < lesson_.steps.size()) {
            print("");
            print(
                "The rest of this lesson needs more than the shell can do. It is in Pragmascope, and in its web page.");
        }
        const std::string opening = fmt::format(
            "-- {0}\n-- Run it with the sqlite3 shell, 3.37 or later: sqlite3 < {1}.sql\n"
            "-- It replaces {2} in the current folder. Some steps are meant to fail.\n.bail off\n.connection {3}\n"
            ".open --new {2}\n.open :memory:\n",
            shortened(headingOf(lesson_), 200), stem_, file_, spareConnection);
        return ShellScript{stem_ + ".sql", opening + text_, taken};
    }

private:
    std::size_t stepsThatTheShellCanTake() {
        for (std::size_t index = 0; index < lesson_.steps.size(); ++index) {
            const Step& step = lesson_.steps[index];
            const std::optional<std::size_t> end = transcript_.endOf(index);
            if (!step.connection.empty()) {
                connections_.try_emplace(step.connection, connections_.size());
            }
            if (!end || connections_.size() > spareConnection || !isPossible(step, transcript_.moments()[*end])) {
                return index;
            }
        }
        return lesson_.steps.size();
    }

    bool isPossible(const Step& step, const Moment& end) const {
        using enum Action;
        const auto meanwhile = std::span(lesson_.steps).first(end.stepsTaken).subspan(end.number + 1);
        if (std::ranges::count(meanwhile, Wait, &Step::action) < std::ssize(meanwhile)) {
            return false;
        }
        return step.action == Sql
                   ? isSafeSql(step, *end.outcome)
                   : std::ranges::count(std::array{Unfinished, Finish, Interrupt, Kill, PowerCut}, step.action) == 0;
    }

    // Between single quotes the shell knows no escapes.
    void print(const std::string& text) { text_ += ".print '" + replaceAll(shortened(text, 400), "'", "’") + "'\n"; }

    void addSteps(std::size_t& taken, std::size_t until) {
        for (; taken < until; ++taken) {
            const Step& step = lesson_.steps[taken];
            const Moment& end = transcript_.moments()[*transcript_.endOf(taken)];
            if (step.action == Action::Wait) {
                continue;
            }
            print(fmt::format("[{}] {}", taken + 1, lineOf(step)));
            if (!step.connection.empty()) {
                addStepOfAConnection(step);
            } else if (step.action != Action::Caption) {
                addStepOnTheFiles(step, *end.outcome);
            }
            if (const auto bytes = end.after->log.bytes; bytes.value_or(0) != end.before->log.bytes.value_or(0)) {
                text_ += fmt::format(
                    ".connection {}\nSELECT 'The WAL has ' || ifnull(length(readfile('{}-wal')), 0) || ' bytes';\n",
                    spareConnection, file_);
            }
        }
    }

    void addStepOfAConnection(const Step& step) {
        text_ += fmt::format(".connection {}\n", connections_.at(step.connection));
        if (step.action == Action::Close) {
            text_ += ".open :memory:\n";
            std::erase(open_, step.connection);
            return;
        }
        if (std::ranges::count(open_, step.connection) == 0) {
            open_.push_back(step.connection);
            text_ += ".open " + file_ + "\n";
        }
        for (int time = 0; time < step.times; ++time) {
            text_ += " " + step.text + (step.text.find("--") == std::string::npos ? ";\n" : "\n;\n");
        }
    }

    void addStepOnTheFiles(const Step& step, const Outcome& outcome) {
        const std::string copy = "copy-of-" + file_;
        text_ += fmt::format(".connection {}\n", spareConnection);
        if (step.action == Action::SampleInWal || step.action == Action::SampleInDelete) {
            text_ += fmt::format(".open {}\n{}{}", file_, sampleSchema,
                                 step.action == Action::SampleInWal ? "PRAGMA journal_mode = WAL;\n" : "");
        } else if (step.action == Action::CopyFile) {
            text_ += fmt::format(
                ".open --new {0}\n.open :memory:\nSELECT 'Copied ' || writefile('{0}', readfile('{1}')) || ' bytes';\n",
                copy, file_);
        } else {
            text_ += fmt::format(".open --new {}\n.open {}\n", copy, file_);
            text_ += step.action == Action::CopyByBackup ? ".backup " + copy + "\n" : "VACUUM INTO '" + copy + "';\n";
        }
        if (outcome.copy) {
            text_ += ".open " + copy + "\n";
            for (const DatabaseSummary::Table& table : outcome.copy->tables) {
                text_ += fmt::format("SELECT 'Rows of ' || {} || ' in the copy: ' || count(*) FROM {};\n",
                                     sqlText(table.name), sqlName(table.name));
            }
            text_ += "PRAGMA integrity_check;\n";
        }
        text_ += ".open :memory:\n";
    }

    const Lesson& lesson_;
    const Transcript& transcript_;
    std::string stem_;
    std::string file_;
    std::map<std::string, std::size_t> connections_;
    std::vector<std::string> open_;
    std::string text_;
};

} // namespace

std::optional<ShellScript> shellScriptOf(const PlayedLesson& played) {
    return ShellWriter(played).write();
}

} // namespace pragmascope::sandbox
