#pragma once

// Decides when the machine's other work spoils a measurement. docs/method.md gives the reasons for the thresholds.

#include "core/protocol/interference.h"

#include <optional>
#include <string_view>

namespace pragmascope {

/// Where several apply, the first is named.
enum class Disturbance { Pause, AnotherCopy, Hypervisor, Processor, Disk };

/// Returns the name that the result file uses, such as "another-copy".
std::string_view nameOf(Disturbance disturbance);
/// Returns a word or two for a label: "paused" or "machine busy".
std::string_view labelOf(Disturbance disturbance);

/// Returns what spoiled a span of measuring, if anything did.
std::optional<Disturbance> disturbanceIn(const Interference& taken);

/// A spoiled part of a trial. The times count from the start of measuring.
struct DisturbedSpan {
    Duration from{};
    Duration to{};
    Disturbance cause = Disturbance::Pause;
    Interference taken{};
};

} // namespace pragmascope
