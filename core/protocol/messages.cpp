#include "core/protocol/messages.h"

#include "core/protocol/json_p.h"
#include "core/support/errors.h"

#include <array>

using nlohmann::json;

template <>
struct nlohmann::adl_serializer<pragmascope::PragmaValue> {
    static void to_json(json& out, const pragmascope::PragmaValue& value) {
        std::visit([&](const auto& held) { out = held; }, value);
    }
    static void from_json(const json& in, pragmascope::PragmaValue& value) {
        if (in.is_string()) {
            value = in.get<std::string>();
        } else {
            value = in.get<std::int64_t>();
        }
    }
};

// Flat pairs of bucket and count: histograms are most of what the window has to parse while a trial runs.
template <>
struct nlohmann::adl_serializer<pragmascope::Histogram> {
    static void to_json(json& out, const pragmascope::Histogram& histogram) {
        out = json::array({histogram.longest()});
        for (const auto& bucket : histogram.buckets()) {
            out.push_back(bucket.index);
            out.push_back(bucket.count);
        }
    }
    static void from_json(const json& in, pragmascope::Histogram& histogram) {
        std::vector<pragmascope::Histogram::Bucket> buckets;
        for (std::size_t i = 1; i < in.size(); i += 2) {
            buckets.push_back({in.at(i).get<int>(), in.at(i + 1).get<std::int64_t>()});
        }
        histogram = {std::move(buckets), in.at(0).get<pragmascope::Duration>()};
    }
};

template <>
struct nlohmann::adl_serializer<std::vector<pragmascope::LaneStep>> {
    static void to_json(json& out, const std::vector<pragmascope::LaneStep>& steps) {
        out = json::array({packSteps(steps), packOperations(steps)});
    }
    static void from_json(const json& in, std::vector<pragmascope::LaneStep>& steps) {
        steps = pragmascope::unpackSteps(in.at(0).get<std::vector<std::int64_t>>()).value();
        if (!unpackOperations(in.at(1).get<std::vector<std::int64_t>>(), steps)) {
            throw std::runtime_error("a lane has more operations than steps");
        }
    }
};

template <auto Last, class T>
struct nlohmann::adl_serializer<pragmascope::EnumArray<Last, T>> {
    using Values = pragmascope::EnumArray<Last, T>;

    static void to_json(json& out, const Values& values) { out = static_cast<const Values::array&>(values); }
    static void from_json(const json& in, Values& values) { in.get_to(static_cast<Values::array&>(values)); }
};

template <>
struct nlohmann::adl_serializer<pragmascope::ProbeTally> {
    using Times = pragmascope::TimeSpent::array;

    static void to_json(json& out, const pragmascope::ProbeTally& tally) {
        out = json::array({tally.counts, static_cast<const Times&>(tally.time)});
    }
    static void from_json(const json& in, pragmascope::ProbeTally& tally) {
        in.at(0).get_to(tally.counts);
        in.at(1).get_to(static_cast<Times&>(tally.time));
    }
};

