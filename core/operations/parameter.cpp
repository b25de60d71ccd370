#include "core/operations/parameter.h"

#include "core/datasets/words.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>

namespace pragmascope {
namespace {

// Up to here a value is made afresh, so that two are all but never equal.
constexpr std::int64_t longestFresh = 4096;
constexpr std::size_t windowPlaces = 64 << 10;
constexpr std::string_view uuidShape = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";

void fillWithBytes(std::span<char> target, Random& random) {
    for (std::size_t at = 0; at < target.size(); at += sizeof(std::uint64_t)) {
        const std::uint64_t bits = random.next();
        std::memcpy(&target[at], &bits, std::min(sizeof bits, target.size() - at));
    }
}

void fillWithText(std::span<char> target, Random& random) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz234567";
    const auto length = std::ssize(target);
    std::ranges::copy(randomWords(random, length, length), target.begin());
    std::uint64_t bits = random.next();
    for (char& letter : target.last(std::min<std::size_t>(target.size(), 12))) {
        letter = letters[bits % letters.size()];
        bits /= letters.size();
    }
}

std::string_view drawUuid(Random& random, std::span<char> buffer) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < uuidShape.size(); ++at) {
        bits = at % 16 == 0 ? random.next() : bits >> 4U;
        const char shape = uuidShape[at];
        const std::size_t digit = shape == 'y' ? 8 + bits % 4 : bits % 16;
        buffer[at] = shape == 'x' || shape == 'y' ? digits[digit] : shape;
    }
    return {buffer.data(), uuidShape.size()};
}

// The area under x^-skew from 1 to x, and its inverse. Written so as to stay accurate near a skew of 1.
double areaUpTo(double x, double skew) {
    return skew == 1 ? std::log(x) : std::expm1((1 - skew) * std::log(x)) / (1 - skew);
}

double edgeOfArea(double area, double skew) {
    return std::exp(skew == 1 ? area : std::log1p(std::max(-1.0, area * (1 - skew))) / (1 - skew));
}

} // namespace

void Filler::makeRoomFor(const ParameterSpec& parameter) {
    if (parameter.high <= longestFresh) {
        return;
    }
    const std::size_t needed = parameter.high + windowPlaces;
    Random random(0);
    while (parameter.generator == Generator::Text && words_.size() < needed) {
        words_ += randomWords(random, longestWords, longestWords);
    }
    if (parameter.generator == Generator::Blob && bytes_.size() < needed) {
        bytes_.resize(needed);
        fillWithBytes(bytes_, random);
    }
}

std::string_view Filler::window(Generator generator, std::size_t length, Random& random) const {
    return std::string_view(generator == Generator::Text ? words_ : bytes_)
        .substr(random.next() % windowPlaces, length);
}

Parameter::Parameter(const ParameterSpec& spec, const Filler& filler, StoredValues stored)
    : spec_(spec), filler_(filler), stored_(stored) {
    if (spec.generator == Generator::Zipf) {
        firstArea_ = areaUpTo(1.5, spec.skew) - 1;
        lastArea_ = areaUpTo(static_cast<double>(spec.high - spec.low) + 1.5, spec.skew);
    } else if (spec.generator == Generator::Text) {
        Random random(0);
        randomWords(random, 0, 0); // So that making the passage is not measured.
    }
}

std::size_t Parameter::bufferBytes() const {
    if (spec_.generator == Generator::Text || spec_.generator == Generator::Blob) {
        return std::min(spec_.high, longestFresh);
    }
    return spec_.generator == Generator::Uuid ? uuidShape.size() : 0;
}

sqlite::ValueView Parameter::drawAnyOther(Random& random, std::int64_t serial, std::span<char> buffer,
                                          std::uint64_t runSeed) const {
    switch (spec_.generator) {
    case Generator::UniformReal:
        return std::lerp(std::get<double>(spec_.literals[0]), std::get<double>(spec_.literals[1]), random.fraction());
    case Generator::Zipf:
        return spec_.low + drawRank(random) - 1;
    case Generator::Sequence:
        return spec_.low + serial;
    case Generator::Text:
        return drawBytes(random, buffer);
    case Generator::Blob:
        return sqlite::Blob(drawBytes(random, buffer));
    case Generator::Uuid:
        return drawUuid(random, buffer);
    case Generator::Now:
        return std::int64_t{std::time(nullptr)};
    case Generator::Choice:
        return viewOf(spec_.literals[random.next() % spec_.literals.size()]);
    case Generator::Row: {
        const std::size_t row = Random(runSeed, stored_.rowStream).next() % (stored_.sample->size() / stored_.width);
        return (*stored_.sample)[row * stored_.width + stored_.position];
    }
    case Generator::Uniform: // `draw` has dealt with this one.
    case Generator::Column:
    case Generator::Word:
        break;
    }
    return (*stored_.sample)[random.next() % stored_.sample->size()];
}

// Hörmann and Derflinger's rejection-inversion, which needs no table however wide the range is.
std::int64_t Parameter::drawRank(Random& random) const {
    const auto ranks = static_cast<double>(spec_.high - spec_.low + 1);
    for (;;) {
        const double area = std::lerp(firstArea_, lastArea_, random.fraction());
        const double rank = std::clamp(std::round(edgeOfArea(area, spec_.skew)), 1.0, ranks);
        if (area >= areaUpTo(rank + 0.5, spec_.skew) - std::pow(rank, -spec_.skew)) {
            return static_cast<std::int64_t>(rank);
        }
    }
}

std::string_view Parameter::drawBytes(Random& random, std::span<char> buffer) const {
    const auto length = static_cast<std::size_t>(random.between(spec_.low, spec_.high));
    if (length > buffer.size()) {
        return filler_.window(spec_.generator, length, random);
    }
    (spec_.generator == Generator::Text ? fillWithText : fillWithBytes)(buffer.first(length), random);
    return {buffer.data(), length};
}

} // namespace pragmascope
