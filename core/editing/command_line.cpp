#include "core/editing/command_line.h"

#include "core/settings/value_text.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/text_file.h"

#include <algorithm>
#include <ranges>

namespace pragmascope {
namespace {

std::string assignmentOf(const Axis& set, std::string_view separator) {
    const auto textOf = [&](const Value& value) { return canonicalText(*set.key.setting, value); };
    return set.key.text() + "=" + joined(set.values, separator, textOf);
}

// Each spelling is tried on the real parser, so that the command never says something other than what was set up.
std::optional<std::string> spellingOf(const Axis& set, const Experiment& before, const Experiment& after) {
    // "1,100" is refused as ambiguous, and "1, 100" is not.
    for (const std::string_view separator : {",", ", "}) {
        try {
            Experiment tried = before;
            applyOverride(tried, assignmentOf(set, separator));
            if (tried == after) {
                return assignmentOf(set, separator);
            }
        } catch (const InputError&) {
            continue;
        }
    }
    return std::nullopt;
}

// Returns nothing if the experiment compares along the right key already.
std::optional<Key> keyToCompareAlong(const std::vector<Key>& varied, const Experiment& experiment) {
    for (const Key& key : varied | std::views::reverse) {
        const auto axis = std::ranges::find(experiment.axes, key, &Axis::key);
        if (axis != experiment.axes.end() && axis->values.size() > 1) {
            return &*axis == experiment.comparedAxis() ? std::nullopt : std::optional(key);
        }
    }
    return std::nullopt;
}

} // namespace

Experiment Invocation::appliedTo(const Experiment& loaded) const {
    Experiment experiment = loaded;
    if (profile) {
        experiment.adopt(*profile);
    }
    for (const Axis& set : sets) {
        experiment.assign(set.key, set.values);
    }
    if (const std::optional<Key> along = keyToCompareAlong(varied, experiment)) {
        experiment.compareAgainst(*along, std::nullopt);
    }
    experiment.retitleAfter(loaded);
    return experiment;
}

std::optional<std::vector<std::string>> argumentsOf(const Invocation& invocation, const Experiment& loaded) {
    std::vector<std::string> arguments{"run", (invocation.source.starts_with('-') ? "./" : "") + invocation.source};
    Experiment experiment = loaded;
    if (invocation.profile) {
        experiment.adopt(*invocation.profile);
        arguments.insert(arguments.end(), {"--profile", invocation.profile->name});
    }
    for (const Axis& set : invocation.sets) {
        const Experiment before = experiment;
        experiment.assign(set.key, set.values);
        if (experiment == before) {
            continue;
        }
        const auto spelling = spellingOf(set, before, experiment);
        if (!spelling) {
            return std::nullopt;
        }
        arguments.insert(arguments.end(), {"--set", *spelling});
    }
    if (const std::optional<Key> along = keyToCompareAlong(invocation.varied, experiment)) {
        arguments.insert(arguments.end(), {"--along", along->text()});
    }
    if (!invocation.workFolder.empty()) {
        arguments.push_back("--workdir=" + invocation.workFolder);
    }
    if (!invocation.host.empty()) {
        arguments.push_back("--host=" + invocation.host);
    }
    return arguments;
}

std::string shellWord(const std::string& word) {
    constexpr auto harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    // Some shells expand a word that begins with an equals sign.
    if (!word.empty() && !word.starts_with('=') && word.find_first_not_of(harmless) == std::string::npos) {
        return word;
    }
    return "'" + replaceAll(word, "'", "'\\''") + "'";
}

std::string shellCommandOf(std::span<const std::string> arguments) {
    std::string command = "pragmascope";
    for (const std::string& argument : arguments) {
        command += " " + shellWord(argument);
    }
    return command;
}

} // namespace pragmascope