namespace pragmascope {

// NOLINTBEGIN(readability-identifier-naming): the macro names its own parameters
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sql, text, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParameterSpec, name, generator, low, high, skew, literals, table, column, place,
                                   pattern)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AfterStatement, work, pause)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperationSpec, name, sql, parameters, activity, standsAlone, insertsInto, dialectSql,
                                   form, steps, afterStatements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckSpec, name, sql, growsBy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DatasetSpec, name, scale, seed, pageSize, autoVacuum, sql, script, file, snapshot)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pragma, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pace, rate, arrivals, start, stop, count, gap, endAfter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TransactionShape, begin, pause, hold, batch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BusyPolicy, handler, interval, retries, retryDelay)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Share, operation, weight, activity, form)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GroupSpec, name, threads, mix, pace, transaction, busy, connection, pragmas,
                                   transport, processes, pool, work, sharedCache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DiskModel, sync, read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Workload, groups, keepOpen, disk)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialSpec, dataset, operations, checks, workload, warmup, warmsUpUntilSteady,
                                   duration, seed, memoryStatistics, osCache, diskLimit, memoryLimit, probe, engine,
                                   library, replica, crash, setup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, task, workFolder, trial, token, longestSilence, blocking, watchesMachine)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, workload)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hello, protocol)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Environment, version, sqliteVersion, sqliteSourceId, compileOptions, cpu, cores,
                                   memoryBytes, kernel, filesystem, host, syncTime)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, phase, fraction)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Software, name, version, details)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QueryPlan, operation, lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IndexProposal, table, terms, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StatementPlan, operation, statement, lines, indexes, changesAfterAnalyze)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SetupCost, took, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EngineReport, software, plans, setAside, answersCompared, statements, setup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, group, operation, statement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StatementTally, counts, time, writeLockTime, longestHold, mostFrames)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Blocker, site, doing, lock)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conflict, waiter, holder, refusal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Harm, waits, waited, longestWait, retries, failures, pins)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Attribution, statements, conflicts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Configured, effective, osCacheHonoured, engine)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failures, code, step, count, waits, waited, message, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerCount, successes, commits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, successes, commits, retries, unfinished, backlog, latency, service, failures,
                                   busyWaits, busyWaitTime, coreWait, coreWaitSpan, oldestUnfinished, longestFailure,
                                   rowsReturned, rowsChanged, withoutRows, probe)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GroupSample, tally, oldestInFlight, resting, operations, workers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MarkInUse, slot, frame, group, connections)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WalState::Reader, frame, connection)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WalState, frames, checkpointed, oldestReader, marks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckpointSpan, at, length, ranBy, frames, heldBackBy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lane, connection, steps, until, mergedFrom)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Capture, length, lanes, leftOut)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interference, length, coreTime, idle, others, stolen, ownDiskBytes, othersDiskBytes,
                                   besideAnotherCopy, paused)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sample, length, groups, walBytes, walPeakBytes, wal, checkpoints, capture,
                                   interference, attribution)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WatchedProcess, pid, command, state, commandLine)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LockHolder, process, lock, mark, heldFor)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LockUse, writing, reading, waitingForReaders, longestWrite, longestRead,
                                   framesBehind, stoppedWithALock)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProcessActivity, place, process, use)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WatchedState, access, journalMode, wal, walBytes, holders)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WatchSample, length, state, commits, checkpoints, walRestarts, walCameOrWent,
                                   processes, checkpointSpans, capture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarmedUp, length, steady)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WalTruncated, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Check, name, table, acknowledged, found)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loss, rows, time, acknowledgedRows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Done, ending, checks, leftSpare, loss)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DatasetReady, snapshot, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, name, placeInKey, required, generated, parentTable, parentColumn, hasValues,
                                   varies, storage, length)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Index, name, unique, partial, columns, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, name, kind, columns, indexes, hasChecks, rowsAbout, readable, problem, rows,
                                   bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Schema, tables, bytes, walBytes, walMode, pageSize, freePages, autoVacuum, encoding,
                                   currentSnapshot, freeBytes, leftOut)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Attempt::PlanLine, depth, text, fullScan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Attempt, operation, error, plan, took, rowsRead, rowsChanged, table)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ErrorMessage, reason, subject, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failed, message, badInput, connectionLost, needsBlocking)
// NOLINTEND(readability-identifier-naming)

namespace {

// In the order of each variant's alternatives.
constexpr std::array commandNames{"job", "change", "control"};
constexpr std::array eventNames{"hello",         "environment", "progress",    "configured",    "sample",
                                "wal-truncated", "done",        "failed",      "dataset-ready", "schema",
                                "attempt",       "warmed-up",   "watch-sample"};

template <class Message>
using NamesOf = std::array<const char*, std::variant_size_v<Message>>;

template <class Message>
std::string encodeAs(const Message& message, const NamesOf<Message>& names) {
    json line;
    std::visit([&](const auto& body) { line[names.at(message.index())] = body; }, message);
    return lineOf(line);
}

template <class Message, std::size_t Index = 0>
Message pick(const json& line, const NamesOf<Message>& names) {
    if constexpr (Index == std::variant_size_v<Message>) {
        throw std::runtime_error("unknown message");
    } else if (const auto body = line.find(names[Index]); body != line.end()) {
        return body->template get<std::variant_alternative_t<Index, Message>>();
    } else {
        return pick<Message, Index + 1>(line, names);
    }
}

template <class Message>
Message decodeAs(std::string_view line, const NamesOf<Message>& names) {
    return readLine(line, [&](const json& message) { return pick<Message>(message, names); });
}

} // namespace

void Failed::raise() const {
    if (badInput) {
        throw InputError(message);
    }
    throw std::runtime_error(message.text());
}

std::string encode(const Command& command) {
    return encodeAs(command, commandNames);
}

std::string encode(const Event& event) {
    return encodeAs(event, eventNames);
}

Command decodeCommand(std::string_view line) {
    return decodeAs<Command>(line, commandNames);
}

Event decodeEvent(std::string_view line) {
    return decodeAs<Event>(line, eventNames);
}

} // namespace pragmascope
