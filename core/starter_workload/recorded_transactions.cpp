#include "core/starter_workload/recorded_transactions.h"

#include "core/recorder/recording_file.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <algorithm>
#include <ranges>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

using record::EventHead;
using record::EventKind;

constexpr int mostRunsOfAStatement = 10;

struct RecordedEvent {
    EventHead head;
    std::string_view text;
};

struct StatementKind {
    std::optional<ShapeId> shape{};
    std::optional<BeginMode> begin{};
    bool isAPragma = false;
    bool rollsBack = false;
    bool hasAPattern = false; ///< The shape then depends on the bound value, and is that of the latest run.
};

struct OpenTransaction {
    RecordedTransaction transaction;
    std::vector<ShapeId> shapes{};
    std::vector<std::string_view> statements{};
    std::vector<Duration> gaps{}; ///< One follows each query, up to the next query or the COMMIT.
    std::map<ShapeId, int> runs{};
    bool lacksAStatement = false;
};

/// A SELECT outside a transaction, whose rows may still be being fetched.
struct LoneRead {
    ShapeId shape{};
    std::string_view text;
    std::int64_t endedNs = 0;
    std::size_t place = 0; ///< This is its index among the transactions.
};

RecordedSqlite sqliteOf(std::string_view text) {
    const std::size_t lineEnd = std::min(text.find('\n'), text.size());
    RecordedSqlite sqlite{std::string(text.substr(0, lineEnd))};
    for (const auto word : std::views::split(trimmed(text.substr(lineEnd)), ' ')) {
        (sqlite.version.empty() ? sqlite.version : sqlite.compileOptions.emplace_back())
            .assign(word.begin(), word.end());
    }
    return sqlite;
}

// Nothing shows whether an application computed or slept in a transaction. Sleeping for less than this is rare.
AfterStatement afterStatementOf(std::vector<Duration> gaps) {
    constexpr Duration shortestSleep = 2ms;
    std::ranges::nth_element(gaps, gaps.begin() + std::ssize(gaps) / 2);
    const Duration median = std::min<Duration>(gaps[gaps.size() / 2], 60s);
    if (median < shortestSleep) {
        return {.work = median / 10us * 10us};
    }
    return {.pause = median / 100us * 100us};
}

class TransactionSorter {
public:
    RecordedTransactions sort(std::string_view bytes, const fs::path& database) {
        const record::RecordingFacts facts =
            record::readRecording(bytes, [this](const EventHead& head, std::string_view text) { keep(head, text); });
        result_.cores = facts.cores;
        if (facts.eventsDropped > 0) {
            result_.notes.push_back("The recording lacks " + formatCount(facts.eventsDropped, "statement") +
                                    " for which the recorder had no room, so its rate is too low.");
        }
        const std::string_view file = chooseFile(database);
        std::erase_if(statements_, [&](const RecordedEvent& each) { return files_[each.head.connection] != file; });
        std::ranges::stable_sort(statements_, {}, [](const RecordedEvent& each) { return each.head.beganNs; });
        result_.sqlite = sqliteOf(libraries_[statements_.front().head.process]);
        std::ranges::for_each(statements_, [this](const RecordedEvent& each) { take(each); });
        completeTheFailed();
        for (const auto& [unit, gaps] : gaps_) {
            const std::vector<AfterStatement> after = mapped(gaps, afterStatementOf);
            if (std::ranges::count(after, AfterStatement()) < std::ssize(after)) {
                result_.units.all[unit].afterStatements = after;
            }
        }
        std::ranges::stable_sort(result_.all, {}, &RecordedTransaction::began);
        return std::move(result_);
    }

private:
    void keep(const EventHead& head, std::string_view text) {
        if (head.kind == EventKind::Library) {
            libraries_[head.process] = text;
        } else if (head.kind == EventKind::Open) {
            files_[head.connection] = text;
        } else if (head.kind == EventKind::Statement) {
            statements_.push_back({head, text});
        }
    }

