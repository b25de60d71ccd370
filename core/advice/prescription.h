#pragma once

#include "core/advice/snippets.h"
#include "core/advice/tuning.h"

namespace pragmascope {

/// The changes that a finished tuning advises, in the terms that the snippets are written from.
Prescription prescriptionOf(const Tuning& tuning);

} // namespace pragmascope
