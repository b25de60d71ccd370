#pragma once

// A lesson's own words on slides, for presenting and for export alike.

#include "core/lessons/lesson.h"
#include "ui/diagram/slides.h"

namespace pragmascope::sandbox {

/// The page must have one.
SlideWords questionOf(const LessonPage& page);
/// Of its question, or else its text.
SlideWords explanationOf(const LessonPage& page);
QString answeredTitleOf(const Question& question);

/// For as long as `taken` are the lesson's own steps, since its words would be false of any others.
std::vector<TextSlide> textSlidesOf(const Lesson& lesson, std::span<const Step> taken);

} // namespace pragmascope::sandbox
