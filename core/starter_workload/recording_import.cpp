#include "core/starter_workload/recording_import.h"

#include "core/editing/command_line.h"
#include "core/recorder/recording_file.h"
#include "core/starter_workload/generated_rows.h"
#include "core/starter_workload/recorded_workers.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace pragmascope {
namespace {

using UnitSequence = std::vector<std::size_t>;

Key defaultOfGroups(std::string_view name) {
    return Key::of(Section::Group, name, groupDefaults);
}

// A compile option can give a pragma another default than SQLite's own.
Settings defaultsOf(const RecordedSqlite& sqlite) {
    static const std::map<std::string, std::pair<std::string, std::string>> pragmas{
        {"DEFAULT_CACHE_SIZE", {"cache_size", "-2000"}},
        {"DEFAULT_FOREIGN_KEYS", {"foreign_keys", "0"}},
        {"DEFAULT_JOURNAL_SIZE_LIMIT", {"journal_size_limit", "-1"}},
        {"DEFAULT_MMAP_SIZE", {"mmap_size", "0"}},
        {"DEFAULT_SYNCHRONOUS", {"synchronous", "2"}},
        {"DEFAULT_WAL_AUTOCHECKPOINT", {"wal_autocheckpoint", "1000"}},
        {"SECURE_DELETE", {"secure_delete", "0"}}};
    Settings settings;
    addPragma("secure_delete = 0", settings); // The SQLite that trials use may have it on.
    for (const std::string& option : sqlite.compileOptions) {
        const std::size_t sign = option.find('=');
        const std::string value = sign == std::string::npos ? "1" : option.substr(sign + 1);
        if (const auto pragma = pragmas.find(option.substr(0, sign));
            pragma != pragmas.end() && value != pragma->second.second) {
            addPragma(pragma->second.first + " = " + value, settings);
        } else if (option == "DEFAULT_WAL_SYNCHRONOUS=1") {
            settings.set(defaultOfGroups(walSynchronous), std::string("normal"));
        }
    }
    return settings;
}

// Returns 53 for "3.53.1".
int seriesOf(std::string_view version) {
    const std::string_view rest = version.substr(std::min<std::size_t>(2, version.size()));
    return parseNumber<int>(rest.substr(0, rest.find('.'))).value_or(0);
}

std::string offerOfANearerSqlite(const RecordedSqlite& theirs, const std::string& ours) {
    constexpr int oldestSeries = 40;
    if (seriesOf(theirs.version) < oldestSeries) {
        return "Pragmascope cannot load a SQLite before 3.40.";
    }
    if (std::filesystem::path(theirs.file).filename().string().starts_with("libsqlite3")) {
        return "To measure on the application's own, add to `run` or `tune`: --library " +
               shellWord("app=" + theirs.file) + " --set run.library=app";
    }
    return seriesOf(theirs.version) > seriesOf(ours)
               ? "The nearest is conda-forge's current build. Add to `run` or `tune`: --set run.library=current"
               : "The application's is linked into it, and no nearer one is at hand.";
}

class RecordingImporter {
public:
    RecordingImporter(std::string_view bytes, const QueryOrigin& origin)
        : recorded_(transactionsOfRecording(bytes, origin.database)), origin_(origin) {}

    Proposals import(const Schema& schema) {
        if (std::ranges::none_of(recorded_.all, [](const auto& each) { return each.unit.has_value(); })) {
            throw InputError("the recording has no SELECT, INSERT, UPDATE or DELETE on a table of the application. "
                             "Record the application while it is in use");
        }
        proposals_.notes = schema.leftOut;
        std::ranges::copy(recorded_.notes, std::back_inserter(proposals_.notes));
        proposals_.assumptions = recorded_.assumptions;
        const BusyStretch stretch = busyStretchOf(recorded_.all);
        for (const RecordedTransaction* each : stretch.transactions) {
            if (each->unit) {
                ++recorded_.units.all[*each->unit].count;
            }
        }
        // A table that was empty under the application stays so, unless the file is only its schema.
        const std::vector<std::string> tables = recorded_.units.tablesIn(schema);
        const bool isBare =
            std::ranges::all_of(tables, [&](const auto& name) { return schema.table(name)->rowsAbout == 0; });
        recorded_.units.propose(isBare ? withGeneratedRows(schema, tables, proposals_) : schema, proposals_);
        proposals_.queriesInAll += recorded_.queriesTooLong;
        describeWhatWasSeen(stretch);
        for (const TransactionList& transactions : byKindOfWorker(stretch.transactions)) {
            proposals_.groups.push_back(groupOf(transactions, stretch.length));
        }
        judgeSaturation();
        return std::move(proposals_);
    }

private:
    void describeWhatWasSeen(const BusyStretch& stretch) {
        std::int64_t transactions = 0;
        std::int64_t writes = 0;
        std::int64_t refused = 0;
        for (const RecordedTransaction* each : stretch.transactions) {
            const bool isAWrite = each->unit ? recorded_.units.all[*each->unit].writes : each->refused && each->begin;
            transactions += each->unit || each->refused ? 1 : 0;
            writes += isAWrite ? 1 : 0;
            refused += each->refused ? 1 : 0;
        }
        proposals_.assumptions.push_back(
            fmt::format("In {} of load, the application ran {}, of which {} wrote and {} failed with SQLITE_BUSY.",
                        formatDuration(stretch.length), formatCount(transactions, "transaction"), formatCount(writes),
                        refused == 0 ? "none" : formatCount(refused)));
        const std::string& version = recorded_.sqlite.version;
        if (!origin_.sqliteVersion.empty() && seriesOf(version) > 0 &&
            seriesOf(version) != seriesOf(origin_.sqliteVersion)) {
            proposals_.notes.push_back(fmt::format("The application has SQLite {}, and trials use {}. {}", version,
                                                   origin_.sqliteVersion,
                                                   offerOfANearerSqlite(recorded_.sqlite, origin_.sqliteVersion)));
        }
        if (recorded_.queriesTooLong > 0) {
            proposals_.notes.emplace_back(
                "Some transactions are left out, as they have a statement of over 8,000 letters.");
        }
    }

