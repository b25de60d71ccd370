#include "core/lessons/claims.h"

#include "core/lessons/phrases.h"
#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <array>
#include <ranges>

namespace pragmascope::sandbox {
namespace {

constexpr std::string_view none = "none";

/// Holds everything that a fact is read from.
struct FactSource {
    const Moment* moment; ///< The step ended at this moment. It is null if the step has not ended.
    const State& state;
    const std::string& subject;

    Outcome outcome() const { return moment ? *moment->outcome : Outcome{.code = std::string(none)}; }
    ConnectionState connection() const {
        const auto found = std::ranges::find(state.connections, lowercase(subject),
                                             [](const ConnectionState& each) { return lowercase(each.name); });
        return found == state.connections.end() ? ConnectionState() : *found;
    }
    /// Returns the summary of the step's copy, or after a crash that of the database.
    DatabaseSummary summary() const {
        return outcome().copy.value_or(outcome().actual.value_or(DatabaseSummary{{}, std::string(none)}));
    }
};

std::string text(bool truth) {
    return truth ? "yes" : "no";
}

template <std::integral Number>
std::string text(Number number) {
    return std::to_string(number);
}

template <Source From>
std::string pagesRead(const FactSource& source) {
    return text(std::ranges::count(source.outcome().reads, From, &PageRead::source));
}

std::string codeOf(const FactSource& source) {
    return source.outcome().code;
}

std::string valueOf(const FactSource& source) {
    const Outcome outcome = source.outcome();
    return outcome.rows.empty() ? std::string(none) : textOf(outcome.rows.front());
}

std::string waited(const FactSource& source) {
    return text(source.outcome().waited > 0s);
}

std::string doingOf(const FactSource& source) {
    const ConnectionState connection = source.connection();
    if (connection.doing != ConnectionActivity::Idle) {
        return connection.doing == ConnectionActivity::Closed ? "closed" : "waiting";
    }
    if (connection.locks.write || connection.locks.level > HeldLock::Shared) {
        return "writing";
    }
    return source.state.isReading(connection) ? "reading" : "idle";
}

std::string snapshotOf(const FactSource& source) {
    const std::optional<ReadLock> read = source.connection().locks.read;
    return read ? text(read->snapshot) : std::string(none);
}

std::string rowsOf(const FactSource& source) {
    const DatabaseSummary summary = source.summary();
    const auto table = std::ranges::find(summary.tables, source.subject, &DatabaseSummary::Table::name);
    return table == summary.tables.end() ? std::string(none) : text(table->rows);
}

enum class Subject { None, Connection, Table };

struct Fact {
    std::string_view name;
    std::string (*read)(const FactSource&);
    Subject subject = Subject::None;
};

using S = const FactSource&;
constexpr std::array facts{
    Fact{"code", codeOf},
    Fact{"value", valueOf},
    Fact{"waited", waited},
    Fact{"syncs", [](S s) { return text(s.outcome().effects.syncs); }},
    Fact{"pages_written", [](S s) { return text(s.outcome().effects.pagesWritten); }},
    Fact{"frames_written", [](S s) { return text(s.outcome().effects.framesWritten); }},
    Fact{"from_log", pagesRead<Source::Log>},
    Fact{"from_file", pagesRead<Source::File>},
    Fact{"from_map", pagesRead<Source::Map>},
    Fact{"dropped_cache", [](S s) { return text(s.outcome().effects.droppedCache); }},
    Fact{"dropped_map", [](S s) { return text(s.outcome().effects.droppedMap); }},
    Fact{"restarted", [](S s) { return text(s.moment && restartsLog(*s.moment)); }},
    Fact{"recovered", [](S s) { return text(s.moment && recovers(*s.moment)); }},
    Fact{"integrity", [](S s) { return s.summary().integrity; }},
    Fact{"frames", [](S s) { return text(s.state.log.committed); }},
    Fact{"backfilled", [](S s) { return text(s.state.log.backfilled); }},
    Fact{"skipped", [](S s) { return text(s.state.framesThatAre(FrameStatus::Skipped)); }},
    Fact{"uncommitted", [](S s) { return text(s.state.framesThatAre(FrameStatus::Uncommitted)); }},
    Fact{"stale", [](S s) { return text(s.state.framesThatAre(FrameStatus::Stale)); }},
    Fact{"wal_bytes", [](S s) { return s.state.log.bytes ? text(*s.state.log.bytes) : std::string(none); }},
    Fact{"journal_pages",
         [](S s) { return s.state.journal ? text(s.state.journal->pages.size()) : std::string(none); }},
    Fact{"rows", rowsOf, Subject::Table},
    Fact{"code", codeOf, Subject::Connection},
    Fact{"value", valueOf, Subject::Connection},
    Fact{"waited", waited, Subject::Connection},
    Fact{"is", doingOf, Subject::Connection},
    Fact{"lock", [](S s) { return std::string(nameOf(s.connection().locks.level)); }, Subject::Connection},
    Fact{"snapshot", snapshotOf, Subject::Connection},
};

const Fact* factNamed(const Claim& claim) {
    const auto* found = std::ranges::find_if(facts, [&](const Fact& each) {
        return each.name == claim.fact && (each.subject == Subject::None) == claim.subject.empty();
    });
    return found == facts.end() ? nullptr : found;
}

std::optional<std::int64_t> numberIn(std::string_view typed) {
    return parseNumber<std::int64_t>(replaceAll(typed, "_", ""));
}

Claim readClaim(std::string_view written) {
    using enum Claim::Relation;
    // The longer signs come first, so that "<=" is not read as "<".
    constexpr std::array<std::pair<std::string_view, Claim::Relation>, 7> signs{
        {{"!=", Unequal}, {"<=", AtMost}, {">=", AtLeast}, {"==", Equal}, {"=", Equal}, {"<", Less}, {">", Greater}}};
    const std::string_view rest = written.substr(std::min(written.find_first_of("!<>="), written.size()));
    const auto* sign = std::ranges::find_if(signs, [&](const auto& each) { return rest.starts_with(each.first); });
    if (sign == signs.end() || trimmed(rest.substr(sign->first.size())).empty()) {
        throw InputError(quote(written) + " is no claim. Write a fact, a sign and a value, as in \"frames = 4\"");
    }
    const std::string_view name = trimmed(written.substr(0, written.size() - rest.size()));
    const std::size_t dot = name.rfind('.');
    Claim claim{lowercase(name.substr(dot + 1)), std::string(dot == std::string_view::npos ? "" : name.substr(0, dot)),
                sign->second, std::string(unquoted(rest.substr(sign->first.size()))), std::string(written)};
    if (!factNamed(claim)) {
        throw InputError("there is no fact named " + quote(name) + didYouMean(name, allFacts()));
    }
    if (claim.relation != Equal && claim.relation != Unequal && !numberIn(claim.value)) {
        throw InputError(quote(sign->first) + " needs a whole number, not " + quote(claim.value));
    }
    return claim;
}

// Finds the moment at which that connection's latest statement ended.
const Moment* lastEndOn(const std::string& name, std::span<const Moment> moments) {
    const auto found = std::ranges::find_if(moments | std::views::reverse, [&](const Moment& each) {
        return each.outcome && lowercase(each.step.connection) == lowercase(name);
    });
    return found == moments.rend() ? nullptr : &*found;
}

} // namespace

std::vector<Claim> readClaims(std::string_view text) {
    constexpr std::string_view joint = " and ";
    const std::string lower = lowercase(text);
    std::vector<Claim> claims;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(lower.find(joint, begin), text.size());
        claims.push_back(readClaim(trimmed(text.substr(begin, end - begin))));
        begin = end + joint.size();
    }
    return claims;
}

