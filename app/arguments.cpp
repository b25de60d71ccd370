// Interprets the flags that several subcommands share.

#include "app/commands.h"
#include "app/terminal.h"
#include "core/driver/runner_preferences.h"
#include "core/experiment_files/presets.h"
#include "core/experiment_files/profile_reader.h"
#include "core/settings/value_parsing.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"

#include <QFile>

namespace pragmascope {

QString pathOf(const std::string& argument) {
    const QString path = QFile::decodeName(argument.c_str());
    if (QFile::encodeName(path).toStdString() != argument) {
        throw InputError("the path " + quote(path.toStdString()) + " is not in UTF-8. Rename it, or link to it");
    }
    return path;
}

Experiment ExperimentArguments::load() const {
    const Experiment loaded = loadExperiment(source);
    Experiment experiment = loaded;
    const char* flag = "--profile";
    try {
        if (profile) {
            const Profile adopted = loadProfile(*profile);
            if (const std::string dropped = adopted.loadDroppedFrom(experiment.settings); !dropped.empty()) {
                printError("the profile replaces [group_defaults], and with it " + dropped);
            }
            experiment.adopt(adopted);
        }
        flag = overrides.empty() ? flag : "--set";
        for (const std::string& assignment : overrides) {
            applyOverride(experiment, assignment);
        }
        experiment.validate();
        experiment.retitleAfter(loaded);
    } catch (const InputError& error) {
        throw InputError({}, flag, error.what());
    }
    return experiment;
}

std::vector<std::string> ExperimentArguments::inputsOf(const Experiment& experiment) const {
    std::vector<std::string> inputs{source, profile.value_or("")};
    for (const Variant& variant : experiment.variants) {
        inputs.push_back(variant.profile ? variant.profile->name : "");
    }
    return inputs;
}

void ComparisonArguments::applyTo(Result& result) const {
    if (!along && !baseline) {
        return;
    }
    withErrorSubject(along ? "--along" : "--baseline", [&] {
        const Axis* compared = result.experiment.comparedAxis();
        if (!along && !compared) {
            throw InputError("nothing is compared in this experiment");
        }
        const Key key = along ? Key::parse(unquoted(*along), result.experiment.groups) : compared->key;
        result.compareAlong(key, baseline ? std::optional(parseValue(key, *baseline)) : std::nullopt);
    });
}

std::optional<UntilSettled> SettlingArguments::asked() const {
    if (budget) {
        return UntilSettled{withErrorSubject("--budget", [&] { return budgetIn(*budget); })};
    }
    return settle ? std::optional(UntilSettled()) : std::nullopt;
}

RunnerOptions RunOptions::forRunners() const {
    RunnerOptions options{.workFolder = pathOf(workFolder),
                          .host = parseHost(host),
                          .libraries = preferredLibraries(),
                          .blocking = blocking};
    for (const std::string& assignment : libraries) {
        addLibrary(options.libraries, assignment, options.host);
    }
    return options;
}

} // namespace pragmascope