    RecordedGroup groupOf(const TransactionList& transactions, Duration length) {
        RecordedGroup group{.length = length, .settings = settingsOf(transactions)};
        countWorkers(transactions, group);
        const bool reconnects = connectsForEachRequest(transactions, group);
        group.settings.set(defaultOfGroups("connection"), std::string(reconnects ? "per-operation" : "own"));
        group.pool = reconnects ? std::nullopt : group.pool;
        std::int64_t requests = 0;
        for (const auto& [units, count] :
             reconnects ? sequencesOfEachConnection(transactions) : singleUnitsOf(transactions)) {
            group.requests.push_back(
                {mapped(units, [&](std::size_t unit) { return recorded_.units.all[unit].operation; }), count});
            requests += count;
        }
        const Duration work = workBetween(transactions) * std::ssize(transactions) / requests;
        group.work = std::min<Duration>(work, 60s) / 10us * 10us;
        group.timeInSqlite = timeInside(transactions) / requests;
        return group;
    }

    static std::map<UnitSequence, std::int64_t> singleUnitsOf(const TransactionList& transactions) {
        std::map<UnitSequence, std::int64_t> counts;
        for (const RecordedTransaction* each : transactions) {
            if (each->unit) {
                ++counts[{*each->unit}];
            }
        }
        return counts;
    }

    // A request that failed ended early, and counts as the one that it would have been.
    static std::map<UnitSequence, std::int64_t> sequencesOfEachConnection(const TransactionList& transactions) {
        std::map<std::uint32_t, std::pair<UnitSequence, bool>> ofEachConnection;
        for (const RecordedTransaction* each : transactions) {
            if (each->unit) {
                auto& [units, failed] = ofEachConnection[each->connection];
                units.push_back(*each->unit);
                failed = each->failed;
            }
        }
        std::map<UnitSequence, std::int64_t> counts;
        std::map<UnitSequence, std::int64_t> cutShort;
        for (const auto& [connection, request] : ofEachConnection) {
            ++(request.second ? cutShort : counts)[request.first];
        }
        for (const auto& [start, count] : cutShort) {
            const UnitSequence* whole = likeliestCompletionOf(start, counts);
            counts[whole ? *whole : start] += count;
        }
        return counts;
    }

    Settings settingsOf(const TransactionList& transactions) {
        Settings settings = defaultsOf(recorded_.sqlite);
        BeginTally begins;
        std::map<std::uint32_t, std::int64_t> uses;
        for (const RecordedTransaction* each : transactions) {
            if (each->unit) {
                begins.add(recorded_.units.all[*each->unit], each->begin);
                ++uses[each->connection];
            }
        }
        const auto busiest = std::ranges::max_element(uses, {}, [](const auto& each) { return each.second; });
        const RecordedConnection& connection = recorded_.connections[busiest->first];
        for (const std::string_view pragma : connection.pragmas) {
            addPragma(pragma, settings);
        }
        begins.state(settings, proposals_.assumptions);
        const Key timeout = Key::of(Section::Pragmas, "busy_timeout");
        if (connection.busyTimeoutMs >= 0) {
            settings.set(timeout, std::int64_t{connection.busyTimeoutMs});
        } else {
            settings.set(timeout, std::int64_t{5000});
            settings.set(defaultOfGroups("busy_handler"), std::string("fixed"));
            addIfNew(proposals_.assumptions, "The application has a busy handler of its own, which is taken to try "
                                             "every millisecond for 5 s, as that of Rails does.");
        }
        return settings;
    }

    // Time spent waiting for a core is not recorded, so workers or cores that are seen to be this busy are the limit.
    void judgeSaturation() {
        constexpr double nearlyAll = 0.6;
        const RecordedGroup& group = proposals_.groups.front();
        const auto counts = mapped(group.requests, &RecordedGroup::Request::count);
        const double busyWorkers = static_cast<double>(std::reduce(counts.begin(), counts.end())) *
                                   toSeconds(group.work + group.timeInSqlite) / toSeconds(group.length);
        proposals_.wasSaturated = busyWorkers >= nearlyAll * std::min(group.processes * group.threads, recorded_.cores);
    }

    RecordedTransactions recorded_;
    const QueryOrigin& origin_;
    Proposals proposals_;
};

} // namespace

Proposals proposalsFromRecording(std::string_view bytes, const Schema& schema, const QueryOrigin& origin) {
    if (std::ssize(bytes) > record::largestRecording) {
        throw InputError("it is larger than 64 MiB, which is the limit for a recording");
    }
    return RecordingImporter(bytes, origin).import(schema);
}

} // namespace pragmascope
