#pragma once

#include "ui/timeline/timeline_labels.h"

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
        TimeRange range;
        const Theme* theme;
        std::optional<std::size_t> selectedCell{};
        QString placeholder{}; ///< The placeholder is shown while there are no samples.
    };

    explicit TimelinePlot(std::span<const Strip> strips, QWidget* parent = nullptr);

    /// The scene's result must stay unchanged until the next call, since a resize redraws from it.
    void setScene(const Scene& scene);
    void setCursorTime(std::optional<double> time);
    TimelineFrame frame() const;

    /// Paints the strips for export. `size` is in the painter's pixels, from its origin.
    void paint(QCPPainter& painter, QSize size);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct StripPlot {
        Strip strip;
        QCPAxisRect* area;
        std::map<TraceKey, QCPGraph*> graphs{};
    };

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
};

} // namespace pragmascope