bool isAboutAConnection(const Claim& claim) {
    return factNamed(claim)->subject == Subject::Connection;
}

std::string factOf(const Claim& claim, const Transcript& transcript, std::size_t step) {
    const Fact& fact = *factNamed(claim);
    const auto moments = std::span(transcript.moments()).first(transcript.lastMomentOf(step) + 1);
    const std::optional<std::size_t> end = transcript.endOf(step);
    const Moment* moment = end && *end < moments.size() ? &moments[*end] : nullptr;
    return fact.read({fact.subject == Subject::Connection ? lastEndOn(claim.subject, moments) : moment,
                      *moments.back().after, claim.subject});
}

bool holds(const Claim& claim, std::string_view fact) {
    const std::optional<std::int64_t> found = numberIn(fact);
    const std::optional<std::int64_t> wanted = numberIn(claim.value);
    const bool equal = found && wanted ? found == wanted : lowercase(fact) == lowercase(claim.value);
    switch (claim.relation) {
    case Claim::Relation::Equal:
        return equal;
    case Claim::Relation::Unequal:
        return !equal;
    case Claim::Relation::Less:
        return found && found < wanted;
    case Claim::Relation::AtMost:
        return found && found <= wanted;
    case Claim::Relation::Greater:
        return found && found > wanted;
    case Claim::Relation::AtLeast:
        break;
    }
    return found && found >= wanted;
}

std::vector<std::string> allFacts() {
    static constexpr EnumNames<Subject> prefixes{
        {Subject::None, ""}, {Subject::Connection, "CONNECTION."}, {Subject::Table, "TABLE."}};
    return mapped(facts, [&](const Fact& fact) { return prefixes[fact.subject] + std::string(fact.name); });
}

} // namespace pragmascope::sandbox
