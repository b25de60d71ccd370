#include "core/starter_workload/recorded_workers.h"

#include "core/support/limits.h"
#include "core/support/lists.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace pragmascope {
namespace {

using UnitCounts = std::map<std::size_t, std::int64_t>;

struct WorkerKind {
    UnitCounts units;
    std::int64_t total = 0;
    TransactionList transactions;

    void add(const RecordedTransaction& transaction) {
        transactions.push_back(&transaction);
        if (transaction.unit) {
            ++units[*transaction.unit];
            ++total;
        }
    }

    /// Returns the share of these transactions that are of a unit which the other ran too.
    double shareKnownTo(const WorkerKind& other) const {
        std::int64_t known = 0;
        for (const auto& [unit, count] : units) {
            known += other.units.contains(unit) ? count : 0;
        }
        return static_cast<double>(known) / static_cast<double>(total);
    }
};

/// With fewer transactions than this, a thread's mix says little about its kind.
constexpr std::int64_t tellingCount = 20;

// A server that starts a thread for each request is judged by its whole process.
std::vector<WorkerKind> workersIn(const TransactionList& transactions) {
    std::map<int, std::int64_t> ofEachThread;
    for (const RecordedTransaction* each : transactions) {
        ofEachThread[each->thread] += each->unit ? 1 : 0;
    }
    std::map<std::pair<int, int>, WorkerKind> workers;
    for (const RecordedTransaction* each : transactions) {
        workers[{each->process, ofEachThread[each->thread] >= tellingCount ? each->thread : 0}].add(*each);
    }
    std::vector<WorkerKind> busiestFirst = mapped(workers, [](const auto& each) { return each.second; });
    std::erase_if(busiestFirst, [](const WorkerKind& each) { return each.total == 0; });
    std::ranges::stable_sort(busiestFirst, std::greater(), &WorkerKind::total);
    return busiestFirst;
}

/// Counts how many things were alive at once, each from its first transaction to its last.
class Lifetimes {
public:
    void add(std::int64_t key, const RecordedTransaction& transaction) {
        auto& [from, to] = spans_.try_emplace(key, transaction.began, transaction.ended).first->second;
        to = std::max(to, transaction.ended);
    }

    int mostAtOnce() const {
        std::vector<std::pair<Duration, int>> changes;
        for (const auto& [key, span] : spans_) {
            changes.insert(changes.end(), {{span.first, 1}, {span.second + 1ns, -1}});
        }
        std::ranges::sort(changes);
        int alive = 0;
        int most = 1;
        for (const auto& [time, change] : changes) {
            most = std::max(most, alive += change);
        }
        return most;
    }

private:
    std::map<std::int64_t, std::pair<Duration, Duration>> spans_;
};

} // namespace

BusyStretch busyStretchOf(const std::vector<RecordedTransaction>& all) {
    constexpr Duration longLull = 3s;
    constexpr int mostSlices = 100;
    const Duration origin = all.front().began;
    const Duration slice = std::clamp<Duration>((all.back().began - origin) / mostSlices, 100ms, 1s);
    std::map<std::int64_t, std::int64_t> counts;
    for (const RecordedTransaction& each : all) {
        counts[(each.began - origin) / slice] += each.unit ? 1 : 0;
    }
    std::vector<std::int64_t> sorted = mapped(counts, [](const auto& each) { return each.second; });
    std::ranges::sort(sorted);
    const std::int64_t usual = sorted[sorted.size() * 3 / 4];
    std::erase_if(counts, [&](const auto& each) { return each.second * 4 < usual; });
    BusyStretch stretch;
    Duration lulls{};
    for (const RecordedTransaction& each : all) {
        if (const std::int64_t at = (each.began - origin) / slice;
            at >= counts.begin()->first && at <= counts.rbegin()->first) {
            const Duration since = stretch.transactions.empty() ? 0s : each.began - stretch.transactions.back()->ended;
            lulls += since > longLull ? since - longLull : 0s;
            stretch.transactions.push_back(&each);
        }
    }
    stretch.length =
        std::max<Duration>(stretch.transactions.back()->ended - stretch.transactions.front()->began - lulls, 1ms);
    return stretch;
}

