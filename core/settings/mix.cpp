#include "core/settings/mix.h"

#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/limits.h"
#include "core/support/lists.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"
#include "core/toml/toml_document.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

double parseWeight(std::string_view operation, std::string_view typed) {
    std::string text(unquoted(typed));
    std::erase(text, '_');
    const std::string_view number =
        trimmed(std::string_view(text).substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    const double weight = parseNumber<double>(number).value_or(-1);
    const bool plausible = weight == 0 || (weight >= 1e-6 && weight <= 1e9);
    if (!plausible) {
        throw InputError(fmt::format("cannot read {} as the weight of {}. Write a number from 0 to 1,000,000,000",
                                     quote(trimmed(typed)), quote(operation)));
    }
    return weight;
}

// A mix's text is read back without undoing escapes, so a name must need none.
bool fitsInAMix(const std::string& name) {
    return name.find_first_of(notInOperationNames) == std::string::npos && tomlString(name) == '"' + name + '"';
}

} // namespace

Mix parseMix(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('{') && text.ends_with('}')) {
        text = trimmed(text.substr(1, text.size() - 2));
    }
    const std::vector<std::string_view> items = splitList(text);
    if (items.size() > limits::operations) {
        throw InputError(fmt::format("the mix has more than the limit of {} operations", limits::operations));
    }
    Mix mix;
    for (const std::string_view item : items) {
        const auto equals = item.find('=');
        const std::string name(unquoted(item.substr(0, equals)));
        const bool weighed = equals != std::string_view::npos;
        if (name.empty() || (!weighed && items.size() > 1)) {
            throw InputError(fmt::format("cannot read {}. Write an operation's name, or weights such as "
                                         "{{ timeline = 95, post = 5 }}",
                                         quote(text)));
        }
        // A lone name is looked up later, with better advice.
        if ((weighed || name.find_first_of(notInOperationNames) == 0) && !fitsInAMix(name)) {
            throw InputError(quote(name) + " cannot be an operation's name");
        }
        if (std::ranges::count(mix, lowercase(name),
                               [](const WeightedOperation& each) { return lowercase(each.operation); })) {
            throw InputError(quote(name) + " is in the mix twice");
        }
        mix.push_back({name, weighed ? parseWeight(name, item.substr(equals + 1)) : 1});
    }
    std::erase_if(mix, [](const WeightedOperation& each) { return each.weight == 0; });
    if (mix.empty()) {
        throw InputError("every weight is 0. To idle a group, set its rate to 0");
    }
    return mix;
}

std::string canonicalText(const Mix& mix) {
    if (mix.size() == 1) {
        return mix.front().operation;
    }
    const auto entry = [](const WeightedOperation& each) {
        return tomlKey(each.operation) + " = " + formatExact(each.weight);
    };
    return "{ " + joined(mix, ", ", entry) + " }";
}

std::string describe(const Mix& mix) {
    if (mix.size() == 1) {
        return mix.front().operation;
    }
    double total = 0;
    for (const WeightedOperation& each : mix) {
        total += each.weight;
    }
    return joined(mix, " + ", [&](const WeightedOperation& each) {
        return fmt::format("{}% {}", formatNumber(100 * each.weight / total), each.operation);
    });
}

} // namespace pragmascope
