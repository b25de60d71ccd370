#pragma once

#include "core/operations/column_sample.h"

namespace pragmascope {

/// Holds the bytes that long texts and blobs are cut from, so that drawing one costs the same at any size.
class Filler {
public:
    /// Call this for every parameter before any value is drawn.
    void makeRoomFor(const ParameterSpec& parameter);
    std::string_view window(Generator generator, std::size_t length, Random& random) const;

private:
    std::string words_;
    std::string bytes_;
};

/// One parameter's generator. It never changes once made, so all workers share it.
class Parameter {
public:
    /// Generator::Column needs a `stored` sample that is not empty. All three arguments must outlive the parameter.
    Parameter(const ParameterSpec& spec, const Filler& filler, const ColumnSample* stored = nullptr);

    /// Returns the size of the buffer that `draw` needs.
    std::size_t bufferBytes() const;
    /// Draws a value, which may point into `buffer`, without allocating. `serial` counts the operation's runs from 0.
    sqlite::ValueView draw(Random& random, std::int64_t serial, std::span<char> buffer) const {
        // The commonest generator is inline, since a point read would feel the call.
        return spec_.generator == Generator::Uniform ? random.between(spec_.low, spec_.high)
                                                     : drawAnyOther(random, serial, buffer);
    }

    const ParameterSpec& spec() const { return spec_; }

private:
    sqlite::ValueView drawAnyOther(Random& random, std::int64_t serial, std::span<char> buffer) const;
    std::int64_t drawRank(Random& random) const;
    std::string_view drawBytes(Random& random, std::span<char> buffer) const;

    const ParameterSpec& spec_;
    const Filler& filler_;
    const ColumnSample* stored_;
    double firstArea_ = 0; ///< The range from which Zipf draws.
    double lastArea_ = 0;
};

} // namespace pragmascope
