#pragma once

#include "ui/timeline/timeline_frame.h"

#include <QWidget>

#include <span>

class QCPAxisRect;
class QCPGraph;
class QCPPainter;
class QCustomPlot;

namespace pragmascope {

/// Returns the version of QCustomPlot.
QString plottingLibraryVersion();

/// Draws strips of a timeline on one time axis with QCustomPlot. It takes no input; TimelineChart adds that.
class TimelinePlot : public QWidget {
public:
    struct Scene {
        Timeline timeline;
        std::vector<Strip> strips; ///< There is at least one. Those that were zero throughout are folded.
        TimeRange range;
        const Theme* theme;
        std::optional<std::size_t> selectedCell{};
        QString placeholder{}; ///< The placeholder is shown while there are no samples.
    };

    TimelinePlot();

    /// The scene's result must stay unchanged until the next call, since a resize redraws from it.
    void setScene(const Scene& scene);
    void setCursorTime(std::optional<double> time);
    /// Call this only once the plot has a scene.
    TimelineFrame frame() const;
    const Scene& scene() const { return scene_.value(); }

    /// Paints the strips for export. `size` is in the painter's pixels, from its origin.
    void paint(QCPPainter& painter, QSize size);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct StripPlot {
        Strip strip;
        QCPAxisRect* area;
        Traces traces{};
        std::map<TraceKey, QCPGraph*> graphs{};
    };

    void arrangeStrips();
    void addStrip(Strip strip);
    void addDecorations();
    void load(QSize size);
    void loadStrip(StripPlot& strip, QSize plotSize);

    QCustomPlot* plot_;
    std::vector<StripPlot> strips_;
    std::optional<Scene> scene_;
    std::optional<double> cursorTime_;
    bool tight_ = false;
    BandHeading heading_;
    int legend_ = 0;
    std::vector<TimelineFrame::FoldedStrip> folded_;
};

} // namespace pragmascope