    std::string_view chooseFile(const fs::path& database) {
        std::map<std::string_view, std::int64_t> counts;
        for (const RecordedEvent& statement : statements_) {
            ++counts[files_[statement.head.connection]];
        }
        if (counts.empty()) {
            throw InputError("the recording has no statement");
        }
        const auto rank = [&](const auto& each) {
            std::error_code missing;
            return std::tuple(fs::equivalent(each.first, database, missing),
                              !each.first.empty() && fs::path(each.first).filename() == database.filename(),
                              !each.first.empty(), each.second);
        };
        const auto& chosen = *std::ranges::max_element(counts, {}, rank);
        if (counts.size() - counts.count("") > 1) {
            result_.notes.push_back("The recording has several databases, and the statements on " +
                                    quote(fs::path(chosen.first).filename().string()) + " are taken.");
        }
        return chosen.first;
    }

    // Statements that differ only in their bound values are looked at once.
    const StatementKind& kindOf(const RecordedEvent& statement) {
        const auto [known, isNew] = kinds_.try_emplace(statement.head.sqlHash);
        Tokenizer tokenizer(statement.text);
        const std::optional<Token> verb = isNew ? tokenizer.next() : std::nullopt;
        if (verb && verb->isOneOf({"select", "insert", "update", "delete", "replace", "with"})) {
            known->second.shape = result_.units.shapeIdOf(statement.text);
            known->second.hasAPattern = std::ranges::any_of(
                tokensOf(statement.text), [](const Token& token) { return token.isOneOf({"like", "glob"}); });
        } else if (known->second.hasAPattern) {
            known->second.shape = result_.units.shapeIdOf(statement.text);
        } else if (verb && verb->isOneOf({"begin", "savepoint"})) {
            const std::string mode = tokenizer.next().value_or(Token()).text;
            known->second.begin = mode == "exclusive" ? BeginMode::Exclusive : BeginMode::Deferred;
            known->second.begin = mode == "immediate" ? BeginMode::Immediate : known->second.begin;
        } else if (verb) {
            known->second.isAPragma = verb->text == "pragma";
            known->second.rollsBack = verb->text == "rollback";
        }
        return known->second;
    }

    void take(const RecordedEvent& statement) {
        const EventHead& head = statement.head;
        const StatementKind& kind = kindOf(statement);
        const Duration began(head.beganNs);
        const auto [found, isNew] = open_.try_emplace(head.connection);
        OpenTransaction& open = found->second;
        RecordedTransaction& transaction = open.transaction;
        if (isNew) {
            transaction = {head.process, head.thread, head.connection, began, began, {}, kind.begin};
            transaction.workBefore = head.workBeforeNs < 0 ? std::nullopt : std::optional(Duration(head.workBeforeNs));
        }
        if (isNew && kind.shape && !head.leavesATransactionOpen) {
            joinUnfinishedRead(statement, *kind.shape, open);
        }
        if (!open.gaps.empty()) {
            open.gaps.back() += std::max<Duration>(began - transaction.ended, 0s);
        }
        transaction.ended = std::max(transaction.ended, began + Duration(head.tookNs));
        transaction.failed = transaction.failed || head.resultCode > 0;
        transaction.refused = transaction.refused || head.wasRefused();
        open.lacksAStatement = open.lacksAStatement || statement.text.empty();
        RecordedConnection& connection = result_.connections[head.connection];
        if (kind.shape && ++open.runs[*kind.shape] > mostRunsOfAStatement) {
            open.gaps.back() += Duration(head.tookNs);
            addIfNew(result_.assumptions, "A statement that ran over 10 times in one transaction runs 10 times here, "
                                          "and the transaction stays open for as long as the others took.");
        } else if (kind.shape) {
            open.shapes.push_back(*kind.shape);
            open.statements.push_back(statement.text);
            open.gaps.emplace_back();
            connection.busyTimeoutMs = head.busyTimeoutMs;
        } else if (kind.isAPragma && head.resultCode <= 0 && connection.pragmas.size() < 100) {
            connection.pragmas.push_back(statement.text);
        }
        if (kind.rollsBack && !transaction.failed &&
            std::ranges::any_of(open.shapes, [this](ShapeId shape) { return result_.units.writes(shape); })) {
            addIfNew(result_.assumptions, "Writes that the application rolled back are committed here.");
        }
        if (!head.leavesATransactionOpen) {
            close(std::move(open));
            open_.erase(found);
        }
    }

