#include "core/datasets/dataset_cache.h"
#include "core/datasets/working_copy.h"
#include "core/engines/http_gateway.h"
#include "core/sqlite_backend/sqlite_backend.h"
#include "core/workers/worker_pool.h"
#include "tests/driver/running.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pragmascope::test {
namespace {

using namespace engines;

void ignore(const Progress& /*progress*/) {}

/// The server of the small experiment's readers, with no worker at work.
class IdleServer {
public:
    IdleServer() { pool_.configure(trial_.workload); }

    const std::string& secret() const { return server_->authorization(); }
    HttpReply ask(const HttpCall& call) const {
        return HttpConnection(Socket::connect(server_->port())).ask(call).value();
    }

private:
    const HttpServer* server_ = nullptr;
    GatewayMaker makeGateway_ = [this](const GroupPlan& plan, const std::vector<Executors>& behind) {
        auto gateway = std::make_unique<HttpGateway>(plan, behind);
        server_ = &gateway->server();
        return gateway;
    };
    Experiment experiment_ = smallExperiment({"groups.readers.transport=http"});
    TrialSpec trial_ = trialOf(experiment_, experiment_.settings);
    TemporaryFolder folder_;
    WorkingCopy copy_{cachedDataset(trial_.dataset, ignore), folder_.path(), "", ignore};
    SqliteBackend backend_{copy_.path(), trial_, ignore};
    WorkerPool pool_{backend_, trial_, makeGateway_};
};

} // namespace

class HttpTest : public QObject {
    Q_OBJECT

private slots:
    void aReadComesBackAsJson() {
        const IdleServer server;
        const HttpCall call{false, "/point?worker=0&seed=7&serial=0", server.secret()};
        const HttpReply reply = server.ask(call);
        QCOMPARE(reply.status, HttpStatus::Ok);
        const QJsonArray rows = QJsonDocument::fromJson(reply.json.c_str()).object()["rows"].toArray();
        QCOMPARE(rows.size(), 1);
        QVERIFY(rows[0][0].toInt() > 0 && !rows[0][2].toString().isEmpty());
        QCOMPARE(server.ask(call).json, reply.json);
    }

    void itServesOnlyItsOperationsAndOnlyItsClients() {
        const IdleServer server;
        QCOMPARE(server.ask({false, "/point", ""}).status, HttpStatus::Forbidden);
        QCOMPARE(server.ask({false, "/point", server.secret() + "0"}).status, HttpStatus::Forbidden);
        QCOMPARE(server.ask({true, "/point", server.secret()}).status, HttpStatus::NotFound);
        QCOMPARE(server.ask({true, "/post", server.secret()}).status, HttpStatus::NotFound);
        QCOMPARE(server.ask({false, "/timeline", server.secret()}).status, HttpStatus::NotFound);
    }

    void everyAcknowledgedWriteIsInTheDatabase() {
        const Result result = resultOf({"groups.readers.rate=0", "groups.writer.transport=http", "run.duration=50s",
                                        "groups.writer.threads=8", "groups.writer.rate=max", "groups.writer.count=200",
                                        "groups.writer.connection=own,per-operation,queued-writes"});
        QCOMPARE(outcomeOf(result), "completed"s);
        for (const CellResult& cell : result.cells) {
            QCOMPARE(cell.trials[0].tallies[1].commits, 200);
            QCOMPARE(cell.checks().at(0).found, 200);
        }
    }

    void aLockedDatabaseReachesTheClientAsBusy() {
        const Result result =
            resultOf({"groups.readers.do=post", "groups.readers.transport=http", "run.warmup=500ms",
                      "groups.readers.count=4", "groups.readers.pragmas.busy_timeout=0",
                      "groups.writer.begin=immediate", "groups.writer.hold=1h", "run.duration=500ms"});
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(result.cells[0].trials[0].tallies[0].busyErrors(), 4);
    }

    void aBatchNeedsAQueue() {
        VERIFY_CONTAINS(outcomeOf(resultOf({"groups.writer.transport=http", "groups.writer.batch=10"})),
                        "a batch needs connection = \"queued-writes\"");
    }
};

const RegisterSuite<HttpTest> httpTest;

} // namespace pragmascope::test

#include "http_test.moc"
