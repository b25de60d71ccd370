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

/// Says where in a sample a parameter's values are.
struct StoredValues {
    const ColumnSample* sample = nullptr;
    std::size_t width = 1;
    std::size_t position = 0;
    std::uint64_t rowStream = 0; ///< Parameters that must draw the same row have the same stream.
};

/// One parameter's generator. It never changes once made, so all workers share it.
class Parameter {
public:
    /// A generator of stored values needs a sample that is not empty. All three must outlive the parameter.
    Parameter(const ParameterSpec& spec, const Filler& filler, StoredValues stored = {});

    /// Returns the size of the buffer that `draw` needs.
    std::size_t bufferBytes() const;
    /// Draws a value, which may point into `buffer`, without allocating. `serial` counts the operation's runs from 0,
    /// and `runSeed` is the same for all parameters of one run.
    sqlite::ValueView draw(Random& random, std::int64_t serial, std::span<char> buffer,
                           std::uint64_t runSeed = 0) const {
        // The commonest generator is inline, since a point read would feel the call.
        return spec_.generator == Generator::Uniform ? random.between(spec_.low, spec_.high)
                                                     : drawAnyOther(random, serial, buffer, runSeed);
    }

    const ParameterSpec& spec() const { return spec_; }

private:
    sqlite::ValueView drawAnyOther(Random& random, std::int64_t serial, std::span<char> buffer,
                                   std::uint64_t runSeed) const;
    std::int64_t drawRank(Random& random) const;
    std::string_view drawBytes(Random& random, std::span<char> buffer) const;

    const ParameterSpec& spec_;
    const Filler& filler_;
    StoredValues stored_;
    double firstArea_ = 0; ///< The range from which Zipf draws.
    double lastArea_ = 0;
};

} // namespace pragmascope
