#pragma once

// Waits that keep the event loop turning, so that runners are heard and windows are drawn meanwhile.

#include "core/driver/run.h"

#include <functional>

class QWidget;

namespace pragmascope::bench {

void waitFor(Duration duration);

/// Tests `condition` whenever the run advances. Throws if the run ends first, or no trial ends for minutes.
void waitUntil(const Run& run, const std::string& goal, const std::function<bool()>& condition);

/// From `action` until `condition` holds and the whole window has been painted. Throws after a minute.
double secondsUntil(QWidget& window, const std::function<void()>& action, const std::function<bool()>& condition);

/// Clicks the button of that name that is on show.
void click(const QWidget& window, const char* name);
/// Until `progress().activity` is this.
void waitForActivity(const Run& run, const std::string& activity);

/// Throws if the run fails.
void waitUntilFinished(const Run& run);

} // namespace pragmascope::bench
