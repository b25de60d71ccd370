#include "app/saved_results.h"

#include "app/terminal.h"
#include "core/result_files/result_reader.h"

#include <QScopeGuard>

namespace pragmascope {

LoadedResult loadResult(const std::string& source) {
    bool isNumber = false;
    const qint64 number = QString::fromStdString(source.substr(source.starts_with('#') ? 1 : 0)).toLongLong(&isNumber);
    if (!isNumber && source != "last") {
        return {readResultFile(source == "-" ? "/dev/stdin" : source), std::nullopt};
    }
    History history;
    const QScopeGuard notices([&] { printNotices(history); });
    ResultId id{number};
    if (!isNumber) {
        const std::vector<HistoryEntry> latest = history.list({.most = 1});
        if (latest.empty()) {
            throw InputError("the history is empty");
        }
        id = latest.front().id;
    }
    return {history.load(id), id};
}

LoadedResult loadResultToRun(const std::string& source) {
    LoadedResult loaded = loadResult(source);
    if (loaded.id || std::ranges::all_of(loaded.result.cells, [](const CellResult& cell) {
            return cell.spec.dataset.file.empty() && cell.spec.dataset.script.empty();
        })) {
        return loaded;
    }
    History history;
    const QScopeGuard notices([&] { printNotices(history); });
    if (const std::optional<ResultId> whole = history.find(loaded.result)) {
        loaded.result = history.load(*whole);
    }
    return loaded;
}

void printNotices(History& history) {
    for (const QString& notice : history.takeNotices()) {
        printError(notice.toStdString());
    }
}

} // namespace pragmascope
