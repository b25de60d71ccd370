#pragma once

#include "tests/bench/bare_loop.h"

#include <QProcess>

namespace pragmascope::bench {

/// A trial's first group in Node with better-sqlite3, on its own copy of the dataset. See node_loop.js.
class NodeLoop {
public:
    /// `modules` is the node_modules folder. Throws std::runtime_error.
    NodeLoop(const TrialSpec& trial, const std::filesystem::path& modules);
    ~NodeLoop();

    const std::string& sqliteVersion() const { return sqliteVersion_; }
    /// Works for about this long.
    Rates run(Duration stretch);

private:
    QByteArray nextLine();

    ScratchFolder scratch_;
    QProcess node_;
    std::string sqliteVersion_;
};

} // namespace pragmascope::bench
