#pragma once

#include "core/runner/parent_link.h"

#include <filesystem>

namespace pragmascope {

/// Measures `spec` on `database`, a fresh scratch copy: warms up, sends samples, obeys commands and checks the data.
/// The calling thread becomes the sampling thread. `memoryLimit` is in bytes, beside the workers' stacks.
/// For `samples`, see Inspector::keepSamplesIn.
Done runTrial(const TrialSpec& spec, const std::filesystem::path& database, ParentLink& link, std::int64_t memoryLimit,
              const std::filesystem::path& samples = {});

} // namespace pragmascope
