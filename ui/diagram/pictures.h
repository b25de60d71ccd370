#pragma once

// The three pictures of a moment in the sandbox. Each has a source file of its own.

#include "ui/diagram/box_row.h"
#include "ui/diagram/canvas.h"

namespace pragmascope::sandbox {

/// Paints a connection's card: its state, what it last read and its last statements. The lowest `reserved` pixels of
/// the card stay free.
void paintConnection(Canvas& canvas, const QRect& card, const std::string& name, int reserved = 0);

/// Describes the connection in words, with the rows that it last read.
QString describeConnection(const Scene& scene, const std::string& name);

/// Returns where `paintFile` puts the pages.
BoxRow pageRowIn(const QRect& card, const Scene& scene);
/// Paints the pages of the database file.
void paintFile(Canvas& canvas, const QRect& card);
/// Paints the lock slots of the wal-index, or else the ladder of locks on the database file.
void paintLocks(Canvas& canvas, const QRect& card);

/// Returns where `paintLog` puts the frames. The row is empty outside WAL mode.
BoxRow frameRowIn(const QRect& card, const Scene& scene);
/// Paints the write-ahead log with its readers, or else the rollback journal.
void paintLog(Canvas& canvas, const QRect& card);
/// Paints the header of the frame in focus. The focus must have a frame.
void paintFrameHeader(Canvas& canvas, const QRect& card);

} // namespace pragmascope::sandbox
