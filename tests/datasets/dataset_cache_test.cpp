#include "core/datasets/dataset_cache.h"
#include "core/datasets/scratch_folder.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <fcntl.h>

#include <algorithm>

namespace pragmascope::test {
namespace {

DatasetSpec smallChirp() {
    return {"chirp", 0.001};
}

void ignore(const Progress& /*progress*/) {}

bool hadToBuild(const DatasetSpec& spec) {
    bool built = false;
    cachedDataset(spec, [&](const Progress& progress) { built = built || progress.phase == Phase::Building; });
    return built;
}

} // namespace

class DatasetCacheTest : public QObject {
    Q_OBJECT

private slots:
    void eachDatasetIsBuiltOnce() {
        const EmptyCache cache;
        for (const DatasetSpec& spec :
             {smallChirp(), DatasetSpec{"chirp", 0.0001}, DatasetSpec{"chirp", 0.001, 2},
              DatasetSpec{"chirp", 0.001, 1, 65536}, DatasetSpec{"chirp", 0.001, 1, {}, "full"}}) {
            QVERIFY(hadToBuild(spec));
            QVERIFY(!hadToBuild(spec));
        }
        QCOMPARE(listCachedDatasets().size(), 5U);
        QVERIFY(sizeOf(cachedDataset(smallChirp(), ignore)) <= estimatedBytes(smallChirp()));
    }

    void cancellingAtAnyPointLeavesNothing() {
        const EmptyCache cache;
        std::vector<double> fractions;
        const DatasetSpec spec{"chirp", 0.003}; // Large enough to be interrupted while it builds an index.
        std::filesystem::remove(
            cachedDataset(spec, [&](const Progress& progress) { fractions.push_back(progress.fraction); }));
        QVERIFY(std::ranges::is_sorted(fractions));
        QVERIFY(fractions.back() > 0.7 && fractions.back() <= 1);
        for (std::size_t allowed = 0; allowed < fractions.size(); ++allowed) {
            std::size_t calls = 0;
            const auto cancelInTime = [&](const Progress&) {
                if (calls++ == allowed) {
                    throw Cancelled();
                }
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, cachedDataset(spec, cancelInTime));
            QCOMPARE(entriesIn(cacheFolder()), 0);
        }
    }

    void aFileCutShortIsRebuilt() {
        const EmptyCache cache;
        const std::filesystem::path file = cachedDataset(smallChirp(), ignore);
        const std::string whole = contentOf(file);
        for (const std::size_t length : {whole.size() - 4096, std::size_t{20}, std::size_t{0}}) {
            std::filesystem::resize_file(file, length);
            QVERIFY(hadToBuild(smallChirp()));
            QVERIFY(contentOf(file) == whole);
        }
    }

    void waitsForAnotherBuild() {
        const EmptyCache cache;
        std::filesystem::create_directories(cacheFolder());
        std::optional<FileDescriptor> otherBuild(std::in_place, cacheFolder(), O_RDONLY);
        QVERIFY(otherBuild->tryLock());
        std::vector<Phase> phases;
        cachedDataset(smallChirp(), [&](const Progress& progress) {
            phases.push_back(progress.phase);
            otherBuild.reset();
        });
        QCOMPARE(phases.front(), Phase::WaitingForDataset);
        QCOMPARE(phases.back(), Phase::Building);
    }

    void oneThatWouldNotFitIsRefusedUnwritten() {
        const EmptyCache cache;
        VERIFY_CONTAINS(refusalOf([] { cachedDataset({"chirp", 1e9}, ignore); }), "not enough free disk space");
        QCOMPARE(entriesIn(cacheFolder()), 0);
    }

    void aCopyIsExact() {
        const TemporaryFolder folder;
        const std::string content = std::string(2500000, 'x') + "end";
        writeFile(folder / "from", content);
        double done = 0;
        copyAndSync(folder / "from", folder / "to", [&](const Progress& progress) { done = progress.fraction; });
        QVERIFY(contentOf(folder / "to") == content);
        QCOMPARE(done, 1.0);
    }
};

const RegisterSuite<DatasetCacheTest> datasetCacheTest;

} // namespace pragmascope::test

#include "dataset_cache_test.moc"
