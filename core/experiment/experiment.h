#pragma once

#include "core/experiment/metrics.h"
#include "core/experiment/settings.h"

namespace pragmascope {

struct Assignment {
    Key key;
    Value value;
    bool operator==(const Assignment&) const = default;
};

/// Values for some keys, in the order in which they were first set.
class Settings {
public:
    void set(const Key& key, Value value);
    bool has(const Key& key) const;
    /// The setting's fallback if it was not set.
    const Value& operator[](const Key& key) const;

    /// For a setting of the table that is known to hold a T.
    template <class T>
    const T& get(Section section, std::string_view name, const std::string& group = {}) const {
        return std::get<T>((*this)[Key::of(section, name, group)]);
    }

    auto begin() const { return assignments_.begin(); }
    auto end() const { return assignments_.end(); }
    bool operator==(const Settings&) const = default;

private:
    std::vector<Assignment> assignments_;
};

/// A key and the values that it takes in turn.
struct Axis {
    Key key;
    Values values;
    bool operator==(const Axis&) const = default;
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
    std::string question;
    std::string about; ///< Markdown.
    std::vector<Key> chips;
    std::vector<std::string> groups;
    Settings settings;
    std::vector<Axis> axes; ///< The first changes slowest. They win over `settings`.
    bool compares = true;   ///< False for `along = "none"`.
    std::optional<Key> compareAlong;
    std::optional<Metric> compareMetric;
    std::vector<Published> published;

    /// Every value that the key takes: one, unless it is varied.
    Values valuesOf(const Key& key) const;

    /// What --set and the chips do: several values vary the key, and one pins it. A pinned key keeps its axis, so that
    /// labels and a result's `settings` keep their shape. Published figures become conditional on the value that the
    /// key had, since that is what they were measured with. Throws InputError.
    void assign(const Key& key, const Values& values);

    /// Throws InputError if something required is missing or a limit is passed.
    void validate() const;

    /// The axis along which cells are compared: the one asked for if it has several values, else the first that has.
    const Axis* comparedAxis() const;
    /// What the answer is about: the one asked for, else the first group's throughput.
    Metric headlineMetric() const;
    int rounds() const;

    bool operator==(const Experiment&) const = default;
};

/// Throws InputError unless `axis` could be varied: it has values, not too many, and its key is not `run.rounds`.
void validateAxis(const Axis& axis);

/// Applies one "KEY=VALUE[,VALUE…]". Throws InputError.
void applyOverride(Experiment& experiment, std::string_view assignment);

} // namespace pragmascope
