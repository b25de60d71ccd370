#pragma once

// The readers of experiments and profiles walk a TOML document with these helpers, so that every error has a line.

#include "core/protocol/operation_spec.h"
#include "core/settings/assignments.h"
#include "core/support/errors.h"
#include "core/toml/toml_document.h"

#include <filesystem>

namespace pragmascope {

/// One value of a document, under its whole dotted name. A table is a leaf only where it is a mix of operations.
struct Leaf {
    std::string path;
    const TomlNode* node;
};

/// Lists the leaves in file order, even where dotted keys of different tables alternate.
std::vector<Leaf> leavesOf(const TomlNode& node, const std::string& path = {});

/// Returns an array's items. A lone value serves as a list of one.
std::span<const TomlNode> itemsOf(const TomlNode& node);

/// Remembers the node last looked at. Its functions throw InputError without a place, which `located` adds.
class TomlCursor {
public:
    /// Relative paths in the document start from `folder`.
    TomlCursor(std::string origin, std::filesystem::path folder)
        : origin_(std::move(origin)), folder_(std::move(folder)) {}

    void visit(const TomlNode& node) { line_ = node.line; }
    /// Line zero means no line in particular.
    void moveTo(int line) { line_ = line; }
    InputError located(const InputError& error) const;

    const std::string& textOf(const TomlNode& node, const std::string& what);
    Sql sqlOf(const TomlNode& node, const std::string& what);
    Value valueOf(const Key& key, const TomlNode& node);
    /// Returns a table's children, and refuses any other node.
    const std::vector<TomlNode>& entriesOf(const TomlNode& node, const std::string& what);
    /// Sets a leaf's value, which must be single and not yet set, and gives its key.
    Key readSetting(const Leaf& leaf, std::span<const std::string> groups, Settings& settings);
    /// Refuses any `format` but the one known.
    void readFormat(const TomlNode& node);
    [[noreturn]] void refuseKey(const TomlNode& entry, const std::vector<std::string>& known);

    const std::filesystem::path& folder() const { return folder_; }

private:
    std::string origin_;
    std::filesystem::path folder_;
    int line_ = 0;
};

} // namespace pragmascope
