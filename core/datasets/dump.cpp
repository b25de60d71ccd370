#include "core/datasets/dump.h"

#include "core/datasets/unistr.h"
#include "core/protocol/schema.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <sqlite3.h>

#include <algorithm>

namespace pragmascope {

/// The first words of a statement: what it does, and to what.
struct DumpLoader::Head {
    enum class Verb { Other, Pragma, ChangeRows, CreateTable, CreateVirtualTable, CreateIndex, CreateTrigger };

    Verb verb = Verb::Other;
    std::string name{};
    bool isFromAQuery = false;
};

namespace {

/// What CREATE VIRTUAL TABLE gives in an empty database.
struct VirtualTableTrial {
    std::string refusal; ///< Empty if the statement worked.
    std::string storedSql;
    std::vector<std::string> shadowTables;
};

VirtualTableTrial tryVirtualTable(const std::string& sql) {
    sqlite::Connection empty("empty", sqlite::OpenMode::Memory);
    sqlite::Guard guard(empty, sqlite::SqlSource::Script);
    VirtualTableTrial trial;
    try {
        empty.prepare(sql).run();
    } catch (const sqlite::Error& error) {
        trial.refusal = guard.explain(error);
    }
    for (sqlite::Statement made = empty.prepare("SELECT rootpage, name, sql FROM sqlite_schema WHERE type = 'table'");
         made.nextRow();) {
        if (made.textAt(0) == "0") {
            trial.storedSql = made.textAt(2);
        } else {
            trial.shadowTables.push_back(made.textAt(1));
        }
    }
    return trial;
}

bool lacksAnExtension(const std::string& message) {
    return message.starts_with("no such collation sequence") || message.starts_with("no such function") ||
           message.starts_with("unknown function") || withVersionNeeded(message) != message;
}

// Returns the tables that a CREATE INDEX or CREATE TRIGGER reads or writes, among other names.
std::vector<std::string> tablesNamedIn(const std::string& sql) {
    const std::vector<Token> tokens = tokensOf(sql);
    std::vector<std::string> names;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at - 1].isOneOf({"on", "into", "from", "join", "update"})) {
            names.push_back(tokens[at].content());
        }
    }
    return names;
}

} // namespace

DumpLoader::DumpLoader(sqlite::Connection& connection, Unsupported unsupported)
    : connection_(connection), unsupported_(unsupported) {
    provideUnistr(connection_);
    guard();
}

DumpLoader::Head DumpLoader::headOf(std::string_view sql) {
    using enum Head::Verb;
    Tokenizer tokenizer(sql);
    Token token = tokenizer.next().value_or(Token());
    const auto take = [&](std::initializer_list<std::string_view> words) {
        const bool taken = token.isOneOf(words);
        if (taken) {
            token = tokenizer.next().value_or(Token());
        }
        return taken;
    };
    Head head;
    if (take({"pragma"})) {
        head.verb = Pragma;
    } else if (take({"insert", "replace", "update", "delete"})) {
        head.verb = ChangeRows;
        take({"or"}) && take({"replace", "ignore", "abort", "fail", "rollback"});
        take({"into", "from"});
    } else if (take({"create"})) {
        take({"unique"});
        for (const auto& [word, verb] : {std::pair("virtual", CreateVirtualTable), std::pair("table", CreateTable),
                                         std::pair("index", CreateIndex), std::pair("trigger", CreateTrigger)}) {
            head.verb = head.verb == Other && take({word}) ? verb : head.verb;
        }
        take({"table"});
        take({"if"}) && take({"not"}) && take({"exists"});
    }
    head.name = token.content();
    if (take({"main", "\"main\""}) && take({"."})) {
        head.name = token.content();
    }
    head.isFromAQuery = head.verb == CreateTable && tokenizer.next().value_or(Token()).text == "as";
    return head;
}

