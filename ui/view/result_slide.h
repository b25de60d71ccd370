#pragma once

#include "ui/figures/figure.h"

class QPainter;

namespace pragmascope {

/// Paints a result on a slide: its question before it has figures, then large live numbers, and at last its answer.
class ResultSlide {
public:
    /// A whole screen of chart takes long enough to draw that a run would feel it at every sample.
    static constexpr std::chrono::milliseconds redrawInterval{1000};

    struct Subject {
        const Result& result;
        std::optional<Figure::Chart> chart; ///< This is empty until something has been measured.
        std::size_t cell = 0;
        std::size_t group = 0;
    };

    /// See Deck::paint for `size` and `scale`.
    void paint(QPainter& painter, QSize size, double scale, const Theme& theme, const Subject& subject);
    /// The chart is kept from one painting to the next, until this is called.
    void forgetChart() { chart_ = {}; }

    static QString titleOf(const Result& result);

private:
    QImage chart_;
};

} // namespace pragmascope