std::vector<TransactionList> byKindOfWorker(const TransactionList& transactions) {
    constexpr std::size_t mostKinds = 6;
    std::vector<WorkerKind> kinds;
    for (const WorkerKind& worker : workersIn(transactions)) {
        auto kind = std::ranges::find_if(kinds, [&](const WorkerKind& each) {
            return worker.shareKnownTo(each) >= 0.5 &&
                   (worker.total < tellingCount || each.shareKnownTo(worker) >= 0.5);
        });
        if (kind == kinds.end()) {
            kinds.resize(std::min(kinds.size() + 1, mostKinds));
            kind = kinds.end() - 1;
        }
        for (const RecordedTransaction* each : worker.transactions) {
            kind->add(*each);
        }
    }
    std::ranges::stable_sort(kinds, std::greater(), &WorkerKind::total);
    for (WorkerKind& kind : kinds) {
        std::ranges::stable_sort(kind.transactions, {}, &RecordedTransaction::began);
    }
    return mapped(kinds, &WorkerKind::transactions);
}

void countWorkers(const TransactionList& transactions, RecordedGroup& group) {
    Lifetimes processes;
    std::map<int, Lifetimes> threads;
    std::map<int, Lifetimes> connections;
    for (const RecordedTransaction* each : transactions) {
        if (each->unit) {
            processes.add(each->process, *each);
            threads[each->process].add(each->thread, *each);
            connections[each->process].add(each->connection, *each);
        }
    }
    const auto mostIn = [](const std::map<int, Lifetimes>& ofEachProcess) {
        return std::ranges::max(mapped(ofEachProcess, [](const auto& each) { return each.second.mostAtOnce(); }));
    };
    // The limits are on all groups together.
    group.processes = std::min(processes.mostAtOnce(), limits::processes / 2);
    group.threads = std::min(mostIn(threads), limits::threads / 2 / group.processes);
    if (const int pool = mostIn(connections); pool < group.threads) {
        group.pool = pool;
    }
}

Duration workBetween(const TransactionList& transactions) {
    // A long transaction leaves the processor's caches cold. What that adds ends once the transaction is made quick.
    constexpr Duration longTransaction = 300us;
    constexpr Duration mostCostOfColdCaches = 200us;
    std::map<int, Duration> lastLengths;
    std::vector<Duration> work;
    std::vector<Duration> afterLongOnes;
    // A recorded program has only just started, and is slower until it has filled its caches and compiled its code.
    constexpr std::ptrdiff_t fewestSamplesToHalve = 100;
    const std::ptrdiff_t samples = std::ranges::count_if(
        transactions, [](const RecordedTransaction* each) { return each->workBefore.has_value(); });
    std::ptrdiff_t warmingUp = samples < fewestSamplesToHalve ? 0 : samples / 2;
    for (const RecordedTransaction* each : transactions) {
        const Duration lastLength = std::exchange(lastLengths[each->thread], each->ended - each->began);
        if (each->workBefore && --warmingUp < 0) {
            (lastLength < longTransaction ? work : afterLongOnes).push_back(*each->workBefore);
        }
    }
    std::ranges::sort(work);
    const Duration usual = work.empty() ? Duration::max() : work[work.size() / 2];
    for (const Duration cold : afterLongOnes) {
        work.push_back(std::max(cold - mostCostOfColdCaches, std::min(cold, usual)));
    }
    // The first request of a process that starts later loads its code, which is no part of its steady work.
    std::ranges::sort(work);
    work.resize(work.size() - work.size() / 100);
    return work.empty() ? 0s : std::reduce(work.begin(), work.end()) / std::ssize(work);
}

Duration timeInside(const TransactionList& transactions) {
    std::map<std::optional<std::size_t>, std::vector<Duration>> lengthsOfEachUnit;
    for (const RecordedTransaction* each : transactions) {
        lengthsOfEachUnit[each->unit].push_back(each->ended - each->began);
    }
    Duration total{};
    for (auto& [unit, lengths] : lengthsOfEachUnit) {
        std::ranges::sort(lengths);
        const Duration longestUsual = 10 * (unit ? lengths[lengths.size() / 2] : 0s) + 50ms;
        for (const Duration length : lengths) {
            total += std::min(length, longestUsual);
        }
    }
    return total;
}

bool connectsForEachRequest(const TransactionList& transactions, const RecordedGroup& group) {
    constexpr std::int64_t mostTransactionsOfARequest = 100;
    std::set<std::uint32_t> connections;
    for (const RecordedTransaction* each : transactions) {
        connections.insert(each->connection);
    }
    return std::ssize(connections) >= 3L * group.processes * group.threads &&
           std::ssize(transactions) <= mostTransactionsOfARequest * std::ssize(connections);
}

} // namespace pragmascope
