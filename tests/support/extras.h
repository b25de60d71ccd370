#pragma once

#include "core/protocol/extras.h"
#include "tests/support/checks.h"

/// Skips the test, naming what to install, unless that Extra is installed.
#define SKIP_WITHOUT(extra)                                                                                            \
    do {                                                                                                               \
        if (!pragmascope::findExtra(extra)) {                                                                          \
            QSKIP(pragmascope::describeLackOf(extra).c_str());                                                         \
        }                                                                                                              \
    } while (false)
