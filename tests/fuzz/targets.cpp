#include "tests/fuzz/targets.h"

#include "core/datasets/schema_reader.h"
#include "core/experiment/cell.h"
#include "core/experiment_files/experiment_reader.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/presets.h"
#include "core/lessons/lesson_reader.h"
#include "core/lessons/page_decoder.h"
#include "core/lessons/script.h"
#include "core/result/requirement.h"
#include "core/result_files/result_csv.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/sandbox/log_decoder.h"
#include "core/sandbox/page_owners.h"
#include "core/settings/value_parsing.h"
#include "core/settings/value_text.h"
#include "core/sql/generators.h"
#include "core/sql/pasted_pragmas.h"
#include "core/sqlite/connection.h"
#include "core/starter_workload/query_import.h"
#include "core/starter_workload/starter.h"
#include "tests/support/folders.h"

#include <array>

namespace pragmascope::fuzz {
namespace {

namespace fs = std::filesystem;
using Seeds = std::vector<std::string>;

const fs::path& testsFolder() {
    static const fs::path folder = TESTS_FOLDER;
    return folder;
}

const Experiment& headline() {
    static const Experiment experiment = allPresets().front().read();
    return experiment;
}

// What we wrote must read back, so there a refusal is a fault too.
template <class Rewrite>
void requireStable(const std::string& written, Rewrite rewrite) {
    try {
        if (const std::string again = rewrite(written); again != written) {
            throw std::logic_error("it changes when read back:\n" + written + "\n" + again);
        }
    } catch (const InputError& error) {
        throw std::logic_error("it is refused when read back: " + std::string(error.what()) + "\n" + written);
    }
}

const std::vector<Key>& everyKey() {
    static const std::vector<Key> keys = allKeys(std::array<std::string, 1>{"readers"});
    return keys;
}

// As in --set, but the first byte picks the key: suggestions for misspelt ones would take all the time.
void takeValues(std::string_view bytes) {
    if (bytes.empty()) {
        return;
    }
    const Key& key = everyKey()[static_cast<unsigned char>(bytes.front()) % everyKey().size()];
    for (const Value& value : parseValueList(key, bytes.substr(1))) {
        labelText(key, value);
        chipText(*key.setting, value);
        requireStable(canonicalText(*key.setting, value),
                      [&](const std::string& text) { return canonicalText(*key.setting, parseValue(key, text)); });
    }
}

Seeds valueSeeds() {
    Seeds seeds;
    for (std::size_t index = 0; index < everyKey().size(); ++index) {
        const Key& key = everyKey()[index];
        std::vector<std::string_view> texts(key.setting->suggestions.begin(), key.setting->suggestions.end());
        if (key.text() == "pragmas.mmap_size") {
            texts.emplace_back(R"(["1_000 kB", 2.5MiB])");
        } else if (key.text() == "groups.readers.do") {
            texts.emplace_back("timeline = 95, post = 5");
        }
        for (const std::string_view text : texts) {
            seeds.push_back(std::string(1, static_cast<char>(index)).append(text));
        }
    }
    return seeds;
}

void takeGenerator(std::string_view bytes) {
    requireStable(generatorText(parseParameter("p", bytes)),
                  [](const std::string& text) { return generatorText(parseParameter("p", text)); });
}

Seeds generatorSeeds() {
    Seeds seeds{"NULL", "'it''s'", "-1.5e3"};
    for (const GeneratorHelp& generator : allGenerators()) {
        seeds.emplace_back(generator.example);
    }
    return seeds;
}

void takeRequirement(std::string_view bytes) {
    static const Result planned = Result::planned(headline());
    Requirement(bytes, headline()).breachesIn(planned);
}

Seeds requirementSeeds() {
    return {"readers.p99_ms < 5ms", "writer.ops_per_s >= 2k", "wal_peak_bytes <= 10MB", "readers.busy_errors == 0"};
}

void takeExperiment(std::string_view bytes) {
    const Experiment experiment = readExperiment(bytes, "input", "/");
    trialOf(experiment, cellsOf(experiment).back().settings);
    requireStable(writeExperiment(experiment),
                  [](const std::string& text) { return writeExperiment(readExperiment(text, "written", "/")); });
}

Seeds experimentSeeds() {
    Seeds seeds;
    for (const Preset& preset : allPresets()) {
        seeds.emplace_back(preset.toml);
    }
    return seeds;
}

void takeScript(std::string_view bytes) {
    using namespace sandbox;
    requireStable(scriptOf(readScript(bytes, "input")),
                  [](const std::string& text) { return scriptOf(readScript(text, "written")); });
}

void takeLesson(std::string_view bytes) {
    sandbox::readLesson(bytes, "input");
}

Seeds lessonSeeds() {
    Seeds seeds;
    for (const fs::directory_entry& entry : fs::directory_iterator(testsFolder() / "../resources/lessons")) {
        if (sandbox::isLessonFile(entry.path()) && entry.path().stem() != "glossary") {
            seeds.push_back(test::contentOf(entry.path()));
        }
    }
    return seeds;
}

Seeds scriptSeeds() {
    Seeds seeds = lessonSeeds();
    for (std::string& seed : seeds) {
        seed = sandbox::scriptOf(sandbox::readLesson(seed, "seed").steps);
    }
    return seeds;
}

/// A small database in WAL mode, whose files are seeds.
struct Shop {
    Shop() {
        connection.execute("PRAGMA page_size = 512; PRAGMA journal_mode = WAL;"
                           "CREATE TABLE users(id INTEGER PRIMARY KEY, name TEXT UNIQUE, joined REAL);"
                           "CREATE TABLE orders(id INTEGER PRIMARY KEY, user_id REFERENCES users, note BLOB);"
                           "INSERT INTO users VALUES (1, 'a', 0.5), (2, 'b', 1.5);"
                           "INSERT INTO orders VALUES (1, 1, zeroblob(700)), (2, 2, zeroblob(300));");
    }

