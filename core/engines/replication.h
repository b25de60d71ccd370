#pragma once

#include "core/runner/trial.h"

namespace pragmascope::engines {

/// Measures a trial on SQLite with Litestream beside it, then crashes and restores if the trial asks for that. The
/// process must have no other thread.
Done measureReplicated(const TrialContext& context, const GatewayMaker& makeGateway);

} // namespace pragmascope::engines
