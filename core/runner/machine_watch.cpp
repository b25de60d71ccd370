#include "core/runner/machine_watch.h"

#include "core/support/host.h"

#include <fcntl.h>

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

// Every runner at work holds a shared lock on one far-off byte of this file, which every user can open. Such a lock
// holds nobody up, leaves nothing behind, and ends with its process.
constexpr auto meetingPoint = "/dev/null";
constexpr std::int64_t meetingByte = 0x70726167'6d61;

constexpr Duration reportInterval = 1s;
/// A pause this long ends its report, so that it is marked where it happened.
constexpr Duration reportedAtOnce = 200ms;

// The file system's journal is written in no process's name. A sync adds a few small requests to the sync's own.
std::int64_t journalAllowance(std::int64_t ownBytes, std::int64_t requests) {
    constexpr std::int64_t mostAmplification = 10;
    constexpr std::int64_t mostPerRequest = 16 << 10;
    return std::min(mostAmplification * ownBytes, mostPerRequest * requests);
}

} // namespace

MachineWatch::MachineWatch(OwnProcesses own, std::filesystem::path folder)
    : own_(own), folder_(std::move(folder)), meetingPoint_(meetingPoint, O_RDONLY), first_(read()) {
    host::trySetLock(meetingPoint_.number(), host::FileLock::Read, meetingByte, 1);
}

void MachineWatch::beginMeasuring() {
    addReading();
    open_ = {};
}

std::optional<Interference> MachineWatch::afterSample(Duration length, bool isTheLast) {
    open_.length += length;
    open_.paused += pauses_.take();
    if (host::lockHeldByOthers(meetingPoint_.number(), meetingByte, 1) != host::FileLock::None) {
        open_.besideAnotherCopy += length;
    }
    if (!isTheLast && open_.paused < reportedAtOnce && open_.length < reportInterval * 9 / 10) {
        return std::nullopt;
    }
    addReading();
    return std::exchange(open_, {});
}

MachineWatch::Reading MachineWatch::read() const {
    Reading reading{.own = host::usageOfTree(own_.runner), .disk = host::diskTrafficAt(folder_)};
    if (reading.own) {
        *reading.own += host::usageOf(own_.parent);
    }
    reading.cores = host::coreTimes();
    reading.at = Clock::now();
    return reading;
}

Interference MachineWatch::takenUntil(const Reading& now) const {
    Interference taken;
    if (!now.own || !first_.own) {
        return taken;
    }
    if (now.cores && first_.cores && now.cores->counted > first_.cores->counted) {
        taken.coreTime = (now.at - first_.at) * now.cores->cores;
        const Duration idle = now.cores->idle - first_.cores->idle;
        taken.stolen = now.cores->stolen - first_.cores->stolen;
        // Either way of finding the busy time can be too high. The system samples it at its ticks, which a paced group
        // can fall into step with, and it can be late in booking a core's idle time.
        const Duration unstolen = std::min(taken.coreTime, now.cores->counted - first_.cores->counted) - taken.stolen;
        const Duration busy = std::max<Duration>(unstolen - idle, 0s);
        taken.idle = taken.coreTime - taken.stolen - busy;
        taken.others = busy - (now.own->processorTime - first_.own->processorTime);
    }
    if (now.disk && first_.disk) {
        const std::int64_t ownRead = now.own->bytesRead - first_.own->bytesRead;
        const std::int64_t ownWritten =
            std::max<std::int64_t>(0, std::min(now.own->bytesDirtied - first_.own->bytesDirtied,
                                               now.own->bytesPassed - first_.own->bytesPassed));
        const std::int64_t othersRead = now.disk->bytesRead - first_.disk->bytesRead - ownRead;
        const std::int64_t othersWritten = now.disk->bytesWritten - first_.disk->bytesWritten - ownWritten -
                                           journalAllowance(ownWritten, now.disk->writes - first_.disk->writes);
        taken.ownDiskBytes = ownRead + ownWritten;
        taken.othersDiskBytes = std::max<std::int64_t>(othersRead, 0) + std::max<std::int64_t>(othersWritten, 0);
    }
    return taken;
}

void MachineWatch::addReading() {
    const Interference total = takenUntil(read());
    const auto addGrowthOf = [&](auto figure) {
        const auto highest = std::max(total.*figure, reported_.*figure);
        open_.*figure += highest - std::exchange(reported_.*figure, highest);
    };
    for (const auto time :
         {&Interference::coreTime, &Interference::idle, &Interference::others, &Interference::stolen}) {
        addGrowthOf(time);
    }
    addGrowthOf(&Interference::ownDiskBytes);
    addGrowthOf(&Interference::othersDiskBytes);
}

} // namespace pragmascope
