#pragma once

#include "core/settings/value.h"
#include "core/support/limits.h"

#include <optional>
#include <span>

namespace pragmascope {

enum class Section { Dataset, Run, Pragmas, Group, Variant };

/// What a change of a setting does.
enum class Effect {
    Live,      ///< The setting changes what is measured, and can do so in live play.
    PerTrial,  ///< The setting changes what is measured, from the next trial.
    Procedure, ///< The setting changes only how long, how often or with which random draws a cell is measured.
};

/// One row of the settings table. Files, --set, validation, the form, labels and the reference page all read it.
struct Setting {
    Section section;
    std::string_view name;
    std::string_view title;
    Kind kind;
    Effect effect;
    Value fallback{}; ///< The value that applies when an experiment does not set the key.
    double least = 0; ///< The range of a numeric kind, in its base unit: bytes, milliseconds, seconds.
    double most = 0;
    std::vector<std::string_view> choices{};
    std::vector<std::string_view> choiceTitles{}; ///< Titles for the first choices, where people spell them otherwise.
    /// SQLite also takes and reports a choice as its position in `choices`.
    bool numberedChoices = false;
    bool mayBeAutomatic = false; ///< In place of a time, the value may be the word `automatic`.
    /// The pragma belongs to the database file, so no group can have its own value.
    bool fileWide = false;
    std::vector<std::string_view> suggestions{}; ///< The chips offered, as they would be typed.
    std::string_view labelPrefix{};              ///< A label puts this before a value that is unclear alone.
    std::string_view unsetText = "Default";      ///< The text of the chip that stands for Unset.
    std::string_view help;
    std::string_view tradeOff{};
};

/// Returns the settings table. Its pragmas come from core/protocol/pragma_table.h, and are applied in this order.
std::span<const Setting> allSettings();

/// A Key has this in place of a group's name when it belongs to [group_defaults].
constexpr auto groupDefaults = "*";

/// A key is a setting and its owner: "pragmas.mmap_size", "groups.writer.rate", "groups.writer.pragmas.cache_size",
/// "group_defaults.begin".
struct Key {
    const Setting* setting = nullptr;
    std::string group; ///< The name is empty for a setting of the whole experiment.

    /// Throws std::logic_error for a name that is not in the settings table, so never pass a user's text.
    static Key of(Section section, std::string_view name, std::string group = {});
    /// Returns the key "variant", whose values are the names of an experiment's variants.
    static Key variant();
    /// Throws InputError, with the nearest valid spelling.
    static Key parse(std::string_view text, std::span<const std::string> groups);

    std::string text() const;
    /// Returns the key that this key inherits from when it is not set. A group inherits from the group defaults, and a
    /// pragma of the group defaults inherits from the experiment's pragma.
    std::optional<Key> parent() const;
    /// The sources are `dataset.name`, `.sql`, `.script` and `.file`. A cell has exactly one of them.
    bool isDatasetSource() const;
    bool operator==(const Key&) const = default;
};

/// Lists the settings of one group, or of `groupDefaults`, and then the pragmas that a group can set for itself.
std::vector<Key> keysOfGroup(const std::string& group);

/// Lists the keys of the whole experiment and of these groups in the table's order, without `Key::variant`.
std::vector<Key> allKeys(std::span<const std::string> groups);

std::string_view nameOf(Section section);

} // namespace pragmascope
