#pragma once

// glibc enlarges a thread's heap with one call of mprotect for each new page. That call needs the lock on the address
// space, which readers take at every commit to unmap the database. A writer whose page cache is still filling therefore
// waits behind them for each page, and gets faster for many seconds. A long-running process has stopped paying for
// this, since glibc keeps the heap's largest size accessible even after it has given the memory back.

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace pragmascope {

/// Brings the calling thread's heap to the state that it has once `bytes` have been allocated and freed. No setting of
/// the allocator changes, so trimming the heap and faulting its pages in cost what they do in any process.
class GrownHeap {
public:
    /// glibc unmaps any part of a heap beyond about this size as soon as that part is empty.
    static constexpr std::int64_t keptByItself = std::int64_t{63} << 20;

    /// Above `keptByItself`, the heap is not trimmed while this object lives. Ask for so much only for a cache that is
    /// never emptied. If memory runs out, the heap stays smaller.
    explicit GrownHeap(std::int64_t bytes);

private:
    using Block = std::unique_ptr<void, void (*)(void*)>;

    Block top_{nullptr, std::free};
};

} // namespace pragmascope