    test::TemporaryFolder folder;
    sqlite::Connection connection{folder / "shop", sqlite::OpenMode::Create};
};

void takeQueries(std::string_view bytes) {
    static const Schema schema = [] {
        Shop shop;
        return readSchema(shop.connection, [](const Progress&) {});
    }();
    proposalsFromQueries(bytes, schema);
}

Seeds querySeeds() {
    return {
        "SELECT * FROM users u JOIN orders o ON o.user_id = u.id WHERE u.name IN ('a', 'b') LIMIT 10; -- note\n",
        std::string("BEGIN;\nINSERT INTO orders(user_id, note) VALUES (1, x'00');\n"
                    "UPDATE users SET joined = 2.5 WHERE id = ?;\nCOMMIT;"),
        std::string(
            "  \x1b[1m\x1b[36mUser Load (0.1ms)\x1b[0m  SELECT \"users\".* FROM \"users\" WHERE \"users\".\"id\" = ? "
            "LIMIT ?  [[\"id\", 1], [\"LIMIT\", 1]]\n"),
        "(0.001) DELETE FROM \"orders\" WHERE \"id\" BETWEEN 1 AND 2; args=(1, 2); alias=default\n",
        std::string("INFO sqlalchemy.engine.Engine SELECT note FROM orders WHERE id = ?\nINFO sqlalchemy.engine.Engine "
                    "[generated in 0.1s] (4,)\n"),
        "Executing (default): SELECT `name` FROM `users` WHERE `id` = $1; [4]\n",
        std::string(
            "Pragmascope recording 1\ncores 2\nO 7 7 1 10 0 -1 -1 -1 0 0 4\nshop\nS 7 7 1 20 5 -1 0 5000 1 1 5\nBEGIN\n"
            "S 7 7 1 30 5 90 5 5000 0 2 30\nDELETE FROM users WHERE id = 1\n")};
}

void takePragmas(std::string_view bytes) {
    readPastedPragmas(bytes);
}

Seeds pragmaSeeds() {
    return {"PRAGMA main.journal_mode = 'wal'; -- fast\npragma cache_size(-2000);\nsynchronous=1\nPRAGMA optimize;"};
}

void takeResult(std::string_view bytes) {
    const Result result = readResult(bytes, "input");
    cellsCsv(result);
    samplesCsv(result);
    requireStable(resultJson(readResult(resultJson(result), "written")),
                  [](const std::string& text) { return resultJson(readResult(text, "written")); });
}

// One trial of it, since a mutation of a long text seldom lands anywhere new.
Seeds resultSeeds() {
    const Result released = readResultFile(testsFolder() / "history/released/format-1.json");
    Seeds seeds;
    for (std::size_t kept = 0; kept < released.cells.size(); ++kept) {
        Result shorter = released;
        for (std::size_t cell = 0; cell < shorter.cells.size(); ++cell) {
            std::vector<TrialRecord>& trials = shorter.cells[cell].trials;
            trials.erase(trials.begin() + (cell == kept && !trials.empty() ? 1 : 0), trials.end());
        }
        seeds.push_back(resultJson(shorter));
    }
    return seeds;
}

void takeLog(std::string_view bytes) {
    static const test::TemporaryFolder folder;
    test::writeFile(folder / "log", bytes);
    sandbox::FileBytes file(folder / "log");
    const sandbox::DecodedLog log = sandbox::decodeLog(file);
    if (log.committed() > log.current || log.current > log.frames.size() ||
        sandbox::decodeLog(file, log).digests != log.digests) {
        throw std::logic_error("the log's counts disagree");
    }
    sandbox::decodeJournal(file);
}

Seeds logSeeds() {
    Shop shop;
    Seeds seeds{test::contentOf(shop.folder / "shop-wal")};
    shop.connection.execute("PRAGMA journal_mode = DELETE; PRAGMA synchronous = OFF; BEGIN; DELETE FROM users");
    seeds.push_back(test::contentOf(shop.folder / "shop-journal"));
    return seeds;
}

void takePages(std::string_view bytes) {
    constexpr std::size_t pageSize = 512;
    const auto count = static_cast<std::uint32_t>(bytes.size() / pageSize);
    const auto pageAt = [&](std::uint32_t page) {
        return page >= 1 && page <= count ? bytes.substr((page - 1) * pageSize, pageSize) : std::string_view();
    };
    std::vector<bool> listed(count + 1);
    for (const sandbox::OwnedPages& owned : sandbox::pageOwnersOf(pageAt, count)) {
        for (const std::uint32_t page : owned.pages) {
            if (listed.at(page)) {
                throw std::logic_error("a page is listed twice");
            }
            listed[page] = true;
            const sandbox::PageContent content =
                sandbox::decodePage(pageAt(page), page, {owned.owner, owned.kind, {"a", "b", "c"}, 0});
            if (content.use == sandbox::PageUse::Damaged && !content.rows.empty()) {
                throw std::logic_error("a damaged page has rows");
            }
        }
    }
}

Seeds pageSeeds() {
    Shop shop;
    shop.connection.execute("PRAGMA wal_checkpoint");
    return {test::contentOf(shop.folder / "shop")};
}

} // namespace

std::span<const Target> allTargets() {
    static constexpr std::array targets{
        Target{"values", takeValues, valueSeeds},
        Target{"generators", takeGenerator, generatorSeeds},
        Target{"requirements", takeRequirement, requirementSeeds},
        Target{"experiments", takeExperiment, experimentSeeds},
        Target{"scripts", takeScript, scriptSeeds},
        Target{"lessons", takeLesson, lessonSeeds},
        Target{"queries", takeQueries, querySeeds},
        Target{"pragmas", takePragmas, pragmaSeeds},
        Target{"results", takeResult, resultSeeds},
        Target{"logs", takeLog, logSeeds},
        Target{"pages", takePages, pageSeeds},
    };
    return targets;
}

fs::path folderOfFinds() {
    return testsFolder() / "fuzz/found";
}

} // namespace pragmascope::fuzz
