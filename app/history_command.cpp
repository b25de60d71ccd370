#include "app/application.h"
#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"
#include "app/terminal.h"
#include "core/result_files/redaction.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pragmascope {
namespace {

std::string jsonOf(const std::vector<HistoryEntry>& entries) {
    QJsonArray list;
    for (const HistoryEntry& entry : entries) {
        QJsonObject object{{"id", static_cast<qint64>(entry.id)}};
        for (const auto& [key, text] :
             {std::pair("started_at", formatTimestamp(entry.startedAt)), std::pair("title", entry.title),
              std::pair("name", entry.shownName()), std::pair("note", entry.note), std::pair("answer", entry.answer),
              std::pair("conditions", redactedConditions(entry.conditions)),
              std::pair("status", std::string(nameOf(entry.status)))}) {
            object[key] = QString::fromStdString(text);
        }
        list.push_back(object);
    }
    return QJsonDocument(list).toJson().toStdString();
}

std::string textOf(const std::vector<HistoryEntry>& entries) {
    std::vector<std::vector<std::string>> rows;
    for (const HistoryEntry& entry : entries) {
        const std::string remark(entry.remark());
        rows.push_back({textOf(entry.id), formatLocalTime(entry.startedAt),
                        entry.shownName() + (remark.empty() ? "" : " (" + remark + ")"), entry.answer});
    }
    std::string text;
    for (const std::string& line : alignColumns(rows, rows.front().size())) {
        text += line + '\n';
    }
    return text;
}

} // namespace

ExitCode historyCommand(const HistoryArguments& arguments) {
    const auto application = makeApplication(Graphics::None);
    checkDestinations({arguments.json}, {});
    History history;
    const std::vector<HistoryEntry> entries = history.list({.words = QString::fromStdString(arguments.search)});
    printNotices(history);
    if (!arguments.json.empty()) {
        writeTo(arguments.json, jsonOf(entries));
    } else if (entries.empty()) {
        printError(arguments.search.empty() ? "no results yet; `pragmascope run` saves each one" : "no result matches");
    } else {
        printOutput(textOf(entries));
    }
    return ExitCode::Done;
}

} // namespace pragmascope
