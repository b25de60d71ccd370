#pragma once

// Each of our parsers as a function of any bytes, for libFuzzer and for the test that replays what it has found.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace pragmascope::fuzz {

struct Target {
    std::string_view name;
    /// Throws InputError for bytes that it refuses. Any other exception is a fault, such as a failed round trip.
    void (*take)(std::string_view bytes);
    /// Inputs that it accepts, to mutate.
    std::vector<std::string> (*seeds)();
};

std::span<const Target> allTargets();

/// Inputs that once broke a parser. Each file's name begins with its target's, and a hyphen.
std::filesystem::path folderOfFinds();

} // namespace pragmascope::fuzz
