#include "core/datasets/words.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace pragmascope {
namespace {

struct Passage {
    std::string text;
    std::vector<std::uint32_t> wordStarts; ///< Lists only the words with `longestWords` bytes after them.
};

Passage makePassage() {
    // clang-format off
    constexpr std::array vocabulary{
        "a", "about", "after", "again", "all", "and", "anyone", "at", "autumn", "before", "best", "bicycle", "book",
        "bread", "broke", "bug", "but", "cat", "city", "coffee", "concert", "could", "day", "deploy", "dinner", "dog",
        "early", "evening", "every", "finally", "first", "fixed", "for", "found", "friday", "friends", "from", "garden",
        "good", "harbour", "here", "home", "how", "idea", "in", "is", "it", "just", "kitchen", "late", "learned",
        "library", "little", "long", "love", "made", "market", "maybe", "morning", "mountain", "music", "my", "never",
        "new", "night", "not", "of", "old", "on", "our", "photo", "quiet", "rain", "reading", "really", "river",
        "running", "shipped", "slow", "snow", "still", "sunset", "tea", "thanks", "that", "the", "think", "this",
        "to", "today", "tomorrow", "train", "tried", "walk", "was", "we", "weekend", "why", "with", "work", "you"};
    // clang-format on
    constexpr std::size_t startsWithin = 64 << 10;
    Random random(0);
    Passage passage;
    while (passage.text.size() < startsWithin + longestWords) {
        if (passage.text.size() < startsWithin) {
            passage.wordStarts.push_back(static_cast<std::uint32_t>(passage.text.size()));
        }
        passage.text += vocabulary.at(random.next() % vocabulary.size());
        passage.text += random.between(0, 9) == 0 ? ". " : " ";
    }
    return passage;
}

} // namespace

std::string_view randomWords(Random& random, std::int64_t shortest, std::int64_t longest) {
    static const Passage passage = makePassage();
    const std::size_t start = passage.wordStarts[random.next() % passage.wordStarts.size()];
    return std::string_view(passage.text).substr(start, std::min(random.between(shortest, longest), longestWords));
}

} // namespace pragmascope
