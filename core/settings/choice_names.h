// How settings spell the values of a trial's enums.
#pragma once

#include "core/protocol/trial_spec.h"
#include "core/support/enum_table.h"

namespace pragmascope {

inline constexpr EnumNames<Arrivals> arrivalsNames{{Arrivals::Even, "even"}, {Arrivals::Poisson, "poisson"}};
inline constexpr EnumNames<BeginMode> beginNames{
    {BeginMode::Deferred, "deferred"}, {BeginMode::Immediate, "immediate"}, {BeginMode::Exclusive, "exclusive"}};
inline constexpr EnumNames<BusyHandler> handlerNames{{BusyHandler::Backoff, "backoff"}, {BusyHandler::Fixed, "fixed"}};
inline constexpr EnumNames<ConnectionMode> connectionModeNames{{ConnectionMode::Own, "own"},
                                                               {ConnectionMode::PerOperation, "per-operation"},
                                                               {ConnectionMode::QueuedWrites, "queued-writes"}};
inline constexpr EnumNames<OsCache> osCacheNames{
    {OsCache::Warm, "warm"}, {OsCache::Cold, "cold"}, {OsCache::Bypass, "bypass"}};
inline constexpr EnumNames<Transport> transportNames{{Transport::Direct, "direct"}, {Transport::Http, "http"}};
inline constexpr EnumNames<Replica> replicaNames{{Replica::Off, "off"}, {Replica::Litestream, "litestream"}};
inline constexpr EnumNames<Crash> crashNames{{Crash::None, "none"}, {Crash::Writer, "writer"}, {Crash::Both, "both"}};

} // namespace pragmascope
