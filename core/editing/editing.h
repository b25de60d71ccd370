#pragma once

// Changes to the shape of an experiment. Each keeps every reference to what it touches valid: in settings, axes,
// variants, chips, columns, mixes, checks and published figures. One that changes what is measured drops the published
// figures, which were not measured that way. All throw InputError, and may leave the experiment half changed when they
// do, so work on a copy.

#include "core/experiment/experiment.h"

namespace pragmascope {

/// What to start from: one table, with a group that reads it and one that writes it.
Experiment starterExperiment();

/// `stem`, or the first of "stem_2", "stem_3"… that is not taken.
std::string unusedName(const std::string& stem, std::span<const std::string> taken);

/// All that a group could `do` in some cell: the experiment's own operations, then its datasets'.
std::vector<OperationSpec> availableOperations(const Experiment& experiment);
OperationSpec availableOperation(const Experiment& experiment, const std::string& name);
std::vector<std::string> operationNamesOf(const Experiment& experiment);
std::vector<std::string> checkNamesOf(const Experiment& experiment);
/// `mix` is a value of a group's `do`.
bool mixIncludes(const Value& mix, const std::string& operation);
/// The groups that run it in some cell.
std::vector<std::string> groupsDoing(const Experiment& experiment, const std::string& operation);

void addGroup(Experiment& experiment, const std::string& name, const std::string& operation);
void renameGroup(Experiment& experiment, const std::string& from, const std::string& to);
/// Refuses the last one.
void removeGroup(Experiment& experiment, const std::string& name);

/// Adds it, or replaces the one of that name.
void setOperation(Experiment& experiment, OperationSpec operation);
/// One of the dataset's becomes the experiment's own.
void renameOperation(Experiment& experiment, const std::string& from, const std::string& to);
/// Refuses one that a check counts or that is all some group does, unless it only hid one of the dataset's.
void removeOperation(Experiment& experiment, const std::string& name);

/// Adds it, or replaces the one of that name.
void setCheck(Experiment& experiment, CheckSpec check);
void renameCheck(Experiment& experiment, const std::string& from, const std::string& to);
void removeCheck(Experiment& experiment, const std::string& name);

/// `dataset.file` for a database, and `dataset.script` for SQL. It goes by the file's first bytes, or else its suffix.
Key datasetKeyFor(const std::filesystem::path& file);

/// Makes this the dataset of every cell. An operation in use that came with the old dataset gives way to a like one of
/// the new, and where there is none it becomes the experiment's own.
void setDataset(Experiment& experiment, const Assignment& source);

/// Whether the key is set or varied itself, as opposed to inherited or left to the variants.
bool setsItself(const Experiment& experiment, const Key& key);
/// Takes that away.
void inherit(Experiment& experiment, const Key& key);

/// An operation's statements as one text.
std::string joinedSql(const OperationSpec& operation);

} // namespace pragmascope
