#pragma once

// These functions put a lesson's own words on slides, for presenting and for export alike.

#include "core/lessons/lesson.h"
#include "ui/diagram/slides.h"

namespace pragmascope::sandbox {

/// Returns the slide that asks the page's question, which the page must have.
SlideWords questionOf(const LessonPage& page);
/// The slide has the explanation of the page's question, or else the page's text.
SlideWords explanationOf(const LessonPage& page);
QString answeredTitleOf(const Question& question);

/// The slides stop where `taken` departs from the lesson's steps, since the lesson's words would then be false.
std::vector<TextSlide> textSlidesOf(const Lesson& lesson, std::span<const Step> taken);

} // namespace pragmascope::sandbox
