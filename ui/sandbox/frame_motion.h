#pragma once

#include "core/lessons/transcript.h"

#include <QVariantAnimation>

namespace pragmascope::sandbox {

/// Whether frames move on screen. The choice is kept in the preferences.
bool framesMove();
void setFramesMove(bool moves);

/// Gives Focus::motion for the moment on show.
class FrameMotion : public QVariantAnimation {
public:
    FrameMotion();

    /// Starts the motion, if the moment moves frames and the user wants to see that. Otherwise ends any motion.
    void begin(const Moment& moment);
    double progress() const { return state() == Running ? currentValue().toDouble() : 1; }
};

} // namespace pragmascope::sandbox
