#include "core/engines/litestream.h"

#include "core/datasets/files.h"
#include "core/protocol/extras.h"
#include "core/support/errors.h"
#include "core/support/random.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope::engines {

Litestream::Litestream(const fs::path& database, std::uint64_t seed, const JobMonitor& monitor)
    : program_(requireExtra(Extra::Litestream)), database_(fs::absolute(database)) {
    Subprocess asked(launchOf({"version"}));
    asked.awaitSuccess(monitor, Phase::StartingServer);
    const std::string version = asked.log();
    software_ = {"Litestream", version.substr(0, version.find('\n')), "file replica, default intervals of 1 s"};
    if (version.starts_with("v0.3.") || version.starts_with("v0.4.")) {
        throw InputError(program_.string() + " is Litestream " + software_.version + ", and Pragmascope needs 0.5");
    }

    // JSON is YAML, and a URL on the command line would mangle a path with a space.
    const nlohmann::json entry{{"path", database_}, {"replica", {{"path", beside("replica")}}}};
    FileDescriptor(beside("litestream.yml"), O_WRONLY | O_CREAT | O_TRUNC)
        .writeAt(0, nlohmann::json{{"dbs", nlohmann::json::array({entry})}}.dump());
    process_.emplace(launchOf({"replicate", "-no-expand-env", "-config", beside("litestream.yml")}));

    const auto waitAMoment = [&] {
        monitor({Phase::StartingServer});
        process_->failIfEnded("did not start");
        std::this_thread::sleep_for(5ms);
    };
    // A slow disk takes about a second for 10 MB.
    const Duration timeout = 30s + 1s * (sizeOf(database_) / 10'000'000);
    for (const TimePoint deadline = Clock::now() + timeout; !hasReplicated(); waitAMoment()) {
        if (Clock::now() > deadline) {
            process_->fail("made no first copy");
        }
    }
    for (const TimePoint moment = Clock::now() + 1ms * Random(seed).between(0, 999); Clock::now() < moment;) {
        waitAMoment();
    }
}

void Litestream::finish(const JobMonitor& monitor) {
    throwIfDown();
    process_->send(SIGTERM);
    process_->awaitSuccess(monitor, Phase::Restoring);
}

fs::path Litestream::restore(const JobMonitor& monitor) const {
    fs::path restored = beside("restored.sqlite");
    Launch launch =
        launchOf({"restore", "-no-expand-env", "-config", beside("litestream.yml"), "-o", restored, database_});
    launch.title = "Litestream's restore";
    Subprocess(std::move(launch)).awaitSuccess(monitor, Phase::Restoring);
    return restored;
}

Launch Litestream::launchOf(std::vector<std::string> arguments) const {
    return {
        .title = "Litestream", .program = program_, .arguments = std::move(arguments), .log = beside("litestream.log")};
}

// Litestream names a file .ltx only once it is whole.
bool Litestream::hasReplicated() const {
    std::error_code notYet;
    return std::ranges::any_of(fs::directory_iterator(beside("replica") / "ltx/0", notYet),
                               [](const fs::directory_entry& file) { return file.path().extension() == ".ltx"; });
}

} // namespace pragmascope::engines
