#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// Words the gravest way in which `cell` did worse than `other` on a figure that is not the headline's, as in "reads
/// fell from 3,770 to 764 a second". Returns an empty text if there is none, or none that is more than noise.
std::string describeCost(const Result& result, std::size_t cell, std::size_t other);

} // namespace pragmascope
