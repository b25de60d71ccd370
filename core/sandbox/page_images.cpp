#include "core/sandbox/page_images.h"

#include "core/sandbox/log_decoder.h"

namespace pragmascope::sandbox {
namespace {

PageImage withoutLongestZeros(std::uint32_t page, std::string_view bytes, Owner owner) {
    std::size_t longestAt = 0;
    std::size_t longest = 0;
    for (std::size_t at = bytes.find('\0'); at < bytes.size();) {
        const std::size_t end = std::min(bytes.find_first_not_of('\0', at), bytes.size());
        if (end - at > longest) {
            longestAt = at;
            longest = std::min<std::size_t>(end - at, UINT16_MAX);
        }
        at = bytes.find('\0', end);
    }
    return {page, owner, std::string(bytes.substr(0, longestAt)), static_cast<std::uint32_t>(longest),
            std::string(bytes.substr(longestAt + longest))};
}

} // namespace

Image PageImages::imageOf(std::uint32_t page, std::string_view bytes, Owner owner) {
    constexpr std::size_t alwaysKept = 256;
    if (bytes.empty()) {
        return Image::None;
    }
    const auto [entry, isNew] = known_.try_emplace({page, digestOf(bytes)});
    auto& [image, knownOwner] = entry->second;
    if (isNew || (owner != Owner::Unknown && owner != knownOwner)) {
        PageImage kept = withoutLongestZeros(page, bytes, owner);
        const std::size_t size = bytes.size() - kept.zeros;
        knownOwner = owner;
        image = Image::NotKept;
        if (bytes_ + size <= mostBytes || size <= alwaysKept) {
            image = Image{++count_};
            bytes_ += size;
            new_.push_back(std::move(kept));
        }
    }
    return image;
}

} // namespace pragmascope::sandbox
