#include "core/datasets/left_out.h"

#include "core/support/spelling.h"

#include <sqlite3.h>

#include <array>

namespace pragmascope {
namespace {

/// Something that SQLite gained after 3.40, by a part of the message that an earlier version gives for it.
struct LaterFeature {
    std::string_view inMessage;
    int minorVersion;
};

constexpr std::array<LaterFeature, 15> laterFeatures{{{"option: \"contentless_delete\"", 43},
                                                      {"option: \"tokendata\"", 45},
                                                      {"option: \"contentless_unindexed\"", 47},
                                                      {"option: \"locale\"", 47},
                                                      {"function: unhex", 41},
                                                      {"function: json_error_position", 42},
                                                      {"function: octet_length", 43},
                                                      {"function: timediff", 43},
                                                      {"function: concat", 44},
                                                      {"function: string_agg", 44},
                                                      {"function: jsonb", 45},
                                                      {"function: json_pretty", 46},
                                                      {"function: unistr", 50},
                                                      {"_000\"", 46}, // Underscores in a number.

                                                      {"arguments to function json_valid", 45}}};

} // namespace

void recordLeftOut(sqlite::Connection& connection, std::span<const LeftOut> parts) {
    const std::string table(leftOutTable);
    for (const auto& [part, reason] : parts) {
        connection.execute("CREATE TABLE IF NOT EXISTS " + table + "(part, reason)");
        connection.execute("INSERT INTO " + table + " VALUES (" + sqlText(part) + ", " + sqlText(reason) + ")");
    }
}

std::vector<LeftOut> leftOutOf(sqlite::Connection& connection) {
    const std::string table(leftOutTable);
    std::vector<LeftOut> parts;
    if (connection.queryInteger("SELECT count(*) FROM sqlite_schema WHERE name = " + sqlText(table)) > 0) {
        for (sqlite::Statement rows = connection.prepare("SELECT part, reason FROM " + table); rows.nextRow();) {
            parts.push_back({rows.textAt(0), rows.textAt(1)});
        }
    }
    return parts;
}

std::string withVersionNeeded(const std::string& message) {
    const int ownMinorVersion = sqlite3_libversion_number() / 1000 % 1000;
    for (const auto& [inMessage, minorVersion] : laterFeatures) {
        if (ownMinorVersion < minorVersion && lowercase(message).find(inMessage) != std::string::npos) {
            return message + ", which needs SQLite 3." + std::to_string(minorVersion) + " (this is " +
                   sqlite3_libversion() + ")";
        }
    }
    return message;
}

} // namespace pragmascope
