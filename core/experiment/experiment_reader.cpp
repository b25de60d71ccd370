#include "core/experiment/experiment_reader.h"

#include "core/experiment/spelling.h"
#include "core/experiment/toml_document.h"
#include "core/experiment/value_parsing.h"
#include "core/support/errors.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <functional>

namespace pragmascope {
namespace {

using Type = TomlNode::Type;

/// Something that is not a table, under its whole dotted name.
struct Leaf {
    std::string path;
    const TomlNode* node;
};

void collectLeaves(const TomlNode& node, const std::string& path, std::vector<Leaf>& leaves) {
    if (node.type != Type::Table) {
        leaves.push_back({path, &node});
        return;
    }
    for (const TomlNode& child : node.children) {
        collectLeaves(child, path.empty() ? child.name : path + "." + child.name, leaves);
    }
}

// In file order, even where dotted keys of different tables alternate.
std::vector<Leaf> leavesOf(const TomlNode& node, const std::string& path = {}) {
    std::vector<Leaf> leaves;
    collectLeaves(node, path, leaves);
    std::ranges::stable_sort(leaves, {},
                             [](const Leaf& leaf) { return std::pair(leaf.node->line, leaf.node->column); });
    return leaves;
}

// A lone value serves as a list of one.
std::span<const TomlNode> itemsOf(const TomlNode& node) {
    return node.type == Type::Array ? std::span(node.children) : std::span(&node, 1);
}

class Reader {
public:
    explicit Reader(std::string origin) : origin_(std::move(origin)) {}

    Experiment read(const TomlNode& root) {
        try {
            // Groups first, since any key anywhere may name one. Before them the format, which may explain the rest.
            forEach(root, "format", &Reader::readFormat);
            forEach(root, "groups", &Reader::declareGroups);
            for (const TomlNode& entry : root.children) {
                visit(entry);
                readTopLevel(entry);
            }
            checkComparison();
            line_ = 0;
            experiment_.validate();
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}{}: {}", origin_, line_ ? ":" + std::to_string(line_) : "", error.what()));
        }
        return std::move(experiment_);
    }

private:
    // Whatever is refused next is reported at this node's line.
    void visit(const TomlNode& node) { line_ = node.line; }

    void forEach(const TomlNode& table, std::string_view name, void (Reader::*readEntry)(const TomlNode&)) {
        for (const TomlNode& entry : table.children) {
            if (entry.name == name) {
                visit(entry);
                (this->*readEntry)(entry);
            }
        }
    }

    const std::string& textOf(const TomlNode& node, const std::string& what) {
        visit(node);
        if (node.type != Type::Scalar) {
            throw InputError(what + " takes a single value here");
        }
        return node.text;
    }

    void requireTable(const TomlNode& node, const std::string& what) {
        visit(node);
        if (node.type != Type::Table) {
            throw InputError(fmt::format("{} must be a table of keys and values", what));
        }
    }

    [[noreturn]] static void refuseKey(const std::string& name, const std::vector<std::string>& known) {
        throw InputError("unknown key " + quote(name) + didYouMean(name, known));
    }

    void readTopLevel(const TomlNode& entry) {
        const std::string& name = entry.name;
        if (name == "title") {
            experiment_.title = trimmed(textOf(entry, name));
        } else if (name == "question") {
            experiment_.question = trimmed(textOf(entry, name));
        } else if (name == "about") {
            experiment_.about = textOf(entry, name);
        } else if (name == "chips") {
            readChips(entry);
        } else if (name == "dataset" || name == "run" || name == "pragmas" || name == "groups") {
            requireTable(entry, "[" + name + "]");
            readSettings(leavesOf(entry, name), experiment_.settings);
        } else if (name == "vary") {
            readAxes(entry);
        } else if (name == "compare") {
            readComparison(entry);
        } else if (name == "published") {
            for (const TomlNode& item : itemsOf(entry)) {
                readPublished(item);
            }
        } else if (name != "format") {
            std::vector<std::string> known{"format", "title",   "question", "about", "chips",   "dataset",
                                           "run",    "pragmas", "groups",   "vary",  "compare", "published"};
            for (const Key& key : allKeys(experiment_.groups)) {
                known.push_back(key.text());
            }
            refuseKey(name, known);
        }
    }

    void readFormat(const TomlNode& entry) {
        if (const std::string& format = textOf(entry, "format"); trimmed(format) != "1") {
            throw InputError("format " + quote(format) +
                             " is not known to this version of Pragmascope, which reads format 1");
        }
    }

    void declareGroups(const TomlNode& groups) {
        requireTable(groups, "[groups]");
        for (const TomlNode& group : groups.children) {
            const std::string& name = group.name;
            visit(group);
            if (group.type != Type::Table) {
                throw InputError(quote(name) + " belongs to a group: put it under a heading such as [groups.readers]");
            }
            const auto breaksAKey = [](unsigned char character) { return character < ' ' || character == '='; };
            if (name.empty() || name.size() > 64 || std::ranges::any_of(name, breaksAKey)) {
                throw InputError("a group's name must be 1 to 64 bytes with no \"=\", which " + quote(name) +
                                 " is not");
            }
            if (std::ranges::count(experiment_.groups, name) == 0) {
                experiment_.groups.push_back(name);
            }
            if (experiment_.groups.size() > limits::threads) {
                throw InputError("there are more groups than the limit of 1,024 threads");
            }
        }
    }

