#pragma once

// The lessons' questions on paper. Any thread may call these functions.

#include "core/lessons/lesson.h"

#include <QByteArray>

namespace pragmascope::sandbox {

/// Returns a PDF with each question, its text and its picture, and no answer or explanation. Throws InputError if no
/// lesson has a question.
QByteArray worksheetOf(std::span<const PlayedLesson> lessons);
/// Returns a PDF with the answers and their explanations, numbered as in the worksheet.
QByteArray answerKeyOf(std::span<const PlayedLesson> lessons);

} // namespace pragmascope::sandbox
