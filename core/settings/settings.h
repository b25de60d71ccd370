#pragma once

#include "core/settings/value.h"
#include "core/support/limits.h"

#include <optional>
#include <span>

namespace pragmascope {

enum class Section { Dataset, Run, Pragmas, Group, Variant };

/// What a change of a setting does.
enum class Effect {
    Live,      ///< Changes what is measured, and can do so in live play.
    PerTrial,  ///< Changes what is measured, from the next trial.
    Procedure, ///< Changes only how long, how often or with which random draws it is measured.
};

/// One row of the settings table. Files, --set, validation, the form, labels and the reference page all read it.
struct Setting {
    Section section;
    std::string_view name;
    std::string_view title;
    Kind kind;
    Effect effect;
    Value fallback{}; ///< When an experiment says nothing.
    double least = 0; ///< The range of a numeric kind, in its base unit: bytes, milliseconds, seconds.
    double most = 0;
    std::vector<std::string_view> choices{};
    std::vector<std::string_view> choiceTitles{}; ///< Of the first choices, where people spell them otherwise.
    /// SQLite also takes and reports a choice as its position in `choices`.
    bool numberedChoices = false;
    /// A pragma that belongs to the file, so that no group can have its own.
    bool fileWide = false;
    std::vector<std::string_view> suggestions{}; ///< The chips offered, as they would be typed.
    std::string_view labelPrefix{};         ///< Before a value in a cell's label, where the value alone is unclear.
    std::string_view unsetText = "Default"; ///< On the chip for no value.
    std::string_view help;
    std::string_view tradeOff{};
};

/// The pragmas among them come from core/protocol/pragma_table.h, and are applied in this order.
std::span<const Setting> allSettings();

/// In place of a group's name: [group_defaults].
constexpr auto groupDefaults = "*";

/// A setting and whose it is: "pragmas.mmap_size", "groups.writer.rate", "groups.writer.pragmas.cache_size",
/// "group_defaults.begin".
struct Key {
    const Setting* setting = nullptr;
    std::string group; ///< Empty for a setting of the whole experiment.

    /// For the names in the table, so it throws std::logic_error on any other.
    static Key of(Section section, std::string_view name, std::string group = {});
    /// "variant", whose values are the names of an experiment's variants.
    static Key variant();
    /// Throws InputError, with the nearest valid spelling.
    static Key parse(std::string_view text, std::span<const std::string> groups);

    std::string text() const;
    /// Where its value comes from when it is not set: a group's from the group defaults, a pragma among those from
    /// the experiment's.
    std::optional<Key> parent() const;
    /// One of `dataset.name`, `.sql`, `.script` and `.file`, of which a cell has exactly one.
    bool isDatasetSource() const;
    bool operator==(const Key&) const = default;
};

/// The settings of one group, or of `groupDefaults`, and then the pragmas that it can have for itself.
std::vector<Key> keysOfGroup(const std::string& group);

/// The keys of the whole experiment and of each of these groups, in the table's order. Not `Key::variant`.
std::vector<Key> allKeys(std::span<const std::string> groups);

std::string_view nameOf(Section section);

} // namespace pragmascope
