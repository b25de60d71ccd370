#include "core/protocol/sandbox_messages.h"

#include "core/protocol/json_p.h"
#include "core/support/spelling.h"

#include <boost/algorithm/hex.hpp>

#include <array>
#include <bit>

using nlohmann::json;

namespace pragmascope::sandbox {

// NOLINTBEGIN(readability-identifier-naming): the macro names its own parameters
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, action, connection, text, times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LogHeader, pageSize, salt1, salt2)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Log, bytes, header, backfilled, committed, current)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DatabaseFile, bytes, pageSize, encoding)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Journal, bytes, sealed, pages, images)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageOwner, name, kind, columns, rowidColumn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadLock, slot, mark, snapshot)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Locks, level, write, checkpoint, read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConnectionState, name, doing, locks, inTransaction, unfinishedSelect, timeout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(State, walMode, connections, file, log, journal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageRead, source, page, frame)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DatabaseSummary::Table, name, rows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DatabaseSummary, tables, integrity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Effects, framesWritten, pagesWritten, syncs, cacheHits, committed, rolledBack,
                                   droppedCache, droppedMap, checkpointed, rebuiltIndex)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, step, code, message, guarded, prepared, writes, wasReading, columns, rows,
                                   rowCount, waited, effects, reads, copy, actual)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ready, protocol, sqliteVersion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, answersStep, ended, settled, state, databaseFile)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Breakdown, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepCommand, step, number)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IndexCounts, committed, backfilled)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Turn, ended, settled, connections, index, nextIn)
// NOLINTEND(readability-identifier-naming)

namespace {

// Frames and pages are made of 32-bit words and come by the thousand, so a chunk of them is one flat array.
template <class T>
using WordsOf = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;

template <class T>
json packed(const std::vector<T>& items) {
    json words;
    for (const T& item : items) {
        for (const std::uint32_t word : std::bit_cast<WordsOf<T>>(item)) {
            words.push_back(word);
        }
    }
    return words;
}

template <class T>
void unpack(const json& words, std::vector<T>& items) {
    for (std::size_t at = 0; at < words.size();) {
        WordsOf<T> item{};
        for (std::uint32_t& word : item) {
            words.at(at++).get_to(word);
        }
        items.push_back(std::bit_cast<T>(item));
    }
}

json packed(const std::vector<PageOwner>& owners) {
    return owners;
}

void unpack(const json& packedOwners, std::vector<PageOwner>& owners) {
    packedOwners.get_to(owners);
}

json packed(const std::vector<PageImage>& images) {
    json all = json::array();
    for (const PageImage& each : images) {
        all.push_back({each.page, each.owner, hexadecimal(each.head), each.zeros, hexadecimal(each.tail)});
    }
    return all;
}

std::string bytesOfHexadecimal(const json& digits) {
    const auto& text = digits.get_ref<const std::string&>();
    std::string bytes;
    boost::algorithm::unhex(text, std::back_inserter(bytes));
    return bytes;
}

void unpack(const json& all, std::vector<PageImage>& images) {
    for (const json& each : all) {
        images.push_back({each.at(0), each.at(1), bytesOfHexadecimal(each.at(2)), each.at(3).get<std::uint16_t>(),
                          bytesOfHexadecimal(each.at(4))});
    }
}

// A chunk that has not changed is null.
template <class T>
json packed(const SharedList<T>& list, const SharedList<T>& earlier) {
    json chunks = json::array();
    for (const auto& chunk : list.chunks()) {
        chunks.push_back(chunk == earlier.chunkAt(chunks.size()) ? json() : packed(*chunk));
    }
    return chunks;
}

template <class T>
SharedList<T> unpacked(const json& packedChunks, const SharedList<T>& earlier) {
    std::vector<typename SharedList<T>::Chunk> chunks;
    for (const json& chunk : packedChunks) {
        if (std::vector<T> items; chunk.is_null()) {
            chunks.push_back(earlier.chunks().at(chunks.size()));
        } else {
            unpack(chunk, items);
            chunks.push_back(std::make_shared<const std::vector<T>>(std::move(items)));
        }
    }
    return SharedList<T>(std::move(chunks));
}

template <class Message>
Message decodeAs(std::string_view line) {
    return readLine(line, [](const json& message) { return message.get<Message>(); });
}

} // namespace

std::string encode(const Event& event, const State& earlier) {
    json message;
    std::visit(Overloaded{[&](const Ready& ready) { message["ready"] = ready; },
                          [&](const Breakdown& breakdown) { message["breakdown"] = breakdown; },
                          [&](const Report& report) {
                              message["report"] = report;
                              message["frames"] = packed(report.state.log.frames, earlier.log.frames);
                              message["pages"] = packed(report.state.file.pages, earlier.file.pages);
                              message["owners"] = packed(report.state.owners, earlier.owners);
                              message["images"] = packed(report.newImages);
                          }},
               event);
    return lineOf(message);
}

Event decodeEvent(std::string_view line, const State& earlier) {
    return readLine(line, [&](const json& message) -> Event {
        if (message.contains("ready")) {
            return message.at("ready").get<Ready>();
        }
        if (message.contains("breakdown")) {
            return message.at("breakdown").get<Breakdown>();
        }
        auto report = message.at("report").get<Report>();
        report.state.log.frames = unpacked(message.at("frames"), earlier.log.frames);
        report.state.file.pages = unpacked(message.at("pages"), earlier.file.pages);
        report.state.owners = unpacked(message.at("owners"), earlier.owners);
        unpack(message.at("images"), report.newImages);
        return report;
    });
}

std::string encode(const Step& step) {
    return lineOf(step);
}

Step decodeStep(std::string_view line) {
    return decodeAs<Step>(line);
}

std::string encode(const StepCommand& command) {
    return lineOf(command);
}

StepCommand decodeStepCommand(std::string_view line) {
    return decodeAs<StepCommand>(line);
}

std::string encode(const Turn& turn) {
    return lineOf(turn);
}

std::string encode(const DatabaseSummary& summary) {
    return lineOf(summary);
}

DatabaseSummary decodeSummary(std::string_view line) {
    return decodeAs<DatabaseSummary>(line);
}

Turn decodeTurn(std::string_view line) {
    return decodeAs<Turn>(line);
}

} // namespace pragmascope::sandbox
