#include "core/result/disturbance.h"

#include "core/support/enum_table.h"

#include <algorithm>

namespace pragmascope {
namespace {

// Less than this can be one burst of a daemon or, in a very short trial, the rounding of the system's counts.
Duration leastDisturbanceOf(const Interference& taken) {
    return std::clamp<Duration>(taken.length / 4, 60ms, 200ms);
}

bool hypervisorInterfered(const Interference& taken) {
    const Duration wanted = taken.coreTime - taken.idle;
    return taken.stolen >= leastDisturbanceOf(taken) && taken.stolen >= taken.length / 10 &&
           taken.stolen >= wanted / 10;
}

// Work on cores that the trial had no use for does little harm, as long as twice as many stayed idle.
bool programsInterfered(const Interference& taken) {
    const Duration lost = taken.others + taken.stolen;
    return lost >= leastDisturbanceOf(taken) && lost >= taken.coreTime / 10 && lost >= taken.idle / 2;
}

bool diskWasShared(const Interference& taken) {
    constexpr double leastBytesPerSecond = 10e6;
    const auto others = static_cast<double>(taken.othersDiskBytes);
    constexpr double leastOwnBytesPerSecond = 16e3; // A trial that only reads from memory still dirties a page or two.
    const double seconds = std::max(toSeconds(taken.length), 1.0);
    return static_cast<double>(taken.ownDiskBytes) >= leastOwnBytesPerSecond * seconds &&
           taken.othersDiskBytes >= taken.ownDiskBytes / 4 && others >= leastBytesPerSecond * seconds;
}

} // namespace

std::string_view nameOf(Disturbance disturbance) {
    using enum Disturbance;
    static constexpr EnumNames<Disturbance> names{{Pause, "pause"},
                                                  {AnotherCopy, "another-copy"},
                                                  {Hypervisor, "hypervisor"},
                                                  {Processor, "processor"},
                                                  {Disk, "disk"}};
    return names[disturbance];
}

std::string_view labelOf(Disturbance disturbance) {
    return disturbance == Disturbance::Pause ? "paused" : "machine busy";
}

std::optional<Disturbance> disturbanceIn(const Interference& taken) {
    if (taken.paused >= std::max(leastDisturbanceOf(taken), taken.length / 100)) {
        return Disturbance::Pause;
    }
    if (taken.besideAnotherCopy >= std::max(leastDisturbanceOf(taken), taken.length / 10)) {
        return Disturbance::AnotherCopy;
    }
    if (hypervisorInterfered(taken)) {
        return Disturbance::Hypervisor;
    }
    if (programsInterfered(taken)) {
        return Disturbance::Processor;
    }
    return diskWasShared(taken) ? std::optional(Disturbance::Disk) : std::nullopt;
}

} // namespace pragmascope
