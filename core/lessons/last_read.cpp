#include "core/lessons/last_read.h"

#include "core/lessons/phrases.h"
#include "core/support/lists.h"
#include "core/support/sql_tokens.h"

#include <map>
#include <set>

namespace pragmascope::sandbox {
namespace {

bool isAQuery(const Moment& moment) {
    if (!moment.outcome || !moment.outcome->ok() || moment.outcome->columns.empty()) {
        return false;
    }
    const Verb verb = verbOf(moment.step);
    return verb != Verb::Pragma && verb != Verb::Checkpoint;
}

// "BEGIN; SELECT 1;" asks the same as "select 1".
std::string queryOf(const Step& step) {
    const std::vector<std::string> statements = statementsBetweenSemicolons(step.text);
    const std::string last = statements.empty() ? "" : statements.back();
    return joined(tokensOf(last), " ", [](const Token& token) {
        return token.kind == Token::Kind::Text ? std::string(token.spelling) : token.text;
    });
}

// An unfinished SELECT has only its first row, so only first rows can be compared with it.
std::span<const std::vector<Literal>> rowsToCompare(const Moment& read, const Moment& beside) {
    const bool hasOneRow = read.step.action == Action::Unfinished || beside.step.action == Action::Unfinished;
    return std::span(read.outcome->rows).first(std::min(read.outcome->rows.size(), hasOneRow ? 1 : SIZE_MAX));
}

void compareReads(const Moment& own, const Moment& other, LastRead& result) {
    constexpr std::int64_t mostRows = 2000;
    const auto isWhole = [](const Outcome& each) {
        return each.rowCount == std::ssize(each.rows) && each.rowCount <= mostRows;
    };
    if (queryOf(own.step) != queryOf(other.step) || !isWhole(*own.outcome) || !isWhole(*other.outcome)) {
        return;
    }
    const auto theirRows = rowsToCompare(other, own);
    std::multiset<std::string> theirs;
    for (const std::vector<Literal>& row : theirRows) {
        theirs.insert(textOf(row));
    }
    bool differs = false;
    for (std::size_t index = 0; const std::vector<Literal>& row : rowsToCompare(own, other)) {
        if (theirs.extract(textOf(row)).empty()) {
            result.differs[index] = differs = true;
        }
        ++index;
    }
    if (differs || !theirs.empty()) {
        result.differsFrom.push_back(other.step.connection);
    }
}

} // namespace

LastRead lastReadOf(const Transcript& transcript, std::size_t moment, const std::string& connection) {
    const std::vector<Moment>& moments = transcript.moments();
    std::map<std::string, const Moment*> reads;
    for (std::size_t count = std::min(moment + 1, moments.size()); count > 0; --count) {
        const Moment& each = moments[count - 1];
        // A connection that was closed, or died, has forgotten what it read.
        if (each.step.action == Action::Kill || each.step.action == Action::PowerCut) {
            break;
        }
        if (!reads.contains(each.step.connection) && (each.step.action == Action::Close || isAQuery(each))) {
            reads[each.step.connection] = each.step.action == Action::Close ? nullptr : &each;
        }
    }
    const Moment* own = reads[connection];
    if (!own) {
        return {};
    }
    LastRead result{&*own->outcome, std::vector<bool>(own->outcome->rows.size())};
    for (const auto& [name, other] : reads) {
        if (other && other != own) {
            compareReads(*own, *other, result);
        }
    }
    return result;
}

} // namespace pragmascope::sandbox