    // A write inside a loop over a SELECT is refused as in a transaction that has read, so it becomes one.
    void joinUnfinishedRead(const RecordedEvent& statement, ShapeId shape, OpenTransaction& open) {
        const EventHead& head = statement.head;
        const auto read = loneReads_.find(head.connection);
        const bool isInsideARead = read != loneReads_.end() && head.beganNs < read->second.endedNs;
        if (!result_.units.writes(shape)) {
            if (!isInsideARead && head.resultCode <= 0 && !statement.text.empty()) {
                loneReads_[head.connection] = {shape, statement.text, head.beganNs + head.tookNs, result_.all.size()};
            }
        } else if (isInsideARead) {
            result_.all[read->second.place].unit.reset();
            open.transaction.begin = BeginMode::Deferred;
            open.shapes.push_back(read->second.shape);
            open.statements.push_back(read->second.text);
            open.gaps.emplace_back();
            loneReads_.erase(read);
            addIfNew(result_.assumptions,
                     "The application writes while a SELECT is unfinished, which is a transaction here. In the "
                     "application, fetch all rows first, or put the loop inside BEGIN IMMEDIATE.");
        }
    }

    void close(OpenTransaction open) {
        constexpr std::size_t mostGapsKept = 2000;
        if (open.lacksAStatement) {
            result_.queriesTooLong += std::ssize(open.shapes) + 1;
        } else if (open.transaction.failed && !open.shapes.empty()) {
            failed_.push_back(std::move(open));
            return;
        } else if (!open.shapes.empty()) {
            open.transaction.unit = result_.units.indexOf(open.shapes, open.statements);
            ++completed_[open.shapes];
            std::vector<std::vector<Duration>>& gaps = gaps_[*open.transaction.unit];
            gaps.resize(open.gaps.size());
            for (std::size_t index = 0; index < gaps.size() && gaps.back().size() < mostGapsKept; ++index) {
                gaps[index].push_back(open.gaps[index]);
            }
        }
        result_.all.push_back(open.transaction);
    }

    void completeTheFailed() {
        std::map<std::vector<ShapeId>, std::size_t> unitOfEachStart;
        for (OpenTransaction& open : failed_) {
            if (!open.transaction.begin) {
                open.transaction.unit = result_.units.indexOf(open.shapes, open.statements);
            } else {
                const auto [known, isNew] = unitOfEachStart.try_emplace(open.shapes);
                const auto* whole = isNew ? likeliestCompletionOf(open.shapes, completed_) : nullptr;
                known->second =
                    isNew ? result_.units.indexOf(whole ? *whole : open.shapes, open.statements) : known->second;
                open.transaction.unit = known->second;
            }
            result_.all.push_back(open.transaction);
        }
    }

    RecordedTransactions result_;
    std::vector<RecordedEvent> statements_;
    std::unordered_map<std::uint32_t, std::string_view> files_;
    std::map<int, std::string_view> libraries_; ///< The key is the process.
    std::unordered_map<std::uint64_t, StatementKind> kinds_;
    std::unordered_map<std::uint32_t, OpenTransaction> open_;
    std::unordered_map<std::uint32_t, LoneRead> loneReads_; ///< The key is the connection.
    std::vector<OpenTransaction> failed_;
    std::map<std::vector<ShapeId>, std::int64_t> completed_;
    std::map<std::size_t, std::vector<std::vector<Duration>>> gaps_; ///< For each unit, each statement's samples.
};

} // namespace

RecordedTransactions transactionsOfRecording(std::string_view bytes, const fs::path& database) {
    return TransactionSorter().sort(bytes, database);
}

} // namespace pragmascope
