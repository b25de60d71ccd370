#pragma once

#include "core/operations/operation_set.h"

namespace pragmascope {

/// The values of an operation's parameters for one run, in the parameters' order. One thread at a time may use them.
class Arguments {
public:
    Arguments() = default;
    /// `operation` must outlive this object.
    explicit Arguments(const Operation& operation) : parameters_(operation.parameters()), values_(parameters_.size()) {
        buffers_.reserve(parameters_.size());
        for (const Parameter& parameter : parameters_) {
            buffers_.emplace_back(parameter.bufferBytes());
        }
    }

    /// Draws new values without allocating. See Request::seed.
    void draw(std::uint64_t seed, std::int64_t serial) {
        Random random(seed);
        for (std::size_t index = 0; index < values_.size(); ++index) {
            values_[index] = parameters_[index].draw(random, serial, buffers_[index], seed);
        }
    }

    /// A value is valid until the next draw.
    const sqlite::ValueView& operator[](std::size_t parameter) const { return values_[parameter]; }

private:
    std::span<const Parameter> parameters_;
    std::vector<std::vector<char>> buffers_;
    std::vector<sqlite::ValueView> values_;
};

} // namespace pragmascope
