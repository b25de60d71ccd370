#include "core/preload/connection_layout.h"

#include "core/record_channel/channel.h"

#include <cstdint>
#include <cstring>

namespace pragmascope::record {
namespace {

template <class T>
T memberAt(const sqlite3* connection, std::size_t offset) {
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion): T may be a pointer
    std::memcpy(&value, reinterpret_cast<const char*>(connection) + offset, sizeof(T));
    return value;
}

// Returns the first offset after `after` that holds the value, or zero.
template <class T>
std::size_t offsetOf(T value, const sqlite3* connection, std::size_t bytes, std::size_t after = 0) {
    for (std::size_t offset = after + alignof(T); offset + alignof(T) <= bytes; offset += alignof(T)) {
        if (memberAt<T>(connection, offset) == value) {
            return offset;
        }
    }
    return 0;
}

int markingHook(unsigned /*event*/, void* /*context*/, void* /*subject*/, void* /*detail*/) {
    return 0;
}

int markingHandler(void* /*context*/, int /*tries*/) {
    return 0;
}

} // namespace

std::optional<ConnectionLayout> ConnectionLayout::measure(const sqlite3_api_routines& api) {
    constexpr int firstVersionWithTraceV2 = 3'014'000;
    if (api.libversion_number() < firstVersionWithTraceV2 || !api.trace_v2 || !api.expanded_sql) {
        return std::nullopt;
    }
    sqlite3* scratch = nullptr;
    ConnectionLayout layout;
    bool found = false;
    if (api.open_v2(":memory:", &scratch, SQLITE_OPEN_READWRITE, nullptr) == SQLITE_OK) {
        const std::size_t bytes = api.msize(scratch);
        found = layout.findHook(api, scratch, bytes);
        layout.findBusyHandler(api, scratch, bytes);
    }
    api.close(scratch);
    return found ? std::optional(layout) : std::nullopt;
}

bool ConnectionLayout::findHook(const sqlite3_api_routines& api, sqlite3* scratch, std::size_t bytes) {
    // Other members can hold either mask by chance, but only the mask itself holds both in turn.
    constexpr std::uint8_t firstMask = SQLITE_TRACE_STMT | SQLITE_TRACE_ROW;
    constexpr std::uint8_t secondMask = SQLITE_TRACE_PROFILE | SQLITE_TRACE_ROW;
    do {
        api.trace_v2(scratch, firstMask, markingHook, this);
        mask_ = offsetOf(firstMask, scratch, bytes, mask_);
        api.trace_v2(scratch, secondMask, markingHook, this);
    } while (mask_ != 0 && memberAt<std::uint8_t>(scratch, mask_) != secondMask);
    callback_ = offsetOf<TraceCallback>(markingHook, scratch, bytes);
    context_ = offsetOf<void*>(this, scratch, bytes);
    return mask_ != 0 && callback_ != 0 && context_ != 0;
}

void ConnectionLayout::findBusyHandler(const sqlite3_api_routines& api, sqlite3* scratch, std::size_t bytes) {
    constexpr int markingTimeout = 1'234'567'891;
    api.busy_handler(scratch, markingHandler, nullptr);
    busyHandler_ = offsetOf(&markingHandler, scratch, bytes);
    api.busy_timeout(scratch, markingTimeout);
    busyTimeout_ = offsetOf(markingTimeout, scratch, bytes);
    usualBusyHandler_ = memberAt<const void*>(scratch, busyHandler_);
}

TraceHook ConnectionLayout::hookOf(const sqlite3* connection) const {
    return {memberAt<std::uint8_t>(connection, mask_), memberAt<TraceCallback>(connection, callback_),
            memberAt<void*>(connection, context_)};
}

int ConnectionLayout::busyTimeoutOf(const sqlite3* connection) const {
    if (busyHandler_ == 0 || busyTimeout_ == 0) {
        return EventHead::unknown;
    }
    const auto* handler = memberAt<const void*>(connection, busyHandler_);
    return handler && handler != usualBusyHandler_ ? EventHead::ownBusyHandler
                                                   : memberAt<int>(connection, busyTimeout_);
}

} // namespace pragmascope::record
