#include "core/datasets/dump.h"

#include "core/support/text_file.h"

#include <array>

namespace pragmascope {
namespace {

constexpr std::string_view restoredMark = "/* restores virtual tables */";

// The text of the SQL string that begins at `at`, which is moved past it.
std::string stringAt(std::string_view sql, std::size_t& at) {
    std::string text;
    for (++at; at < sql.size() && (sql[at] != '\'' || sql.substr(at, 2) == "''"); ++at) {
        at += sql[at] == '\'' ? 1 : 0;
        text += sql[at];
    }
    ++at;
    return text;
}

} // namespace

std::string withoutInternalTables(std::string sql) {
    for (const std::string_view table : {"sqlite_sequence(name,seq)", "sqlite_stat1(tbl,idx,stat)"}) {
        const std::string statement = "\nCREATE TABLE " + std::string(table) + ";";
        if (const auto at = sql.find(statement); at != std::string::npos) {
            sql.replace(at, statement.size(), "\n");
        }
    }
    return sql;
}

std::string withVirtualTablesCreated(std::string sql) {
    bool restored = false;
    for (const std::string schema : {"sqlite_schema", "sqlite_master"}) {
        const std::string opening = "\nINSERT INTO " + schema + "(type,name,tbl_name,rootpage,sql)VALUES('table',";
        for (auto begin = sql.find(opening); begin != std::string::npos; begin = sql.find(opening, begin + 1)) {
            std::size_t at = begin + opening.size();
            const std::string name = stringAt(sql, at);
            at = sql.find(",0,'", std::min(at, sql.size()));
            if (at == std::string::npos) {
                break;
            }
            const std::string creation = stringAt(sql, at += 3);
            sql.replace(begin + 1, at - begin, creation);
            for (const std::string quote : {"", "\""}) {
                const std::string shadow = " INTO " + quote + replaceAll(name, "\"", "\"\"").append("_");
                for (const char* part : {"data", "idx", "config", "node"}) {
                    const std::string target = std::string(shadow).append(part).append(quote).append(" ");
                    sql = replaceAll(sql, std::string("\nINSERT").append(target),
                                     std::string("\nREPLACE").append(target));
                }
            }
            restored = true;
        }
    }
    if (!restored) {
        return sql;
    }
    return std::string(restoredMark) +
           replaceAll(replaceAll(sql, "\nPRAGMA writable_schema=ON;", "\n"), "\nPRAGMA writable_schema=OFF;", "\n");
}

bool hasRestoredVirtualTables(std::string_view sql) {
    return sql.starts_with(restoredMark);
}

} // namespace pragmascope
