#include "ui/sandbox/frame_motion.h"

#include "core/user_files/preferences.h"
#include "ui/diagram/pictures.h"

namespace pragmascope::sandbox {
namespace {

constexpr auto framesMoveKey = "sandbox/frames-move";

} // namespace

bool framesMove() {
    return preferences().value(framesMoveKey, true).toBool();
}

void setFramesMove(bool moves) {
    preferences().setValue(framesMoveKey, moves);
}

FrameMotion::FrameMotion() {
    setStartValue(0.0);
    setEndValue(1.0);
    setDuration(static_cast<int>(std::chrono::milliseconds(450ms).count()));
    setEasingCurve(QEasingCurve::InOutQuad);
}

void FrameMotion::begin(const Moment& moment) {
    stop();
    if (movesFrames(moment) && framesMove()) {
        start();
    }
}

} // namespace pragmascope::sandbox
