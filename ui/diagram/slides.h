#pragma once

// A slide is a moment of the sandbox as a picture that stands alone. Any thread can draw slides, without a display.

#include "ui/diagram/canvas.h"
#include "ui/figures/figure.h"

namespace pragmascope::sandbox {

struct SlideWords {
    QString title;
    QString text;
    bool alarming = false;
    QStringList choices{}; ///< Only a question has choices.
};

/// A text slide is an extra slide that puts its words over the picture as it is after `afterSteps` steps.
struct TextSlide {
    std::size_t afterSteps = 0;
    SlideWords words;
};

/// The title is the moment's caption or else its step, and the text is its narration.
SlideWords wordsOf(const Moment& moment);
void paintSlide(Canvas& canvas, QSize size, const SlideWords& words);

QByteArray renderSlide(const Transcript& transcript, const Focus& focus, ImageFormat format,
                       const Theme& theme = Theme::light());

/// Throws InputError if a script has too many steps to be made into slides.
void requireRoomForSlides(std::size_t steps);
/// Returns a PDF with a page for each moment, and for each of the `textSlides`, which must be in order.
QByteArray renderSlides(const Transcript& transcript, const Theme& theme, std::span<const TextSlide> textSlides = {});

} // namespace pragmascope::sandbox
