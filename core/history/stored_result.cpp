#include "core/history/stored_result.h"

#include "core/result_files/result_json.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"

#include <QtEndian>

namespace pragmascope {
namespace {

QByteArray packed(const std::string& text) {
    return qCompress(QByteArray::fromStdString(text));
}

} // namespace

std::string textOf(ResultId id) {
    return std::to_string(static_cast<std::int64_t>(id));
}

std::string_view HistoryEntry::remark() const {
    if (status == Status::Completed) {
        return "";
    }
    if (status == Status::Cancelled) {
        return "stopped";
    }
    return status == Status::Failed ? "failed" : "unfinished";
}

void StoredResult::describe(const Result& result) {
    const std::optional<Answer> answer = isOver(result.status) ? answerOf(result) : std::nullopt;
    entry = {.startedAt = result.startedAt,
             .title = result.experiment.titleOfResults(),
             .name = result.name,
             .note = result.note,
             .answer = answer ? answer->withBadge() : headlineOf(result),
             .conditions = describeConditions(result),
             .status = result.status};
    // History::experimentsRun reads the first line.
    searchText = result.experiment.title + '\n' + entry.title + '\n' + result.experiment.question + '\n' +
                 entry.answer + '\n' + (answer ? answer->details : "") + '\n' + entry.conditions + '\n' +
                 formatLocalTime(result.startedAt);
    outline = packed(outlineJson(result));
}

void StoredResult::catchUpWith(const Result& result) {
    describe(result);
    if (result.watch()) {
        return;
    }
    std::vector<std::size_t> held(result.cells.size());
    for (const Trial& trial : trials) {
        ++held.at(trial.cell);
    }
    for (std::size_t index = 0; index < result.cells.size(); ++index) {
        const CellResult& cell = result.cells[index];
        for (const TrialRecord& trial : std::span(cell.trials).subspan(held[index])) {
            if (isOver(trial.status) || isOver(result.status)) {
                trials.push_back({index, packed(trialJson(cell, trial))});
            }
        }
    }
}

std::size_t trialsIn(const Result& result) {
    std::size_t count = 0;
    for (const CellResult& cell : result.cells) {
        count += cell.watch ? 0 : cell.trials.size();
    }
    return count;
}

std::string unpacked(const QByteArray& packed, const std::string& origin) {
    // The first four bytes give the length, which Qt would allocate unseen. The stream has a checksum.
    const bool plausible = packed.size() > 4 && qFromBigEndian<quint32>(packed.constData()) <= limits::resultBytes;
    const QByteArray text = plausible ? qUncompress(packed) : QByteArray();
    if (text.isEmpty()) {
        throw InputError(origin + ": it is damaged in the history");
    }
    return text.toStdString();
}

} // namespace pragmascope
