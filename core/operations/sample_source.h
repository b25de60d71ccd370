#pragma once

#include "core/operations/column_sample.h"
#include "core/protocol/operation_spec.h"

namespace pragmascope {

/// Says which stored values a parameter draws from. Parameters with equal sources share one sample.
struct SampleSource {
    std::string table;
    std::vector<std::string> columns; ///< For `row`, these are all that the operation draws from that row.
    std::string wordPattern{};        ///< This is empty unless words are drawn.

    /// The parameter must draw stored values.
    static SampleSource of(const OperationSpec& operation, const ParameterSpec& parameter);

    /// Selects the rows in which none of the columns is NULL, since no comparison matches NULL.
    std::string query() const;
    /// Adds a row of that query to the sample, or one of its words.
    void offer(std::span<const sqlite::ValueView> row, ColumnSample& sample, Random& random) const;
    std::size_t positionOf(const ParameterSpec& parameter) const;

    auto operator<=>(const SampleSource&) const = default;
};

} // namespace pragmascope