void DumpLoader::guard() {
    guard_.emplace(connection_, sqlite::SqlSource::Script);
    sqlite3_db_config(connection_.handle(), SQLITE_DBCONFIG_DEFENSIVE, everyRestoredTable_.empty() ? 1 : 0, nullptr);
}

bool DumpLoader::exists(const std::string& name) {
    return sqlite3_table_column_metadata(connection_.handle(), "main", name.c_str(), nullptr, nullptr, nullptr, nullptr,
                                         nullptr, nullptr) == SQLITE_OK;
}

void DumpLoader::run(const std::string& sql, std::size_t& errorOffset) {
    using enum Head::Verb;
    const Head head = headOf(sql);
    if (isSkipped(head, sql)) {
        return;
    }
    if (head.verb == ChangeRows && (isSameName(head.name, "sqlite_schema") || isSameName(head.name, "sqlite_master"))) {
        restoreVirtualTable(sql, errorOffset);
    } else if (head.verb == CreateVirtualTable) {
        createVirtualTable(head, sql, errorOffset);
    } else if (head.verb == CreateTable || head.verb == CreateIndex) {
        create(head, sql, errorOffset);
    } else {
        runAsWritten(sql, errorOffset);
    }
}

bool DumpLoader::isSkipped(const Head& head, const std::string& sql) {
    using enum Head::Verb;
    const std::string name = lowercase(head.name);
    // Which of these exist is up to SQLite, and depends on how it was built.
    const bool isInternal = name == "sqlite_sequence" || name.starts_with("sqlite_stat");
    switch (head.verb) {
    case Pragma:
        if (name != "writable_schema" || unsupported_ == Unsupported::Refuse) {
            return false;
        }
        restoredTables_.clear();
        return true;
    case ChangeRows:
        return missingTables_.contains(name) || restoredTables_.contains(name) || (isInternal && !exists(name));
    case CreateTable:
        return isInternal || shadowTables_.contains(name);
    case CreateIndex:
    case CreateTrigger:
        for (const std::string& table : missingTables_.empty() ? std::vector<std::string>() : tablesNamedIn(sql)) {
            if (missingTables_.contains(lowercase(table))) {
                leaveOut(head, "it needs the table " + quote(table));
                return true;
            }
        }
        return false;
    default:
        return false;
    }
}

void DumpLoader::runAsWritten(const std::string& sql, std::size_t& errorOffset) {
    connection_.forEachStatement(sql, errorOffset, [](sqlite::Statement statement) {
        if (statement.parameterCount() > 0) {
            throw sqlite::Error(sqlite::ResultCode{SQLITE_ERROR},
                                "parameters have no values here. They are for operations");
        }
        statement.run();
    });
}

void DumpLoader::create(const Head& head, const std::string& sql, std::size_t& errorOffset) {
    try {
        runAsWritten(sql, errorOffset);
        noteAsMade(head);
    } catch (const sqlite::Error& error) {
        // No dump has CREATE TABLE … AS SELECT, so a function that is missing there is a mistake.
        if (unsupported_ == Unsupported::Refuse || !lacksAnExtension(std::string(error.message())) ||
            head.isFromAQuery) {
            throw;
        }
        leaveOut(head, std::string(error.message()));
    }
}

void DumpLoader::createVirtualTable(const Head& head, const std::string& sql, std::size_t& errorOffset) {
    const VirtualTableTrial trial = tryVirtualTable(sql);
    if (!trial.refusal.empty() && unsupported_ == Unsupported::LeaveOut && !trial.refusal.ends_with("syntax error")) {
        leaveOut(head, trial.refusal);
        return;
    }
    for (const std::string& shadow : trial.shadowTables) {
        // After a VACUUM, .schema lists the shadow tables before their virtual table.
        if (shadowTables_.insert(lowercase(shadow)).second && exists(shadow) &&
            connection_.queryInteger("SELECT count(*) FROM " + sqlName(shadow)) == 0) {
            connection_.execute("DROP TABLE " + sqlName(shadow));
        }
    }
    runAsWritten(sql, errorOffset);
    noteAsMade(head);
}

