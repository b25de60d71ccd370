#include "core/settings/value_text.h"

#include "core/settings/mix.h"
#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

namespace pragmascope {
namespace {

struct Unit {
    std::int64_t size;
    std::string_view name;
};

constexpr std::array writtenByteUnits{Unit{1 << 30, "GiB"},  Unit{1'000'000'000, "GB"}, Unit{1 << 20, "MiB"},
                                      Unit{1'000'000, "MB"}, Unit{1 << 10, "KiB"},      Unit{1, "B"}};
constexpr std::array timeUnits{Unit{3'600'000'000'000, "h"}, Unit{60'000'000'000, "min"}, Unit{1'000'000'000, "s"},
                               Unit{1'000'000, "ms"},        Unit{1'000, "us"},           Unit{1, "ns"}};

enum class Reader { Program, Person };

// Writes the amount in the largest unit that divides it, so that nothing is rounded away.
std::string exactly(std::int64_t amount, std::span<const Unit> units, Reader reader) {
    const Unit& unit = *std::ranges::find_if(units, [&](const Unit& each) { return amount % each.size == 0; });
    const std::int64_t count = amount / unit.size;
    // The digits are not grouped, so that what a chip says can be typed.
    return std::to_string(count).append(reader == Reader::Person ? " " : "").append(unit.name);
}

std::string wholeNumberChip(const Setting& setting, std::int64_t number) {
    switch (setting.kind) {
    case Kind::Bytes:
    case Kind::PageSize:
        if (number < 0) {
            return "None";
        }
        if (number == 0) {
            return setting.least < 0 ? "0 B" : "Off";
        }
        return exactly(number, writtenByteUnits, Reader::Person);
    case Kind::CacheSize:
        // -64000 is 65.5 MB. Calling it 64 MB would be wrong, and few would recognise it as either.
        return number < 0 ? exactly(-number * 1024, writtenByteUnits, Reader::Person) : formatCount(number, "page");
    case Kind::Milliseconds:
        return number == 0 ? "None" : exactly(number * 1'000'000, timeUnits, Reader::Person);
    default:
        return formatCount(number);
    }
}

std::string rateChip(double perSecond) {
    if (perSecond == 0) {
        return "Off";
    }
    const bool roundThousands = perSecond >= 1000 && std::fmod(perSecond, 100) == 0;
    return (roundThousands ? formatExact(perSecond / 1000) + "k" : formatExact(perSecond)) + "/s";
}

std::string wordChip(const Setting& setting, const std::string& word) {
    switch (setting.kind) {
    case Kind::Rate:
        return "Full speed";
    case Kind::Time:
        return capitalised(word);
    case Kind::Mix:
        return describe(parseMix(word));
    case Kind::Path:
        return std::filesystem::path(word).filename();
    case Kind::Sql:
        return "SQL, " + formatBytes(std::ssize(word));
    default:
        if (const auto place = std::ranges::find(setting.choices, word) - setting.choices.begin();
            place < std::ssize(setting.choiceTitles)) {
            return std::string(setting.choiceTitles[place]);
        }
        // SQLite's keywords.
        return setting.section == Section::Pragmas || setting.name == "begin" ? uppercase(word) : word;
    }
}

std::string timeChip(const Setting& setting, Duration time) {
    if (time == 0s) {
        return setting.fallback == Value() ? "0 s" : "None"; // A start at zero is not no start.
    }
    return exactly(time.count(), timeUnits, Reader::Person);
}

// Chips begin with a capital, labels do not. SQLite's keywords stay in capitals.
std::string withinLabel(const Setting& setting, const Value& value) {
    const std::string chip = chipText(setting, value);
    const bool usersOwn = holdsText(setting.kind) && value != Value();
    const bool isWord = !usersOwn && chip == capitalised(lowercase(chip));
    return isWord ? lowercase(chip) : chip;
}

// Returns "reader" for a group named "readers", and nothing for a name that is not such a noun.
std::string memberOf(const std::string& group) {
    const std::string singular = group.substr(0, group.size() - (group.ends_with('s') ? 1 : 0));
    const auto endsIt = [&](std::string_view ending) { return singular.ends_with(ending); };
    return std::ranges::any_of(std::array{"er", "or", "client", "thread", "session", "job"}, endsIt) ? singular : "";
}

std::string settingLabel(const Setting& setting, const Value& value) {
    const std::string text = withinLabel(setting, value);
    const std::string prefix(setting.labelPrefix);
    if (setting.name == "retries") {
        const std::int64_t retries = std::get<std::int64_t>(value);
        return (retries == 0 ? "no" : text) + (retries == 1 ? " retry" : " retries");
    }
    if (setting.kind == Kind::Word) {
        return text + " SQLite";
    }
    if (setting.name == "replica") {
        return value == Value("off") ? "no replica" : chipText(setting, value);
    }
    if (setting.name == "crash") {
        return value == Value("none") ? "no crash" : text + " killed";
    }
    if (setting.name == "connection") {
        return value == Value("queued-writes") ? "queued writes" : text + " connections";
    }
    if (!prefix.empty()) {
        return text == "none" && setting.section == Section::Group ? "no " + prefix : prefix + " " + text;
    }
    const bool unclearAlone = !holdsText(setting.kind) && (value == Value() || value == Value("off"));
    return unclearAlone ? lowercase(setting.title) + " " + text : text;
}

std::string groupLabel(const Key& key, const Value& value, bool nameTheGroup) {
    const bool everyGroup = key.group == groupDefaults;
    if (key.setting->name == "threads") {
        const std::int64_t threads = std::get<std::int64_t>(value);
        const std::string member = everyGroup ? "thread" : memberOf(key.group);
        return member.empty() ? key.group + " × " + formatCount(threads) : formatCount(threads, member);
    }
    if (key.setting->kind == Kind::Rate && value == Value(0.0)) {
        return everyGroup ? "idle" : "no " + key.group;
    }
    const bool named = !everyGroup && (nameTheGroup || key.setting->section == Section::Pragmas);
    return (named ? key.group + " " : "") + settingLabel(*key.setting, value);
}

} // namespace

std::string canonicalText(const Setting& setting, const Value& value) {
    return std::visit(
        Overloaded{[](Unset) -> std::string { return "default"; },
                   [](bool on) -> std::string { return on ? "true" : "false"; },
                   [&](std::int64_t number) {
                       const bool large =
                           setting.kind == Kind::Bytes && number > 0 && (number % 1024 == 0 || number % 1'000'000 == 0);
                       return large ? exactly(number, writtenByteUnits, Reader::Program) : std::to_string(number);
                   },
                   [](double number) { return formatExact(number); },
                   [](Duration time) { return time == 0s ? "0s" : exactly(time.count(), timeUnits, Reader::Program); },
                   [](const std::string& word) { return word; }},
        value);
}

std::string chipText(const Setting& setting, const Value& value) {
    return std::visit(
        Overloaded{[&](Unset) { return std::string(setting.unsetText); },
                   [](bool on) -> std::string { return on ? "On" : "Off"; },
                   [&](std::int64_t number) { return wholeNumberChip(setting, number); },
                   [&](double number) { return setting.kind == Kind::Rate ? rateChip(number) : formatExact(number); },
                   [&](Duration time) { return timeChip(setting, time); },
                   [&](const std::string& word) { return wordChip(setting, word); }},
        value);
}

std::string labelText(const Key& key, const Value& value, bool nameTheGroup) {
    return key.group.empty() ? settingLabel(*key.setting, value) : groupLabel(key, value, nameTheGroup);
}

std::string titleOf(const Key& key) {
    std::string title(key.setting->title);
    if (key.group.empty()) {
        return title;
    }
    if (key.group == groupDefaults) {
        return key.setting->section == Section::Pragmas ? "Groups' " + lowercase(title) : title;
    }
    const std::string member = memberOf(key.group);
    return capitalised(member.empty() ? key.group : member) + " " + lowercase(title);
}

std::string describeRange(const Setting& setting) {
    const auto bound = [&](double number) {
        if (setting.kind == Kind::Time) {
            return formatDuration(fromSeconds(number));
        }
        if (setting.kind == Kind::Bytes && number > 1) {
            return formatBytes(std::llround(number));
        }
        return number == std::floor(number) ? formatCount(std::llround(number)) : formatExact(number);
    };
    return bound(setting.least) + " to " + bound(setting.most) + (setting.kind == Kind::Milliseconds ? " ms" : "");
}

} // namespace pragmascope
