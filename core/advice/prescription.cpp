#include "core/advice/prescription.h"

#include <algorithm>

namespace pragmascope {
namespace {

/// Whether keeping connections open was measured to help, or to do no harm.
bool advisesStayingConnected(const Tuning& tuning) {
    return std::ranges::any_of(tuning.applicationChanges, [&](const WeighedTweak& tried) {
        return tried.change.knob == Knob::StayingConnected && tried.fault.empty() &&
               (improves(tried.estimate, tuning.goal) || tried.estimate.verdict == Verdict::NoDetectableDifference);
    });
}

} // namespace

bool hasSomethingToPaste(const Tuning& tuning) {
    return !tuning.changes.empty() || advisesStayingConnected(tuning);
}

Prescription prescriptionOf(const Tuning& tuning) {
    const auto word = [&](std::string_view pragma) {
        return tuning.effective.get<std::string>(Section::Pragmas, pragma);
    };
    const auto number = [&](std::string_view pragma) {
        return tuning.effective.get<std::int64_t>(Section::Pragmas, pragma);
    };
    Prescription prescription{.endsInWal = tuning.effective[Key::of(Section::Pragmas, "journal_mode")] == Value("wal"),
                              .keepConnectionsOpen = advisesStayingConnected(tuning)};
    for (const Finding& warning : tuning.warnings) {
        prescription.warnings.push_back(warning.text());
    }
    for (const WeighedTweak& effect : tuning.changes) {
        switch (effect.change.knob) {
        case Knob::Journal:
            prescription.journalMode = word("journal_mode");
            // Some drivers lower it by themselves in WAL mode.
            [[fallthrough]];
        case Knob::Synchronous:
            prescription.synchronous = word("synchronous");
            break;
        case Knob::BusyHandler:
            prescription.pollInterval = 1ms;
            [[fallthrough]];
        case Knob::BusyTimeout:
            prescription.busyTimeout = std::chrono::milliseconds(number("busy_timeout"));
            break;
        case Knob::Begin:
            prescription.beginImmediate = true;
            // It only moves the wait to where a timeout helps, and SQLite has none unless it is told.
            if (number("busy_timeout") > 0) {
                prescription.busyTimeout = std::chrono::milliseconds(number("busy_timeout"));
            }
            break;
        case Knob::Checkpointing:
            prescription.walAutocheckpoint = number("wal_autocheckpoint");
            if (effect.change.addsCheckpointer()) {
                prescription.checkpointer = {checkpointerInterval, checkpointerTimeout};
            }
            break;
        case Knob::Mmap:
            prescription.mmapSize = number("mmap_size");
            break;
        case Knob::Cache:
            prescription.cacheSize = number("cache_size");
            break;
        default:
            prescription.pageSize = number("page_size");
        }
    }
    return prescription;
}

} // namespace pragmascope
