#include "ui/report/pdf_chart.h"

#include "ui/report/pdf_text.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPicture>

namespace pragmascope {
namespace {

/// Passes what a picture draws on to the page. Played straight onto the page, a picture would replace the page's clip
/// with its own and choose its own fonts.
class ChartRelay : public QPaintEngine {
public:
    ChartRelay(QPainter& page, const QRectF& place, double scale)
        : QPaintEngine(AllFeatures), page_(page), place_(place),
          toPage_(scale, 0, 0, scale, place.left(), place.top()) {}

    bool begin(QPaintDevice* /*device*/) override {
        page_.save();
        return true;
    }
    bool end() override {
        page_.restore();
        return true;
    }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& changed) override { stale_ |= changed.state(); }

    void drawPath(const QPainterPath& path) override { page().drawPath(path); }
    void drawPixmap(const QRectF& area, const QPixmap& pixmap, const QRectF& source) override {
        page().drawPixmap(area, pixmap, source);
    }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        if (mode == PolylineMode) {
            page().drawPolyline(points, count);
        } else {
            page().drawPolygon(points, count, mode == WindingMode ? Qt::WindingFill : Qt::OddEvenFill);
        }
    }

    void drawTextItem(const QPointF& baseline, const QTextItem& item) override {
        const QString text = item.text();
        const QFont font = copyableFont(item.font(), text);
        const double width = unwrappedWidthOf(text, font);
        if (width <= 0) {
            return;
        }
        // The copyable font is not kerned, so the text is narrowed to the room that the chart measured for it.
        page().translate(baseline);
        page_.scale(std::min(item.width() / width, 1.0), 1);
        page_.setFont(font);
        page_.drawText(QPointF(), text);
        stale_ |= DirtyTransform;
    }

private:
    /// Returns the page's painter, after bringing it into the picture's present state.
    QPainter& page() {
        const QPainter& source = *painter();
        if (stale_.testAnyFlags(DirtyClipEnabled | DirtyClipPath | DirtyClipRegion)) {
            // Charts clip only to rectangles.
            const QRectF asked = (source.transform() * toPage_).mapRect(source.clipBoundingRect());
            page_.resetTransform();
            page_.setClipRect(source.hasClipping() ? asked & place_ : place_);
            stale_ |= DirtyTransform;
        }
        if (stale_.testFlag(DirtyTransform)) {
            page_.setTransform(source.transform() * toPage_);
        }
        page_.setPen(source.pen());
        page_.setBrush(source.brush());
        page_.setOpacity(source.opacity());
        stale_ = {};
        return page_;
    }

    QPainter& page_;
    QRectF place_;
    QTransform toPage_;
    DirtyFlags stale_ = AllDirty;
};

class RelayDevice : public QPaintDevice {
public:
    RelayDevice(ChartRelay& relay, const QPicture& picture) : relay_(relay), picture_(picture) {}

    QPaintEngine* paintEngine() const override { return &relay_; }

private:
    // At any other resolution than its own, a picture scales itself.
    int metric(PaintDeviceMetric which) const override {
        switch (which) {
        case PdmDpiX:
        case PdmPhysicalDpiX:
            return picture_.logicalDpiX();
        case PdmDpiY:
        case PdmPhysicalDpiY:
            return picture_.logicalDpiY();
        case PdmDevicePixelRatioScaled:
            return static_cast<int>(devicePixelRatioFScale());
        default:
            return 1;
        }
    }

    ChartRelay& relay_;
    const QPicture& picture_;
};

} // namespace

void playChart(QPainter& painter, const Report::Chart& chart, const QRectF& place) {
    QPicture picture;
    picture.setData(chart.drawn.constData(), static_cast<uint>(chart.drawn.size()));
    ChartRelay relay(painter, place, place.width() / chart.size.width());
    RelayDevice device(relay, picture);
    QPainter player(&device);
    picture.play(&player);
}

} // namespace pragmascope
