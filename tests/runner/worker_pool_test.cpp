#include "core/datasets/dataset_cache.h"
#include "core/experiment/cell.h"
#include "core/settings/value_parsing.h"
#include "core/sqlite_backend/sqlite_backend.h"
#include "core/workers/worker_pool.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "tests/support/folders.h"

#include <QDeadlineTimer>

#include <algorithm>
#include <functional>

namespace pragmascope::test {
namespace {

void unwatched(const Progress& /*progress*/) {}

TrialSpec trialWith(const Overrides& overrides) {
    const Experiment experiment = smallExperiment(overrides);
    return trialOf(experiment, experiment.settings);
}

/// A worker pool on its own copy of the small dataset, with group 0 reading and group 1 writing.
class PoolRig {
public:
    explicit PoolRig(const Overrides& overrides = {}) : PoolRig(trialWith(overrides)) {}

    WorkerPool* operator->() { return &pool_; }
    std::filesystem::path database() const { return folder_ / "trial.sqlite"; }

    void change(const Overrides& overrides) { configured_ = pool_.configure(trialWith(overrides).workload); }

    /// Unset unless all connections of both groups agree.
    Value effective(std::string_view pragma) const {
        const auto& answers = configured_.effective.at(0);
        if (answers.size() != 1 || answers != configured_.effective.at(1)) {
            return {};
        }
        return valueOfPragma(*std::ranges::find(answers[0], pragma, &Pragma::name));
    }

    /// Works until a count of one group is above zero, and gives all that the group did.
    template <class Count>
    Tally workUntil(std::size_t group, Count count) {
        Tally total;
        pool_.start(0s, std::nullopt);
        for (const QDeadlineTimer patience(30s); std::invoke(count, total) == 0 && !patience.hasExpired();) {
            std::this_thread::sleep_for(1ms);
            total += pool_.drain(Clock::now()).at(group).tally;
        }
        pool_.halt();
        pool_.throwIfBrokenDown();
        return total += pool_.drain(Clock::now()).at(group).tally;
    }

private:
    explicit PoolRig(const TrialSpec& trial)
        : backend_(copyOf(trial.dataset), trial, unwatched), pool_(backend_, trial),
          configured_(pool_.configure(trial.workload)) {}

    std::filesystem::path copyOf(const DatasetSpec& dataset) const {
        std::filesystem::copy_file(cachedDataset(dataset, unwatched), database());
        return database();
    }

    TemporaryFolder folder_;
    SqliteBackend backend_;
    WorkerPool pool_;
    Configured configured_;
};

std::vector<std::string_view> valuesToTry(const Setting& setting) {
    if (setting.kind == Kind::Switch) {
        return {"on", "off"};
    }
    if (setting.kind == Kind::PageSize) {
        return {"512", "65536"};
    }
    return setting.choices.empty() ? setting.suggestions : setting.choices;
}

std::int64_t attempts(const Tally& tally) {
    return tally.successes + tally.errors();
}

} // namespace

// Suites run in the order of their names, and this one must come early. After the suites from DatasetCacheTest to
// StrangersTest, ThreadSanitizer misses a lock of the main thread, and reports a race on data that the lock guards.
class ConcurrentWorkersTest : public QObject {
    Q_OBJECT

private slots:
    void everyPragmaReadsBack_data() {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("text");
        for (const Setting& setting : allSettings()) {
            if (setting.section != Section::Pragmas) {
                continue;
            }
            const QByteArray name = QByteArrayView(setting.name).toByteArray();
            for (const std::string_view value : valuesToTry(setting)) {
                const QByteArray text = QByteArrayView(value).toByteArray();
                QTest::addRow("%s=%s", name.data(), text.data()) << name << text;
            }
        }
    }

    void everyPragmaReadsBack() {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, text);
        const Key key = Key::of(Section::Pragmas, name.data());
        PoolRig rig({"pragmas.busy_timeout=0", key.text() + "=" + text.data()});
        const Value asked = parseValue(key, text.data());
        QCOMPARE(rig.effective(name.data()), asked == Value() ? Value(text.toStdString()) : asked);
        QVERIFY(attempts(rig.workUntil(1, attempts)) > 0);
        QVERIFY(rig->check(unwatched).at(0).passed());
    }

