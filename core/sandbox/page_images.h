#pragma once

#include "core/protocol/sandbox_state.h"

#include <map>
#include <utility>

namespace pragmascope::sandbox {

/// Gives each version of a page a number, so that its bytes cross the pipe once.
class PageImages {
public:
    /// Past this many bytes, only nearly empty pages are kept.
    static constexpr std::size_t mostBytes = std::size_t{64} << 20;

    /// With an unknown owner, a version that was seen before keeps the owner that it had.
    Image imageOf(std::uint32_t page, std::string_view bytes, Owner owner);
    std::vector<PageImage> takeNew() { return std::exchange(new_, {}); }

private:
    std::map<std::pair<std::uint32_t, std::size_t>, std::pair<Image, Owner>> known_; ///< By page and digest.
    std::vector<PageImage> new_;
    std::uint32_t count_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace pragmascope::sandbox
