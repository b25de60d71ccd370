#include "core/lessons/page_decoder.h"

#include "core/protocol/page_format.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace pragmascope::sandbox {
namespace {

// `bytes` may be only the start of the value.
Literal valueOfType(std::uint64_t type, std::string_view bytes, TextEncoding encoding) {
    constexpr std::size_t longestText = 200;
    constexpr std::size_t longestBlob = 16;
    const std::uint64_t length = bytesOfSerialType(type);
    if (type >= 12 && type % 2 == 0) {
        return length <= longestBlob && bytes.size() == length
                   ? "x'" + hexadecimal(bytes) + "'"
                   : "blob of " + formatCount(static_cast<std::int64_t>(length), "byte");
    }
    if (type >= 12) {
        return utf8Of(bytes.substr(0, longestText), encoding) +
               (std::min(bytes.size(), longestText) < length ? "…" : "");
    }
    if (bytes.size() < length) {
        return "…";
    }
    if (type == 0) {
        return {};
    }
    std::uint64_t bits = !bytes.empty() && (bytes.front() & 0x80) != 0 ? ~std::uint64_t{} : std::uint64_t{type == 9};
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
    }
    return type == 7 ? Literal(std::bit_cast<double>(bits)) : Literal(static_cast<std::int64_t>(bits));
}

// Returns nothing unless the values fill the payload exactly.
std::optional<std::vector<Literal>> valuesOfRecord(std::string_view local, std::uint64_t payloadBytes,
                                                   TextEncoding encoding) {
    std::size_t at = 0;
    const std::uint64_t headerBytes = varintAt(local, at);
    if (headerBytes < at || headerBytes > payloadBytes) {
        return std::nullopt;
    }
    if (headerBytes > local.size()) {
        return std::vector<Literal>{"…"};
    }
    std::vector<Literal> values;
    std::uint64_t body = headerBytes;
    while (at < headerBytes) {
        const std::uint64_t type = varintAt(local, at);
        const std::uint64_t length = bytesOfSerialType(type);
        if (type == 10 || type == 11 || length > payloadBytes - body) {
            return std::nullopt;
        }
        values.push_back(
            valueOfType(type, local.substr(std::min<std::uint64_t>(body, local.size()), length), encoding));
        body += length;
    }
    return at == headerBytes && body == payloadBytes ? std::optional(std::move(values)) : std::nullopt;
}

class TreePageReader {
public:
    TreePageReader(std::string_view bytes, std::size_t header, TextEncoding encoding)
        : bytes_(bytes), header_(header), encoding_(encoding),
          kind_(static_cast<TreePage>(numberAt(bytes, header, 1))) {}

