#include "core/result_files/result_csv.h"
#include "core/result_files/result_json.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pragmascope::test {
namespace {

// WAL was measured, DELETE starved, and TRUNCATE never ran.
Result threeCells() {
    Result result = emptyResult({"pragmas.journal_mode=wal,delete,truncate"});
    addRound(result.cells[0], successes(2000, 2ms), successes(100), {5, 9}).checks = {{"rows", "posts", 100, 100}};
    addRound(result.cells[1],
             Tally{.failures = {{"SQLITE_BUSY", Step::Statement, 5}, {"SQLITE_BUSY", Step::Commit, 7}}});
    result.status = result.cells[2].status = Status::Cancelled;
    return result;
}

QJsonValue parsedJsonOf(const Result& result) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(resultJson(result))).object();
}

// For text in which no field is quoted.
QStringList columnOf(const std::string& csv, const QString& heading) {
    QStringList rows = QString::fromStdString(csv).split("\r\n", Qt::SkipEmptyParts);
    const qsizetype index = rows.takeFirst().split(',').indexOf(heading);
    for (QString& row : rows) {
        row = row.split(',').value(index, "missing");
    }
    return rows;
}

} // namespace

class ExportsTest : public QObject {
    Q_OBJECT

private slots:
    void jsonHasTheFixedNames() {
        const Result result = threeCells();
        const QJsonValue json = parsedJsonOf(result);
        QCOMPARE(json["format"], 1);
        QCOMPARE(json["status"], "cancelled");
        QCOMPARE(json["environment"]["sqlite_version"], "3.40.1");
        QCOMPARE(readExperiment(json["experiment"].toString().toStdString(), "result").axes, result.experiment.axes);

        const QJsonValue cell = json["cells"][0];
        QCOMPARE(cell["label"], "WAL");
        QCOMPARE(cell["status"], "completed");
        QCOMPARE(cell["settings"]["pragmas.journal_mode"], "wal");
        QCOMPARE(cell["wal_peak_bytes"], 9);
        QCOMPARE(cell["checks"][0]["passed"], true);
        const QJsonValue readers = cell["groups"]["readers"];
        QCOMPARE(readers["ops_per_s"], 2000);
        QCOMPARE(readers["max_ms"], 2);
        QCOMPARE(readers["effective"]["page_size"], 4096);
        QCOMPARE(readers["errors"], QJsonObject());
        for (const char* name :
             {"ops", "p50_ms", "p95_ms", "p99_ms", "p999_ms", "p9999_ms", "service_p50_ms", "service_p99_ms", "backlog",
              "busy_errors", "busy_waits", "busy_wait_ms", "unfinished"}) {
            QVERIFY2(readers[name].isDouble(), name);
        }
    }

    void jsonHasNullWhereNothingWasMeasured() {
        const QJsonValue json = parsedJsonOf(threeCells());
        const QJsonValue starved = json["cells"][1]["groups"]["readers"];
        QVERIFY(starved["p99_ms"].isNull());
        QCOMPARE(starved["busy_errors"], 12);
        QCOMPARE(starved["errors"]["SQLITE_BUSY"], 12);
        QVERIFY(json["cells"][1]["findings"].isArray());
        QCOMPARE(json["cells"][2]["status"], "cancelled");
        QCOMPARE(json["comparisons"].toArray().size(), 3);
        QVERIFY(json["comparisons"][0]["ratio"].isNull());
    }

    void jsonSurvivesTextThatIsNotUtf8() {
        Result result = emptyResult();
        result.error = "cannot write \xff";
        QVERIFY(parsedJsonOf(result)["error"].toString().startsWith("cannot write"));
    }

    void csvHasARowForEachCell() {
        const std::string csv = cellsCsv(threeCells());
        QCOMPARE(columnOf(csv, "pragmas.journal_mode"), (QStringList{"wal", "delete", "truncate"}));
        QCOMPARE(columnOf(csv, "readers.ops_per_s"), (QStringList{"2000", "0", ""}));
        QCOMPARE(columnOf(csv, "readers.max_ms"), (QStringList{"2", "", ""}));
        QCOMPARE(columnOf(csv, "wal_peak_bytes"), (QStringList{"9", "0", ""}));
    }

    void csvHasARowForEachSampleAndGroup() {
        const std::string csv = samplesCsv(threeCells());
        QCOMPARE(columnOf(csv, "time_s").join(' '), "0.5 0.5 1 1 0.5 0.5 1 1");
        QCOMPARE(columnOf(csv, "ops_per_s").join(' '), "0 0 4000 200 0 0 0 200");
        QCOMPARE(columnOf(csv, "wal_bytes").join(' '), "5 5 9 9 0 0 0 0");
    }

    void csvQuotesTextAndDisarmsFormulas() {
        Result result = emptyResult({"pragmas.cache_size=-64000,1,2"});
        result.cells[1].cell.label = "say, \"hi\"";
        result.cells[2].cell.label = "=1+1";
        const std::string csv = cellsCsv(result);
        VERIFY_CONTAINS(csv, "\r\ncache 62.5 MiB,pending,0,0,-64000,");
        VERIFY_CONTAINS(csv, "\r\n\"say, \"\"hi\"\"\",");
        VERIFY_CONTAINS(csv, "\r\n\"'=1+1\",");
    }
};

const RegisterSuite<ExportsTest> exportsTest;

} // namespace pragmascope::test

#include "exports_test.moc"
