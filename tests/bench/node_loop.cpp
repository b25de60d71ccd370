#include "tests/bench/node_loop.h"

#include "core/datasets/dataset_cache.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pragmascope::bench {

NodeLoop::NodeLoop(const TrialSpec& trial, const std::filesystem::path& modules) : scratch_(cacheFolder()) {
    const JobMonitor unwatched = [](const Progress&) {};
    const std::filesystem::path copy = scratch_.path() / "node.sqlite";
    copyAndSync(cachedDataset(trial.dataset, unwatched), copy, unwatched);
    const GroupSpec& group = trial.workload.groups.at(0);
    const OperationSpec& operation =
        *std::ranges::find(trial.operations, group.mix.at(0).operation, &OperationSpec::name);
    const ParameterSpec& parameter = operation.parameters.at(0);
    QJsonArray pragmas;
    for (const Pragma& pragma : group.pragmas) {
        if (pragma.value) {
            pragmas.push_back(sqlOf(pragma).c_str());
        }
    }
    const QJsonObject job{{"file", copy.c_str()},
                          {"threads", group.threads},
                          {"pragmas", pragmas},
                          {"sql", operation.sql.at(0).text.c_str()},
                          {"parameter", parameter.name.c_str()},
                          {"low", static_cast<qint64>(parameter.low)},
                          {"high", static_cast<qint64>(parameter.high)}};
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("NODE_PATH", modules.c_str());
    node_.setProcessEnvironment(environment);
    node_.start("node", {NODE_LOOP_SCRIPT, QJsonDocument(job).toJson(QJsonDocument::Compact)});
    sqliteVersion_ = nextLine().toStdString();
}

NodeLoop::~NodeLoop() {
    node_.closeWriteChannel();
    node_.waitForFinished();
}

Rates NodeLoop::run(Duration stretch) {
    node_.write(QByteArray::number(toMilliseconds(stretch)) + '\n');
    return {nextLine().toDouble()};
}

QByteArray NodeLoop::nextLine() {
    while (!node_.canReadLine()) {
        if (!node_.waitForReadyRead()) {
            throw std::runtime_error("node failed: " + node_.errorString().toStdString() + ". " +
                                     node_.readAllStandardError().left(300).toStdString());
        }
    }
    return node_.readLine().trimmed();
}

} // namespace pragmascope::bench