    void everyOperationSucceeds() {
        for (const char* operation : {"timeline", "point", "profile", "post", "like"}) {
            PoolRig rig({"groups.readers.do="s + operation, "pragmas.foreign_keys=on"});
            const Tally tally = rig.workUntil(0, &Tally::successes);
            QVERIFY2(tally.successes > 0 && tally.errors() == 0, operation);
            QVERIFY(std::ranges::all_of(rig->check(unwatched), &Check::passed));
        }
    }

    void aTimeoutTurnsBusyErrorsIntoWaits() {
        PoolRig rig({"pragmas.journal_mode=delete", "pragmas.busy_timeout=0"});
        sqlite::Connection holder(rig.database());
        holder.execute("BEGIN EXCLUSIVE");
        const Tally impatient = rig.workUntil(0, &Tally::errors);
        QVERIFY(impatient.busyErrors() > 0);
        QCOMPARE(impatient.successes + impatient.busyWaits, 0);

        holder.execute("COMMIT");
        rig.change({"pragmas.journal_mode=delete", "pragmas.busy_timeout=1h"});
        holder.execute("BEGIN EXCLUSIVE");
        const Tally cellEvidence = rig.workUntil(0, &Tally::busyWaits);
        QVERIFY(cellEvidence.busyWaits > 0 && cellEvidence.unfinished > 0);
        QCOMPARE(attempts(cellEvidence), 0);
    }

    void theCheckNoticesALostRow() {
        PoolRig rig;
        const std::int64_t successes = rig.workUntil(1, &Tally::successes).successes;
        sqlite::Connection(rig.database()).execute("DELETE FROM posts WHERE id = (SELECT max(id) FROM posts)");
        const Check check = rig->check(unwatched).at(0);
        QVERIFY(check.acknowledged >= successes);
        QCOMPARE(check.found, check.acknowledged - 1);
    }

    void anyJournalModeCanFollowAnyOther() {
        const auto& modes = keyNamed("pragmas.journal_mode").setting->choices;
        PoolRig rig;
        for (const std::string_view from : modes) {
            for (const std::string_view to : modes) {
                for (const std::string& mode : {std::string(from), std::string(to)}) {
                    rig.change({"pragmas.journal_mode=" + mode, "groups.readers.rate=0"});
                    QCOMPARE(rig.effective("journal_mode"), Value(mode));
                    QVERIFY(rig.workUntil(1, &Tally::successes).successes > 0);
                }
            }
        }
        QVERIFY(rig->check(unwatched).at(0).passed());
    }

    void aPragmaCanReturnToItsDefault() {
        PoolRig rig;
        const Value original = rig.effective("cache_size");
        rig.change({"pragmas.cache_size=77"});
        QCOMPARE(rig.effective("cache_size"), Value(std::int64_t{77}));
        rig.change({});
        QCOMPARE(rig.effective("cache_size"), original);
    }

    void threadsCanJoinAConnectionThatLocksExclusively() {
        for (const char* mode : {"wal", "delete"}) {
            const TemporaryFolder folder;
            TrialSpec trial = trialWith({"pragmas.locking_mode=exclusive", "pragmas.journal_mode="s + mode});
            trial.workload.groups.erase(trial.workload.groups.begin());
            std::filesystem::copy_file(cachedDataset(trial.dataset, unwatched), folder / "trial.sqlite");
            SqliteBackend backend(folder / "trial.sqlite", trial, unwatched);
            WorkerPool pool(backend, trial);
            pool.configure(trial.workload);
            pool.start(0s, std::nullopt);
            QVERIFY(QTest::qWaitFor([&] { return pool.drain(Clock::now()).at(0).tally.successes > 0; }, 30000));
            pool.halt();
            trial.workload.groups[0].threads = 2;
            pool.configure(trial.workload);
            pool.truncateWal();
            QVERIFY(pool.check(unwatched).at(0).passed());
        }
    }
};

const RegisterSuite<ConcurrentWorkersTest> concurrentWorkersTest;

} // namespace pragmascope::test

#include "worker_pool_test.moc"
