#include "ui/sandbox/sandbox_deck.h"

#include "ui/diagram/slides.h"

namespace pragmascope::sandbox {

SandboxDeck::SandboxDeck(Playhead& playhead, const ThemeManager& themes) : playhead_(playhead), themes_(themes) {
    connect(&playhead, &Playhead::changed, this, &Deck::changed);
    connect(&playhead, &Playhead::moved, this, &Deck::changed);
}

void SandboxDeck::paint(QPainter& painter, QSize size, double /*scale*/) {
    const Scene scene = playhead_.scene();
    Canvas canvas(painter, themes_.theme(), scene);
    paintSlide(canvas, size, slideOf(scene.transcript, scene.focus.moment));
}

void SandboxDeck::move(Move move) {
    if (move == Move::Back || move == Move::Forward) {
        playhead_.stepBy(move == Move::Back ? -1 : 1);
    } else {
        playhead_.goTo(move == Move::First ? 0 : playhead_.destination());
    }
}

QString SandboxDeck::position() const {
    return QString("%1 of %2").arg(playhead_.scene().moment().stepsTaken).arg(playhead_.run().steps().size());
}

QString SandboxDeck::description() const {
    return slideOf(playhead_.run().transcript(), playhead_.scene().focus.moment).description();
}

} // namespace pragmascope::sandbox
