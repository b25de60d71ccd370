#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace pragmascope {

/// An immutable list in chunks, which it shares with an earlier list wherever they are equal. A long history of lists
/// that differ little therefore takes little memory, and only the chunks that differ need be sent.
template <class T>
class SharedList {
public:
    using Chunk = std::shared_ptr<const std::vector<T>>;
    static constexpr std::size_t chunkLength = 64;

    SharedList() = default;
    explicit SharedList(std::vector<Chunk> chunks) : chunks_(std::move(chunks)) {}

    SharedList(std::span<const T> items, const SharedList& earlier) {
        for (std::size_t first = 0; first < items.size(); first += chunkLength) {
            const auto part = items.subspan(first, std::min(chunkLength, items.size() - first));
            const Chunk old = earlier.chunkAt(chunks_.size());
            chunks_.push_back(old && std::ranges::equal(*old, part)
                                  ? old
                                  : std::make_shared<const std::vector<T>>(part.begin(), part.end()));
        }
    }

    std::size_t size() const {
        return chunks_.empty() ? 0 : (chunks_.size() - 1) * chunkLength + chunks_.back()->size();
    }
    const T& operator[](std::size_t index) const { return chunks_.at(index / chunkLength)->at(index % chunkLength); }

    const std::vector<Chunk>& chunks() const { return chunks_; }
    /// Returns null for an index past the end.
    Chunk chunkAt(std::size_t index) const { return index < chunks_.size() ? chunks_[index] : nullptr; }

private:
    std::vector<Chunk> chunks_;
};

} // namespace pragmascope
