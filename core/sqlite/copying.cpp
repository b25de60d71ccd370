#include "core/sqlite/copying.h"

#include <sqlite3.h>

#include <algorithm>

namespace pragmascope::sqlite {

void backUp(Connection& source, Connection& copy, int pagesAStep, const std::function<void(double)>& onStep) {
    const std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup(
        sqlite3_backup_init(copy.handle(), "main", source.handle(), "main"), sqlite3_backup_finish);
    int code = backup ? SQLITE_OK : sqlite3_extended_errcode(copy.handle());
    while (code == SQLITE_OK) {
        code = sqlite3_backup_step(backup.get(), pagesAStep);
        onStep(1 -
               sqlite3_backup_remaining(backup.get()) / std::max<double>(1, sqlite3_backup_pagecount(backup.get())));
    }
    if (code != SQLITE_DONE) {
        throw Error(ResultCode{code}, sqlite3_errstr(code));
    }
}

void vacuumInto(Connection& source, const std::string& path) {
    Statement statement = source.prepare("VACUUM INTO ?");
    statement.bind(1, path);
    statement.run();
}

} // namespace pragmascope::sqlite