    Key keyOf(const Leaf& leaf) {
        visit(*leaf.node);
        return Key::parse(leaf.path, experiment_.groups);
    }

    void readSettings(const std::vector<Leaf>& leaves, Settings& settings) {
        for (const Leaf& leaf : leaves) {
            const Key key = keyOf(leaf);
            if (settings.has(key)) {
                throw InputError(key.text() + " is set twice");
            }
            if (leaf.node->type == Type::Array) {
                throw InputError(key.text() + " takes a single value here. To compare several, list them under [vary]");
            }
            settings.set(key, parseValue(key, leaf.node->text));
        }
    }

    void readChips(const TomlNode& chips) {
        for (const TomlNode& item : itemsOf(chips)) {
            const Key key = Key::parse(trimmed(textOf(item, "chips")), experiment_.groups);
            if (std::ranges::count(experiment_.chips, key) == 0) {
                experiment_.chips.push_back(key);
            }
        }
    }

    void readAxes(const TomlNode& vary) {
        requireTable(vary, "[vary]");
        for (const Leaf& leaf : leavesOf(vary)) {
            Axis axis{keyOf(leaf)};
            if (std::ranges::count(experiment_.axes, axis.key, &Axis::key) > 0) {
                throw InputError(axis.key.text() + " is varied twice");
            }
            for (const TomlNode& item : itemsOf(*leaf.node)) {
                const std::string& text = textOf(item, leaf.path);
                if (!axis.values.empty() && continuesAGroupedNumber(text)) {
                    throw InputError(fmt::format(
                        "{}: {} after a comma is ambiguous. Write each number without commas (1000 or 1_000)",
                        leaf.path, quote(text)));
                }
                axis.values.push_back(parseValue(axis.key, text));
            }
            validateAxis(axis);
            experiment_.axes.push_back(std::move(axis));
        }
    }

    void readComparison(const TomlNode& compare) {
        requireTable(compare, "[compare]");
        for (const TomlNode& entry : compare.children) {
            visit(entry);
            if (entry.name == "metric") {
                experiment_.compareMetric = Metric::parse(trimmed(textOf(entry, "compare.metric")), experiment_.groups);
            } else if (entry.name != "along") {
                refuseKey(entry.name, {"along", "metric"});
            } else if (const auto along = trimmed(textOf(entry, "compare.along")); lowercase(along) == "none") {
                experiment_.compares = false;
            } else {
                experiment_.compareAlong = Key::parse(along, experiment_.groups);
                alongLine_ = entry.line;
            }
        }
    }

    void checkComparison() {
        const auto& along = experiment_.compareAlong;
        if (along && std::ranges::count(experiment_.axes, *along, &Axis::key) == 0) {
            line_ = alongLine_;
            throw InputError("compare.along names " + along->text() + ", which is not under [vary]");
        }
    }

    void readPublished(const TomlNode& table) {
        requireTable(table, "[[published]]");
        Published& published = experiment_.published.emplace_back();
        for (const TomlNode& entry : table.children) {
            visit(entry);
            if (entry.name == "source") {
                published.source = trimmed(textOf(entry, "source"));
            } else if (entry.name == "when") {
                requireTable(entry, "when");
                readSettings(leavesOf(entry), published.when);
            } else if (entry.name == "figures") {
                requireTable(entry, "figures");
                for (const Leaf& leaf : leavesOf(entry)) {
                    published.figures.push_back(figureOf(leaf));
                }
            } else {
                refuseKey(entry.name, {"source", "when", "figures"});
            }
        }
    }

    Published::Figure figureOf(const Leaf& leaf) {
        std::string text(trimmed(textOf(*leaf.node, leaf.path)));
        std::erase(text, '_');
        Published::Figure figure{Metric::parse(leaf.path, experiment_.groups)};
        const char* end = text.data() + text.size();
        const auto parsed = std::from_chars(text.data(), end, figure.value);
        const bool plausible = figure.value >= 0 && figure.value <= 1e12;
        if (parsed.ec != std::errc() || parsed.ptr != end || !plausible) {
            throw InputError(
                fmt::format("{}: cannot read {}. Write a number such as 2792 or 4.4", leaf.path, quote(text)));
        }
        return figure;
    }

    std::string origin_;
    int line_ = 0;
    int alongLine_ = 0;
    Experiment experiment_;
};

} // namespace

Experiment readExperiment(std::string_view bytes, const std::string& origin) {
    return Reader(origin).read(parseToml(bytes, origin));
}

Experiment readExperimentFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    // One byte past the limit is enough to refuse it.
    std::string bytes(limits::experimentBytes + 1, '\0');
    if (!file || file.read(bytes.data(), std::ssize(bytes)).bad()) {
        const int cause = errno;
        throw InputError("cannot read " + path.string() + ": " + std::generic_category().message(cause));
    }
    bytes.resize(file.gcount());
    Experiment experiment = readExperiment(bytes, path.string());
    if (experiment.title.empty()) {
        experiment.title = path.stem();
    }
    return experiment;
}

} // namespace pragmascope
