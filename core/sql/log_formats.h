#pragma once

// Each framework has a function that finds its entries in a stream, and one that reads them.

#include "core/sql/log_entries.h"

namespace pragmascope {

LogEntries railsEntries(std::string_view text);
void readRails(const LogEntries& entries, LogCollector& collector);

LogEntries djangoEntries(std::string_view text);
void readDjango(const LogEntries& entries, LogCollector& collector);

LogEntries sqlAlchemyEntries(std::string_view text);
void readSqlAlchemy(const LogEntries& entries, LogCollector& collector);

LogEntries prismaEntries(std::string_view text);
void readPrisma(const LogEntries& entries, LogCollector& collector);

LogEntries gormEntries(std::string_view text);
void readGorm(const LogEntries& entries, LogCollector& collector);

LogEntries sequelizeEntries(std::string_view text);
void readSequelize(const LogEntries& entries, LogCollector& collector);

LogEntries efCoreEntries(std::string_view text);
void readEfCore(const LogEntries& entries, LogCollector& collector);

LogEntries laravelEntries(std::string_view text);
void readLaravel(const LogEntries& entries, LogCollector& collector);

} // namespace pragmascope
