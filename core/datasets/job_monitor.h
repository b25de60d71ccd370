#pragma once

#include "core/protocol/messages.h"

#include <exception>
#include <functional>

namespace pragmascope {

/// A JobMonitor throws this to abandon the work. Whatever was half made is removed as the stack unwinds.
class Cancelled : public std::exception {};

/// Long work calls this at least every few tens of milliseconds, on the thread that started the work.
using JobMonitor = std::function<void(const Progress&)>;

} // namespace pragmascope