// .dump puts a virtual table straight into the schema, and makes and fills its shadow tables like any others. Only a
// definition that has passed the guard is put there.
void DumpLoader::restoreVirtualTable(const std::string& insertion, std::size_t& errorOffset) {
    const std::vector<Token> tokens = tokensOf(insertion);
    const auto lastText = std::ranges::find(tokens.rbegin(), tokens.rend(), Token::Kind::Text, &Token::kind);
    const std::string creation = lastText == tokens.rend() ? "" : lastText->content();
    const Head head = headOf(creation);
    if (head.verb != Head::Verb::CreateVirtualTable || exists(head.name)) {
        throw sqlite::Error(sqlite::ResultCode{SQLITE_ERROR},
                            "changing sqlite_schema is not allowed, except as .dump does to add a virtual table");
    }
    const VirtualTableTrial trial = tryVirtualTable(creation);
    if (trial.storedSql.empty()) {
        createVirtualTable(head, creation, errorOffset);
        return;
    }
    guard_.reset();
    const std::string name = sqlText(head.name);
    connection_.execute("PRAGMA writable_schema = ON; INSERT INTO sqlite_schema VALUES ('table', " + name + ", " +
                        name + ", 0, " + sqlText(trial.storedSql) + "); PRAGMA writable_schema = RESET");
    restoredTables_.insert(lowercase(head.name));
    everyRestoredTable_.push_back(head.name);
    guard();
}

void DumpLoader::leaveOut(const Head& head, const std::string& reason) {
    std::string kind = head.verb == Head::Verb::CreateIndex ? "index" : "trigger";
    if (head.verb == Head::Verb::CreateTable || head.verb == Head::Verb::CreateVirtualTable) {
        kind = "table";
        missingTables_.insert(lowercase(head.name));
    }
    if (head.verb == Head::Verb::CreateVirtualTable) {
        missingVirtualTables_.push_back(head.name);
    }
    leftOut_.push_back({"the " + kind + " " + quote(head.name), withVersionNeeded(reason)});
}

// A script may make a table again, in a way that works here.
void DumpLoader::noteAsMade(const Head& head) {
    if (missingTables_.erase(lowercase(head.name)) > 0) {
        std::erase(missingVirtualTables_, head.name);
        std::erase_if(leftOut_, [&](const LeftOut& each) { return each.part == "the table " + quote(head.name); });
    }
}

// Shadow tables are useless without their virtual table. The full-text modules put their names in single quotes.
void DumpLoader::dropShadowTablesOf(const std::string& missing) {
    for (const char* suffix : {"_data", "_idx", "_content", "_docsize", "_config", "_segments", "_segdir", "_stat"}) {
        const std::string shadow = missing + suffix;
        const std::string opening = sqlText("CREATE TABLE " + sqlText(shadow));
        if (connection_.queryInteger("SELECT count(*) FROM sqlite_schema WHERE instr(sql, " + opening + ") = 1") > 0) {
            connection_.execute("DROP TABLE " + sqlName(shadow));
        }
    }
}

void DumpLoader::finish() {
    if (connection_.inTransaction()) {
        connection_.execute("COMMIT");
    }
    for (const std::string& name : everyRestoredTable_) {
        try {
            connection_.prepare("SELECT * FROM " + sqlName(name));
        } catch (const sqlite::Error&) {
            throw sqlite::Error(sqlite::ResultCode{SQLITE_ERROR}, "it ends without the shadow tables of " +
                                                                      quote(name) + ", so it may have been cut short");
        }
    }
    std::ranges::for_each(missingVirtualTables_, [this](const std::string& name) { dropShadowTablesOf(name); });
    recordLeftOut(connection_, leftOut_);
}

} // namespace pragmascope
