#include "ui/setup/experiment_draft.h"

#include "core/driver/live_run.h"
#include "core/editing/editing.h"
#include "core/support/lists.h"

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

ExperimentDraft::ExperimentDraft(const Experiment& experiment, std::string source)
    : state_{experiment, {std::move(source)}},
      file_(state_.invocation.source.starts_with('/') ? state_.invocation.source : ""), current_(experiment),
      operations_(operationNamesOf(experiment)) {}

std::vector<Key> ExperimentDraft::chips() const {
    std::vector<Key> keys = current_.chips.empty() ? usualChips(state_.original) : current_.chips;
    if (!current_.variants.empty() && std::ranges::count(keys, Key::variant()) == 0) {
        keys.insert(keys.begin(), Key::variant());
    }
    for (const Axis& axis : current_.axes) {
        addIfNew(keys, axis.key);
    }
    return keys;
}

void ExperimentDraft::setLiveRun(LiveRun* live) {
    if (live != live_) {
        live_ = live;
        emit changed();
    }
}

Values ExperimentDraft::valuesOf(const Key& key) const {
    return live_ ? Values{live_->settings()[key]} : current_.valuesOf(key);
}

void ExperimentDraft::pick(const Key& key, Values values, PickKind kind) {
    if (live_) {
        live_->change(key, values.back());
        emit changed();
        return;
    }
    for (Value& value : values) {
        value = current_.withNamesResolved(key, value);
    }
    // The file's values keep their order, and so the baseline and the colours stay what they were.
    const Values originals = state_.original.valuesOf(key);
    std::ranges::stable_sort(values, {}, [&](const Value& value) { return std::ranges::find(originals, value); });

    State next = state_;
    next.edited = next.edited || (kind == PickKind::Edit && values != current_.valuesOf(key));
    // Bringing back the file's own values of a setting that it does not compare asks no new question.
    const Axis* compared = state_.original.comparedAxis();
    const bool isBack = values == originals && !(compared && compared->key == key);
    if (isBack || (values.size() > 1 && current_.valuesOf(key).size() == 1)) {
        std::erase(next.invocation.varied, key);
        next.invocation.varied.insert(next.invocation.varied.end(), isBack ? 0 : 1, key);
    }
    std::vector<Axis>& picks = next.invocation.sets;
    if (const auto earlier = std::ranges::find(picks, key, &Axis::key); earlier != picks.end()) {
        earlier->values = std::move(values);
    } else {
        picks.push_back({key, std::move(values)});
    }
    restore(std::move(next));
}

bool ExperimentDraft::picked(const Key& key) const {
    return std::ranges::count(state_.invocation.sets, key, &Axis::key) > 0;
}

void ExperimentDraft::compareAlong(const Key& key) {
    State next = state_;
    std::erase(next.invocation.varied, key);
    next.invocation.varied.push_back(key);
    restore(std::move(next));
}

void ExperimentDraft::reset(const Key& key) {
    State next = state_;
    if (std::erase_if(next.invocation.sets, [&](const Axis& each) { return each.key == key; }) > 0) {
        restore(std::move(next));
    } else {
        edit([&](Experiment& experiment) { inherit(experiment, key); });
    }
}

void ExperimentDraft::pickProfile(std::optional<Profile> profile) {
    State next = state_;
    next.invocation.profile = std::move(profile);
    // A pick of a varied key stays, since the key would otherwise be varied again, and not be the profile's either.
    std::erase_if(next.invocation.sets, [&](const Axis& each) {
        return Profile::governs(each.key) && std::ranges::count(next.original.axes, each.key, &Axis::key) == 0;
    });
    restore(std::move(next));
}

void ExperimentDraft::edit(const std::function<void(Experiment&)>& change) {
    Experiment edited = current_;
    change(edited);
    if (edited != current_) {
        if (edited.title != current_.title) {
            edited.titledFor.clear();
        }
        edited.retitleAfter(current_);
        restore({std::move(edited), {}, true});
    }
}

void ExperimentDraft::restore(State state) {
    Experiment next = state.invocation.appliedTo(state.original);
    next.validate();
    std::vector<std::string> operations = operationNamesOf(next);
    const bool sameOutline =
        next.groups == current_.groups && operations == operations_ && checkNamesOf(next) == checkNamesOf(current_);
    state_ = std::move(state);
    current_ = std::move(next);
    operations_ = std::move(operations);
    if (!sameOutline) {
        emit outlineChanged();
    }
    emit changed();
}

void ExperimentDraft::markSaved(const std::string& path) {
    file_ = path;
    restore({current_, {path}});
}

} // namespace pragmascope
