#pragma once

// Chooses the strips of a stack, and gives their words. cause_strips.h has the words of those from TimeShare on.

#include "ui/timeline/traces.h"

namespace pragmascope {

/// Lists the usual strips that can show anything: no WAL strip where no cell writes to a WAL, and no strip of
/// SQLITE_BUSY where no group can meet a lock.
std::vector<Strip> possibleStripsOf(const Result& result);

/// Lists the usual strips that the user chose. Until then they are the possible ones, and an overlay leaves the WAL out
/// unless the answer is about it.
std::vector<Strip> stripsOf(const Result& result);

/// Returns the strips to draw for a stack: `strips` or else those of the result, or just the one that has the focus.
std::vector<Strip> shownStripsOf(const Result& result, std::vector<Strip> strips);

QString titleOf(const Timeline& timeline, Strip strip);
/// Explains the strokes that the strip has at present.
QString keyOf(const Timeline& timeline, Strip strip, const Traces& traces);

/// If the run is over and the strip was zero throughout, returns the words that stand in its place.
std::optional<QString> textOfEmptyStrip(const Timeline& timeline, Strip strip);

/// Returns the band's figure at that time, with its unit. The text is empty where there is no sample.
QString readoutOf(const Band& band, Strip strip, double time);
/// A band's figure for the whole cell, to label its line with.
struct BandTotal {
    double value = 0;
    QString text{}; ///< The text is empty if there is no figure.
};
BandTotal totalOf(const Timeline& timeline, const Band& band, Strip strip);

/// Says whether the strip draws what the experiment compares.
bool showsHeadlineMetric(const Timeline& timeline, Strip strip);

} // namespace pragmascope
