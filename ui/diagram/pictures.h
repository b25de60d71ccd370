#pragma once

// The pictures of a moment in the sandbox. Each has a source file of its own.

#include "ui/diagram/box_row.h"
#include "ui/diagram/canvas.h"

namespace pragmascope::sandbox {

/// Paints a connection's card: its state, what it last read and its last statements. The lowest `reserved` pixels of
/// the card stay free.
void paintConnection(Canvas& canvas, const QRect& card, const std::string& name, int reserved = 0);

/// Describes the connection in sentences, with the first rows that it last read.
QString describeConnection(const Scene& scene, const std::string& name);

/// Returns where `paintFile` puts the pages.
BoxRow pageRowIn(const QRect& card, const Scene& scene);
/// Paints the pages of the database file.
void paintFile(Canvas& canvas, const QRect& card);
/// Paints the lock slots of the wal-index, or else the ladder of locks on the database file.
void paintLocks(Canvas& canvas, const QRect& card);

/// Returns where `paintLog` puts the frames, or outside WAL mode the journal's pages.
BoxRow frameRowIn(const QRect& card, const Scene& scene);
/// Returns where the frames were just before the moment.
BoxRow earlierFrameRowIn(const QRect& card, const Scene& scene);
/// Paints the write-ahead log with its readers, or else the rollback journal.
void paintLog(Canvas& canvas, const QRect& card);

/// These are the cards between which something can be drawn.
struct LinkedCards {
    QRect acting; ///< This is the card of the connection that took the step. It is empty if none is on show.
    QRect log;
    QRect file;
};
/// Whether frames are appended, copied or dropped at this moment.
bool movesFrames(const Moment& moment);
/// Paints, over the cards, the way from a reader to the pages that answered it, and the frames that are on the move.
void paintLinks(Canvas& canvas, const LinkedCards& cards);

/// Paints all the pictures into `area`. In an area that is taller than it is wide, they stand one below the other.
void paintScene(Canvas& canvas, const QRect& area);
/// Returns the height that `paintScene` needs where the pictures stand one below the other.
int stackedHeightOf(const Scene& scene);
/// Counts the connections that `paintScene` has no room for.
std::int64_t connectionsLeftOut(const Scene& scene);
/// Says in words what `paintScene` shows.
QString describeScene(const Scene& scene);

} // namespace pragmascope::sandbox
