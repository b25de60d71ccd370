#pragma once

// Draws slides. Any thread can do so, without a display.

#include "ui/diagram/canvas.h"
#include "ui/diagram/lesson_slides.h"
#include "ui/figures/figure.h"

namespace pragmascope::sandbox {

/// The canvas's scene must be at the slide's moment. `lesson` names the lesson above a title or a recap.
void paintSlide(Canvas& canvas, QSize size, const Slide& slide, const QString& lesson = {});

QByteArray renderSlide(const Transcript& transcript, const Focus& focus, ImageFormat format,
                       const Theme& theme = Theme::light());

/// Throws InputError if there are too many steps to be made into slides.
void requireRoomForSlides(std::size_t steps);
/// Returns a PDF with a page for each slide.
QByteArray renderSlides(std::span<const PlayedLesson> lessons, const Theme& theme = Theme::light());

} // namespace pragmascope::sandbox
