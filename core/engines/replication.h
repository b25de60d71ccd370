#pragma once

#include "core/runner/trial.h"

namespace pragmascope::engines {

/// A trial on SQLite with Litestream beside it, and then its crash and restore, if it asks for one. The process must
/// have no other thread.
Done measureReplicated(const TrialSite& site, const GatewayMaker& makeGateway);

} // namespace pragmascope::engines
