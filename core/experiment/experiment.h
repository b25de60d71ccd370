#pragma once

#include "core/experiment/profile.h"
#include "core/protocol/operation_spec.h"
#include "core/settings/metrics.h"
#include "core/support/errors.h"

namespace pragmascope {

/// A refusal that one key is to blame for.
class SettingError : public InputError {
public:
    SettingError(Key key, const std::string& message) : InputError(message), key_(std::move(key)) {}
    const Key& key() const { return key_; }

private:
    Key key_;
};

/// A key and the values that it takes in turn.
struct Axis {
    Key key;
    Values values;
    bool operator==(const Axis&) const = default;
};

/// A named bundle of settings. The variants are one more axis, whose key is Key::variant and whose values are names.
struct Variant {
    std::string name;
    std::optional<Profile> profile{};
    Settings set{}; ///< Wins over the profile.
    bool operator==(const Variant&) const = default;
};

/// Someone else's figures, and the settings that they hold for.
struct Published {
    struct Figure {
        Metric metric;
        double value = 0;
        bool operator==(const Figure&) const = default;
    };

    std::string source;
    Settings when;
    std::vector<Figure> figures;
    bool operator==(const Published&) const = default;
};

/// An experiment file, read. A plain value: copy it to try a change.
struct Experiment {
    std::string title;
    std::string topic; ///< The broad question that the gallery files it under.
    std::string question;
    std::string about; ///< Markdown.
    std::vector<Key> chips;
    std::vector<Metric> columns; ///< The table's figures, where the usual ones would miss the point.
    std::vector<std::string> groups;
    std::vector<OperationSpec> operations; ///< Its own. One hides the dataset's of the same name.
    std::vector<CheckSpec> checks;
    Settings settings;
    Place datasetSqlPlace;
    std::vector<Variant> variants; ///< They win over `settings`.
    std::vector<Axis> axes;        ///< The first changes slowest. They win over the variants.
    bool compares = true;          ///< False for `along = "none"`.
    std::optional<Key> compareAlong;
    std::optional<Value> compareBaseline; ///< A value of `compareAlong`. Where it is none, the first serves.
    std::optional<Metric> compareMetric;
    std::vector<Published> published;

    /// Every value that the key takes in some cell: one, unless an axis or the variants vary it.
    Values valuesOf(const Key& key) const;
    /// `settings` with one variant applied, or with none if `variant` is Unset.
    Settings settingsOf(const Value& variant) const;

    /// An operation's name as it is declared. Throws InputError, beginning with `where`, if nothing has one so named.
    std::string operationNamed(const std::string& typed, const std::string& where) const;
    /// `value` with each operation or variant in it spelt as it is declared. Throws InputError for an unknown one.
    Value withNamesResolved(const Key& key, const Value& value) const;

    /// What --set and the chips do: several values vary the key, and one pins it, whatever the variants say. A pinned
    /// key keeps its axis, so that labels and a result's `settings` keep their shape. Published figures become
    /// conditional on the value that the key had, since that is what they were measured with. Throws InputError.
    void assign(const Key& key, Values values);
    /// What --profile does. Variants and axes still win over it.
    void adopt(const Profile& profile);

    /// Compares along `key`, against `baseline` or else its first value. Throws InputError unless it is varied so.
    void compareAgainst(const Key& key, const std::optional<Value>& baseline);
    /// With the one cell that has these settings.
    Experiment pinnedTo(Settings cell) const;

    /// Throws InputError if something required is missing, settings contradict each other or a limit is passed.
    void validate() const;

    /// The axis along which cells are compared: the one asked for, else the variants, else the first, among those
    /// that have several values.
    const Axis* comparedAxis() const;
    /// Where the baseline stands among the compared axis's values.
    std::size_t baselinePosition() const;
    /// What the answer is about: the one asked for, else the throughput of the first group that is not always idle.
    Metric headlineMetric() const;
    int rounds() const;

    bool operator==(const Experiment&) const = default;
};

/// Throws InputError unless `axis` could be varied: it has values, not too many, and its key is not `run.rounds`.
void validateAxis(const Axis& axis);

/// Throws InputError unless `name` can name a group, operation or check: `what` is one of those three words.
void validateName(const std::string& name, std::string_view what);

/// Throws InputError unless each has a name of its own, and sets only what can be varied.
void validateVariants(const std::vector<Variant>& variants);

/// The complaint about an operation that is not among those `known`.
std::string unknownOperation(const std::string& typed, const std::vector<std::string>& known);

/// Applies one "KEY=VALUE[,VALUE…]". Throws InputError.
void applyOverride(Experiment& experiment, std::string_view assignment);

} // namespace pragmascope
