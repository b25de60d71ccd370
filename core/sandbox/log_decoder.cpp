#include "core/sandbox/log_decoder.h"

#include <bit>
#include <cstring>

namespace pragmascope::sandbox {
namespace {

constexpr std::uint32_t littleEndianMagic = 0x377f0682;
constexpr std::uint32_t bigEndianMagic = 0x377f0683;
constexpr std::uint32_t formatVersion = 3'007'000;

struct Checksum {
    std::endian order;
    std::uint32_t first = 0;
    std::uint32_t second = 0;

    void add(std::string_view bytes) {
        const auto wordAt = [&](std::size_t offset) {
            std::uint32_t word = 0;
            std::memcpy(&word, bytes.data() + offset, sizeof word);
            return order == std::endian::native ? word : __builtin_bswap32(word);
        };
        for (std::size_t offset = 0; offset + 8 <= bytes.size(); offset += 8) {
            first += wordAt(offset) + second;
            second += wordAt(offset + 4) + first;
        }
    }
};

FrameHeader frameHeaderIn(std::string_view bytes) {
    return {numberAt(bytes, 0),  numberAt(bytes, 4),  numberAt(bytes, 8),
            numberAt(bytes, 12), numberAt(bytes, 16), numberAt(bytes, 20)};
}

bool hasSaltsOf(const LogHeader& log, const FrameHeader& frame) {
    return frame.salt1 == log.salt1 && frame.salt2 == log.salt2;
}

// A transaction that has overwritten one of its own frames leaves the salts of later ones blank until it commits.
bool isCurrent(const LogHeader& log, const FrameHeader& frame) {
    return hasSaltsOf(log, frame) || (frame.page != 0 && frame.salt1 == 0 && frame.salt2 == 0);
}

// Adds the frames that the checksum vouches for.
void readIntactFrames(FileBytes& file, Checksum checksum, DecodedLog& log) {
    const LogHeader& header = *log.header;
    std::size_t committed = log.digests.size();
    while (true) {
        const auto number = static_cast<std::uint32_t>(log.frames.size() + 1);
        const auto bytes = file.read(offsetOfFrame(number, header.pageSize), frameHeaderBytes + header.pageSize);
        const FrameHeader frame = frameHeaderIn(bytes);
        if (frame.page == 0 || !hasSaltsOf(header, frame)) {
            break;
        }
        checksum.add(bytes.substr(0, 8));
        checksum.add(bytes.substr(frameHeaderBytes));
        if (checksum.first != frame.checksum1 || checksum.second != frame.checksum2) {
            break;
        }
        log.frames.push_back(frame);
        log.digests.push_back(digestOf(bytes.substr(frameHeaderBytes)));
        committed = frame.commits() ? number : committed;
    }
    log.digests.resize(committed);
}

} // namespace

std::size_t digestOf(std::string_view page) {
    return std::hash<std::string_view>()(page);
}

DecodedLog decodeLog(FileBytes& file, DecodedLog earlier) {
    const std::string_view bytes = file.read(0, logHeaderBytes);
    const std::uint32_t magic = numberAt(bytes, 0);
    const LogHeader header{numberAt(bytes, 8), numberAt(bytes, 16), numberAt(bytes, 20)};
    Checksum checksum{magic == bigEndianMagic ? std::endian::big : std::endian::little};
    checksum.add(bytes.substr(0, 24));
    if ((magic != littleEndianMagic && magic != bigEndianMagic) || numberAt(bytes, 4) != formatVersion ||
        !isPageSize(header.pageSize) || checksum.first != numberAt(bytes, 24) ||
        checksum.second != numberAt(bytes, 28)) {
        return {};
    }
    const auto headerOf = [&](std::uint32_t frame) {
        return frameHeaderIn(file.read(offsetOfFrame(frame, header.pageSize), frameHeaderBytes));
    };
    const auto wholeFrames = (file.size() - logHeaderBytes) / (frameHeaderBytes + header.pageSize);

    DecodedLog log{header};
    if (const std::uint32_t last = earlier.committed();
        earlier.header == header && last > 0 && last <= wholeFrames && headerOf(last) == earlier.frames[last - 1]) {
        log = std::move(earlier);
        log.frames.resize(last);
        checksum.first = log.frames.back().checksum1;
        checksum.second = log.frames.back().checksum2;
    }
    readIntactFrames(file, checksum, log);
    while (log.frames.size() < wholeFrames) {
        log.frames.push_back(headerOf(static_cast<std::uint32_t>(log.frames.size() + 1)));
    }
    for (log.current = log.committed(); log.current < wholeFrames && isCurrent(header, log.frames[log.current]);) {
        ++log.current;
    }
    return log;
}

// A journal is one or more segments, each a header that fills a sector and then records of a page number, the page
// and a checksum. A header gets its magic and its count of records only when the journal is synced.
std::optional<Journal> decodeJournal(FileBytes& file,
                                     const std::function<Image(std::uint32_t page, std::string_view)>& imageOf) {
    constexpr std::size_t headerBytes = 28;
    constexpr std::uint32_t magic = 0xd9d505f9;
    constexpr std::uint32_t countUnknown = 0xffffffff;
    if (!file.exists()) {
        return std::nullopt;
    }
    const std::string_view first = file.read(0, headerBytes);
    Journal journal{file.size(), numberAt(first, 0) == magic};
    const std::int64_t sector = numberAt(first, 20);
    const std::uint32_t pageSize = numberAt(first, 24);
    if (sector < std::int64_t{headerBytes} || !isPageSize(pageSize)) {
        return journal;
    }
    const std::int64_t recordBytes = pageSize + 8;
    for (std::int64_t at = 0; at + sector <= file.size(); at = (at + sector - 1) / sector * sector) {
        const std::string_view header = file.read(at, headerBytes);
        std::uint32_t records = numberAt(header, 0) == magic ? numberAt(header, 8) : countUnknown;
        for (at += sector; records > 0 && at + recordBytes <= file.size(); --records, at += recordBytes) {
            const std::string_view record = file.read(at, 4 + pageSize);
            journal.pages.push_back(numberAt(record, 0));
            journal.images.push_back(imageOf && !record.empty() ? imageOf(journal.pages.back(), record.substr(4))
                                                                : Image::None);
        }
    }
    return journal;
}

} // namespace pragmascope::sandbox
