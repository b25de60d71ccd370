#pragma once

// A moment of the sandbox as a picture that stands alone. Any thread, and no display.

#include "ui/diagram/canvas.h"
#include "ui/figures/figure.h"

namespace pragmascope::sandbox {

struct SlideWords {
    QString title;
    QString text;
    bool alarming = false;
    QStringList choices{}; ///< Of a question.
};

/// A slide of its own, on the picture as it is after so many steps.
struct TextSlide {
    std::size_t afterSteps = 0;
    SlideWords words;
};

/// The caption or the step, and its narration.
SlideWords wordsOf(const Moment& moment);
void paintSlide(Canvas& canvas, QSize size, const SlideWords& words);

QByteArray renderSlide(const Transcript& transcript, const Focus& focus, ImageFormat format,
                       const Theme& theme = Theme::light());

/// Throws InputError past the limit.
void requireRoomForSlides(std::size_t steps);
/// A PDF with a page for each moment, and for each of the `textSlides`, which are in order.
QByteArray renderSlides(const Transcript& transcript, const Theme& theme, std::span<const TextSlide> textSlides = {});

} // namespace pragmascope::sandbox
