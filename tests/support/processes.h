#pragma once

#include "tests/support/folders.h"

#include <csignal>
#include <vector>

namespace pragmascope::test {

struct Descendant {
    pid_t id;
    std::string name;
};

/// Parents come before their children.
inline std::vector<Descendant> descendantsOf(qint64 ancestor) {
    if (ancestor <= 0) { // A QProcess that has ended. The whole machine descends from 0.
        return {};
    }
    std::vector<Descendant> found{{static_cast<pid_t>(ancestor), ""}};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const std::string parentLine = "\nPPid:\t" + std::to_string(found[next].id) + "\n";
        for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
            const pid_t id = QString::fromStdString(entry.path().filename()).toInt();
            if (id > 0 && contentOf(entry.path() / "status").find(parentLine) != std::string::npos) {
                found.push_back({id, QString::fromStdString(contentOf(entry.path() / "comm")).trimmed().toStdString()});
            }
        }
    }
    found.erase(found.begin());
    return found;
}

/// A zombie has ended too: a container may have nobody to wait for it.
inline bool haveEnded(const std::vector<Descendant>& processes) {
    return std::ranges::all_of(processes, [](const Descendant& process) {
        const std::string status = contentOf("/proc/" + std::to_string(process.id) + "/status");
        return status.empty() || status.find("State:\tZ") != std::string::npos;
    });
}

inline void signalAll(const std::vector<Descendant>& processes, int signal) {
    for (const Descendant& process : processes) {
        kill(process.id, signal);
    }
}

/// The first of that name.
[[nodiscard]] inline bool killAmong(const std::vector<Descendant>& processes, const std::string& name) {
    const auto found = std::ranges::find(processes, name, &Descendant::name);
    return found != processes.end() && kill(found->id, SIGKILL) == 0;
}

} // namespace pragmascope::test