    std::optional<PageContent> read() {
        const std::size_t pointers = header_ + (isInterior(kind_) ? 12 : 8);
        const std::size_t cells = numberAt(bytes_, header_ + 3, 2);
        const std::size_t stated = numberAt(bytes_, header_ + 5, 2);
        const std::size_t contentStart = stated == 0 ? 65'536 : stated;
        if (!isKnown(kind_) || pointers + 2 * cells > contentStart || contentStart > bytes_.size()) {
            return std::nullopt;
        }
        std::size_t room = bytes_.size() - contentStart;
        std::vector<std::pair<std::size_t, std::size_t>> spans;
        for (std::size_t cell = 0; cell < cells; ++cell) {
            const std::size_t start = numberAt(bytes_, pointers + 2 * cell, 2);
            std::size_t end = start;
            if (start < contentStart || !readCell(end) || end > bytes_.size() || end - start > room) {
                return std::nullopt;
            }
            room -= end - start;
            spans.emplace_back(start, end);
        }
        std::ranges::sort(spans);
        if (std::ranges::adjacent_find(spans, [](const auto& a, const auto& b) { return a.second > b.first; }) !=
            spans.end()) {
            return std::nullopt;
        }
        content_.use = kind_ == TreePage::TableLeaf ? PageUse::Rows : PageUse::IndexEntries;
        if (isInterior(kind_)) {
            content_.use = PageUse::Branch;
            content_.pointsTo.push_back(numberAt(bytes_, header_ + 8));
        }
        return std::move(content_);
    }

private:
    // Moves `at` to the cell's end.
    bool readCell(std::size_t& at) {
        constexpr std::uint64_t largestPayload = INT32_MAX;
        if (isInterior(kind_)) {
            content_.pointsTo.push_back(numberAt(bytes_, std::exchange(at, at + 4)));
        }
        const std::uint64_t payloadBytes = varintAt(bytes_, at);
        if (kind_ == TreePage::TableInterior) {
            return true; // That number was a key.
        }
        PageRow row;
        if (kind_ == TreePage::TableLeaf) {
            row.rowid = static_cast<std::int64_t>(varintAt(bytes_, at));
        }
        const std::size_t localBytes = localBytesOf(payloadBytes, kind_, bytes_.size());
        const bool isOutOfOrder = row.rowid && !content_.rows.empty() && content_.rows.back().rowid >= row.rowid;
        if (payloadBytes > largestPayload || at + localBytes > bytes_.size() || isOutOfOrder) {
            return false;
        }
        const std::string_view local = bytes_.substr(std::exchange(at, at + localBytes), localBytes);
        if (localBytes < payloadBytes) {
            row.continuesOn = numberAt(bytes_, std::exchange(at, at + 4));
        }
        std::optional<std::vector<Literal>> values = valuesOfRecord(local, payloadBytes, encoding_);
        row.values = values ? std::move(*values) : std::vector<Literal>();
        row.digest = std::hash<std::string_view>()(local);
        content_.rows.push_back(std::move(row));
        return values.has_value();
    }

    std::string_view bytes_;
    std::size_t header_;
    TextEncoding encoding_;
    TreePage kind_;
    PageContent content_;
};

void nameColumns(PageContent& content, const PageOwner& owner) {
    const auto fits = [&](const PageRow& row) { return row.values.size() <= owner.columns.size(); };
    if (owner.kind != OwnerKind::Table || !std::ranges::all_of(content.rows, fits)) {
        return;
    }
    content.columns = owner.columns;
    content.use = content.use == PageUse::IndexEntries ? PageUse::Rows : content.use; // The table is WITHOUT ROWID.
    for (PageRow& row : content.rows) {
        if (row.rowid && owner.rowidColumn < row.values.size() && owner.rowidColumn &&
            row.values[*owner.rowidColumn] == Literal()) {
            row.values[*owner.rowidColumn] = *row.rowid;
        }
        if (row.continuesOn == 0) {
            row.values.resize(owner.columns.size(), "(default)"); // A column that was added later is not stored.
        }
    }
}

} // namespace

PageContent decodePage(std::string_view bytes, std::uint32_t number, const PageOwner& owner, TextEncoding encoding) {
    constexpr std::size_t smallestPage = 512;
    if (owner.kind == OwnerKind::Free || owner.kind == OwnerKind::PointerMap) {
        return {owner.kind == OwnerKind::Free ? PageUse::Free : PageUse::PointerMap};
    }
    if (bytes.size() < smallestPage) {
        return {PageUse::Damaged};
    }
    // An overflow page begins with the next one's number, whose first byte is zero in any file of the sandbox's size.
    if (number > 1 && bytes.front() == 0) {
        const std::uint32_t next = numberAt(bytes, 0);
        return {.use = owner.kind == OwnerKind::Unknown ? PageUse::Unused : PageUse::Overflow,
                .pointsTo =
                    next == 0 || owner.kind == OwnerKind::Unknown ? std::vector<std::uint32_t>() : std::vector{next}};
    }
    PageContent content = TreePageReader(bytes, number == 1 ? fileHeaderBytes : 0, encoding)
                              .read()
                              .value_or(PageContent{PageUse::Damaged});
    nameColumns(content, owner);
    return content;
}

} // namespace pragmascope::sandbox
