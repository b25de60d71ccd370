#pragma once

#include "core/datasets/left_out.h"
#include "core/sqlite/guard.h"

#include <set>

namespace pragmascope {

/// Runs, under a guard, what the sqlite3 shell writes for .dump and .schema. Those write to SQLite's own tables, list
/// the shadow tables of virtual tables, and may come from a later SQLite or need an application's extensions.
class DumpLoader {
public:
    /// What to do about a table or index that needs a module, option, function or collation that this SQLite lacks.
    enum class Unsupported { Refuse, LeaveOut };

    /// `connection` must outlive the loader.
    DumpLoader(sqlite::Connection& connection, Unsupported unsupported);

    /// Runs one statement, or what it stands for. After a failure, `errorOffset` is where SQLite objects. Throws
    /// sqlite::Error.
    void run(const std::string& sql, std::size_t& errorOffset);
    /// Commits if the script has not, and records what was left out.
    void finish();
    std::string explain(const sqlite::Error& error) { return guard_->explain(error); }

private:
    struct Head;

    static Head headOf(std::string_view sql);
    void guard();
    bool exists(const std::string& name);
    bool isSkipped(const Head& head, const std::string& sql);
    void runAsWritten(const std::string& sql, std::size_t& errorOffset);
    void create(const Head& head, const std::string& sql, std::size_t& errorOffset);
    void createVirtualTable(const Head& head, const std::string& sql, std::size_t& errorOffset);
    void restoreVirtualTable(const std::string& insertion, std::size_t& errorOffset);
    void noteAsMade(const Head& head);
    void dropShadowTablesOf(const std::string& missing);
    void leaveOut(const Head& head, const std::string& reason);

    sqlite::Connection& connection_;
    Unsupported unsupported_;
    std::optional<sqlite::Guard> guard_;
    std::vector<LeftOut> leftOut_;
    // These hold names of tables, in lower case.
    std::set<std::string> missingTables_;
    std::set<std::string> shadowTables_;   ///< A CREATE VIRTUAL TABLE made these, so the script must not.
    std::set<std::string> restoredTables_; ///< Virtual tables whose rows come from the dump of their shadow tables.
    // These hold names of virtual tables, as they were written.
    std::vector<std::string> everyRestoredTable_;
    std::vector<std::string> missingVirtualTables_;
};

} // namespace pragmascope
