// What the snippets say. pasting_test.cpp runs them.

#include "core/tuner/advised_settings.h"
#include "tests/advice/advised_settings.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

#include <QRegularExpression>

namespace pragmascope::test {
namespace {

std::string lowered(const std::string& text) {
    return QString::fromStdString(text).toLower().toStdString();
}

/// Those of the words that betray a setting which are in `text`.
std::string settingsIn(const std::string& text) {
    std::string found;
    for (const std::string word : {"page_size", "vacuum", "journal", "synchronous", "timeout", "cache_size",
                                   "mmap_size", "checkpoint", "immediate", "poll", "keep connections"}) {
        found += lowered(text).find(word) == std::string::npos ? "" : word + " ";
    }
    return found;
}

/// With each comment on one line.
std::string unwrapped(const std::string& text) {
    return QString::fromStdString(text).replace(QRegularExpression("\n(#|//|--) (! )?"), " ").toStdString();
}

Tuning tuningThatTriedStaying(Verdict verdict, const std::string& fault = "") {
    Tuning tuning{.goal = metricNamed("readers.ops_per_s")};
    tuning.applicationChanges.push_back({{TweakKind::StayingConnected}, {.verdict = verdict}, "", fault});
    return tuning;
}

} // namespace

class SnippetsTest : public QObject {
    Q_OBJECT

private slots:
    void theStacksComeInOrder() {
        std::string ids;
        for (const Snippet& snippet : snippetsOf({})) {
            ids += snippet.id + " ";
            QVERIFY(!snippet.title.empty() && !snippet.text.empty());
        }
        QCOMPARE(ids, "sql rails django python better-sqlite3 go sqlx qt "s);
    }

    void everyStackHasEveryValue() {
        for (const Snippet& snippet : snippetsOf(everything())) {
            const std::string text = lowered(unwrapped(snippet.text));
            for (const char* part :
                 {"page_size = 8192", "vacuum", "journal_mode = wal", "synchronous", "normal", "-64000", "268435456",
                  "4321", "immediate", "every 13 ms", "250", "wal_checkpoint(truncate)"}) {
                VERIFY_CONTAINS(text, part);
            }
            VERIFY_CONTAINS(text, "7000");
            VERIFY_CONTAINS(text, "keep connections open");
            const bool inSeconds = snippet.id == "python" || snippet.id == "django" || snippet.id == "rails";
            VERIFY_CONTAINS(text, inSeconds ? "1.5" : "1500");
        }
    }

    void noStackHasWhatWasNotAsked() {
        const std::vector<std::pair<AdvisedSettings, std::string>> cases = {
            {{.endsInWal = true}, ""},
            {{.pageSize = 8192}, "page_size vacuum "},
            {{.endsInWal = true, .journalMode = "wal"}, "journal "},
            {{.journalMode = "truncate"}, "journal "},
            {{.synchronous = "full"}, "synchronous "},
            {{.keepConnectionsOpen = true}, "keep connections "},
            {{.cacheSize = 500}, "cache_size "},
            {{.mmapSize = 0}, "mmap_size "},
            {{.walAutocheckpoint = 0}, "checkpoint "},
            {{.beginImmediate = true}, "immediate "}};
        for (const auto& [advised, expected] : cases) {
            for (const Snippet& snippet : snippetsOf(advised)) {
                QCOMPARE(snippet.id + ": " + settingsIn(snippet.text), snippet.id + ": " + expected);
            }
        }
    }

    void noSnippetNamesAFile() {
        // A snippet may say which of the framework's own files it goes in, and which commands and packages it uses.
        const QRegularExpression allowed("settings\\.py|manage\\.py|config/initializers|bin/rails|database/sql|"
                                         "github\\.com/mattn/go-sqlite3|django\\.db\\b");
        const QRegularExpression file("[\\w\"']/\\w|\\.(sqlite3?|db3?|ya?ml|py|rb|js|go|rs)[\"'\\s]|file:\\w|\"NAME\"|"
                                      "database: |\\.filename\\(|setDatabaseName|\\bsqlite3 \\S+ \"");
        for (const AdvisedSettings& advised : everyCombination()) {
            for (const Snippet& snippet : snippetsOf(advised)) {
                const QString text = QString::fromStdString(snippet.text).remove(allowed).remove("_kept_open.db");
                QCOMPARE(snippet.id + file.match(text).captured().toStdString(), snippet.id);
            }
        }
    }

    void warningsComeFirstAndStayComments() {
        Tuning tuning;
        tuning.warnings.push_back({FindingKind::WalGrowing, "The WAL keeps growing", "", awkwardWarning()});
        const std::vector<Snippet> plain = snippetsOf({});
        for (std::size_t stack = 0; const Snippet& snippet : snippetsOf(advisedSettingsOf(tuning))) {
            const std::size_t end = snippet.text.find("\n\n");
            QCOMPARE(snippet.text.substr(end + 2), plain[stack++].text);
            VERIFY_CONTAINS(unwrapped(snippet.text), "The WAL keeps growing. coding: none");
            const QRegularExpression comment(R"(^[-#/]{1,2} ! [^\r\x{2028}\x{202e}]{0,96}[^\\]$)");
            for (const QString& line : QString::fromStdString(snippet.text.substr(0, end)).split('\n').mid(2)) {
                QVERIFY2(comment.match(line).hasMatch(), qPrintable(line));
            }
        }
    }

    void keepingConnectionsOpenIsAdvisedUnlessItHarmsOrWasNotMeasured() {
        for (const Verdict verdict : {Verdict::Higher, Verdict::NoDetectableDifference}) {
            QVERIFY(hasSomethingToPaste(tuningThatTriedStaying(verdict)));
            VERIFY_CONTAINS(textOf("django", advisedSettingsOf(tuningThatTriedStaying(verdict))), "CONN_MAX_AGE");
        }
        for (const Tuning& tuning :
             {tuningThatTriedStaying(Verdict::Lower), tuningThatTriedStaying(Verdict::TooFewRounds),
              tuningThatTriedStaying(Verdict::Higher, "the WAL keeps growing"), Tuning()}) {
            QVERIFY(!hasSomethingToPaste(tuning));
            QVERIFY(!advisedSettingsOf(tuning).keepConnectionsOpen);
        }
    }
};

const RegisterSuite<SnippetsTest> snippetsTest;

} // namespace pragmascope::test

#include "snippets_test.moc"
