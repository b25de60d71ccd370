#include "ui/run/experiment_draft.h"

#include "core/experiment/cell.h"

#include <algorithm>

namespace pragmascope {
namespace {

std::vector<Key> usualChips(const Experiment& experiment) {
    std::vector<Key> keys{Key::of(Section::Pragmas, "journal_mode")};
    for (const GroupSpec& group : trialOf(experiment, cellsOf(experiment).front().settings).workload.groups) {
        keys.push_back(Key::of(Section::Group, group.does(Activity::Write) ? "rate" : "threads", group.name));
    }
    for (const char* pragma : {"mmap_size", "cache_size", "busy_timeout", "synchronous"}) {
        keys.push_back(Key::of(Section::Pragmas, pragma));
    }
    return keys;
}

} // namespace

void ExperimentDraft::pick(const Key& key, Values values) {
    // The file's values keep their order, and so the baseline and the colours stay what they were.
    const Values originals = original_.valuesOf(key);
    std::ranges::stable_sort(values, {}, [&](const Value& value) { return std::ranges::find(originals, value); });

    std::vector<Axis> picks = picks_;
    if (const auto earlier = std::ranges::find(picks, key, &Axis::key); earlier != picks.end()) {
        earlier->values = std::move(values);
    } else {
        picks.push_back({key, std::move(values)});
    }
    Experiment changed = original_;
    for (const Axis& each : picks) {
        changed.assign(each.key, each.values);
    }
    changed.validate();
    picks_ = std::move(picks);
    current_ = std::move(changed);
}

std::vector<Key> ExperimentDraft::chips() const {
    std::vector<Key> keys = original_.chips.empty() ? usualChips(original_) : original_.chips;
    for (const Axis& axis : original_.axes) {
        if (std::ranges::count(keys, axis.key) == 0) {
            keys.push_back(axis.key);
        }
    }
    return keys;
}

} // namespace pragmascope
