#include "core/operations/column_sample.h"

#include "core/support/overloaded.h"

#include <algorithm>
#include <bit>
#include <fstream>

namespace pragmascope {
namespace {

enum class Tag : std::int64_t { Whole, Real, Text, Bytes, End };

/// In a file, each value is this, followed by a text's or blob's bytes.
struct Record {
    Tag tag;
    std::int64_t number; ///< The value's bits, or its length.
};

} // namespace

sqlite::ValueView viewOf(const Literal& literal) {
    return std::visit(Overloaded{[](const std::string& text) { return sqlite::ValueView(std::string_view(text)); },
                                 [](auto plain) { return sqlite::ValueView(plain); }},
                      literal);
}

// Reservoir sampling: once it is full, the nth value replaces one with the chance size / n.
void ColumnSample::offer(std::span<const sqlite::ValueView> row, Random& random) {
    constexpr std::size_t mostValues = 1'000'000;
    constexpr std::size_t mostBytes = std::size_t{64} << 20;
    std::size_t place = static_cast<std::size_t>(full_ ? random.between(0, offered_) : offered_) * row.size();
    ++offered_;
    if (full_ && place >= values_.size()) {
        return;
    }
    values_.resize(std::max(values_.size(), place + row.size()));
    for (const sqlite::ValueView& value : row) {
        Stored& stored = values_[place++];
        stored =
            std::visit(Overloaded{[](std::string_view text) { return Stored{std::string(text)}; },
                                  [](sqlite::Blob blob) { return Stored{std::string(blob.begin(), blob.end()), true}; },
                                  [](auto number) { return Stored{number}; }},
                       value);
        const auto* text = std::get_if<std::string>(&stored.literal);
        bytes_ += text ? text->size() : 0;
    }
    full_ = full_ || values_.size() >= mostValues || bytes_ >= mostBytes;
}

sqlite::ValueView ColumnSample::operator[](std::size_t index) const {
    const Stored& stored = values_[index];
    return stored.isBlob ? sqlite::Blob(std::get<std::string>(stored.literal)) : viewOf(stored.literal);
}

void ColumnSample::save(const std::filesystem::path& file) const {
    std::error_code failed;
    std::filesystem::create_directories(file.parent_path(), failed);
    std::filesystem::permissions(file.parent_path(), std::filesystem::perms::owner_all, failed); // The user's data.
    // Writing in place is safe: `load` rejects a file that lacks its end, and two runners would write the same bytes.
    std::ofstream out(file, std::ios::binary);
    const auto put = [&](Record record, std::string_view bytes = {}) {
        out.write(reinterpret_cast<const char*>(&record), sizeof record) << bytes;
    };
    for (const Stored& stored : values_) {
        std::visit(Overloaded{[](std::monostate) {}, [&](std::int64_t whole) { put({Tag::Whole, whole}); },
                              [&](double real) { put({Tag::Real, std::bit_cast<std::int64_t>(real)}); },
                              [&](const std::string& text) {
                                  put({stored.isBlob ? Tag::Bytes : Tag::Text, std::ssize(text)}, text);
                              }},
                   stored.literal);
    }
    put({Tag::End, 0});
    out.close();
    if (!out) {
        std::filesystem::remove(file, failed);
    }
}

ColumnSample ColumnSample::load(const std::filesystem::path& file) {
    constexpr std::int64_t longestValue = 1'000'000'000;
    ColumnSample sample;
    std::ifstream in(file, std::ios::binary);
    for (Record record{}; in.read(reinterpret_cast<char*>(&record), sizeof record);) {
        if (record.tag == Tag::End) {
            return sample;
        }
        if (record.tag == Tag::Whole || record.tag == Tag::Real) {
            sample.values_.push_back(
                {record.tag == Tag::Whole ? Literal(record.number) : std::bit_cast<double>(record.number)});
        } else if (record.number >= 0 && record.number <= longestValue) {
            std::string bytes(record.number, '\0');
            in.read(bytes.data(), record.number);
            sample.values_.push_back({std::move(bytes), record.tag == Tag::Bytes});
        }
    }
    return {};
}

} // namespace pragmascope
