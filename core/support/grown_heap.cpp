#include "core/support/grown_heap.h"

#include <vector>

namespace pragmascope {

GrownHeap::GrownHeap(std::int64_t bytes) {
    // From 128 KiB on, a block would get a mapping of its own.
    constexpr std::int64_t blockBytes = 120 << 10;
    std::vector<Block> blocks;
    blocks.reserve(bytes / blockBytes);
    while (std::ssize(blocks) < bytes / blockBytes) {
        if (!blocks.emplace_back(std::malloc(blockBytes), std::free)) {
            return;
        }
    }
    if (bytes > keptByItself) {
        top_ = std::move(blocks.back());
    }
}

} // namespace pragmascope
