#pragma once

#include "core/operations/column_sample.h"

namespace pragmascope {

/// Long texts and blobs are windows on these, so that drawing one costs the same at any size.
class Filler {
public:
    /// Before any drawing.
    void makeRoomFor(const ParameterSpec& parameter);
    std::string_view window(Generator generator, std::size_t length, Random& random) const;

private:
    std::string words_;
    std::string bytes_;
};

/// One parameter's generator. It never changes once made, so all workers share it.
class Parameter {
public:
    /// `stored` is for Generator::Column, and is then not empty. All three outlive it.
    Parameter(const ParameterSpec& spec, const Filler& filler, const ColumnSample* stored = nullptr);

    /// The size of the buffer that `draw` needs.
    std::size_t bufferBytes() const;
    /// `serial` counts the operation's runs, from 0. The value may point into `buffer`. It allocates nothing.
    sqlite::ValueView draw(Random& random, std::int64_t serial, std::span<char> buffer) const;

    const ParameterSpec& spec() const { return spec_; }

private:
    std::int64_t drawRank(Random& random) const;
    std::string_view drawBytes(Random& random, std::span<char> buffer) const;

    const ParameterSpec& spec_;
    const Filler& filler_;
    const ColumnSample* stored_;
    double firstArea_ = 0; ///< The range from which Zipf draws.
    double lastArea_ = 0;
};

} // namespace pragmascope
