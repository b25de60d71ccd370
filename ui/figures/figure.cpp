#include "ui/figures/figure.h"

#include "core/findings/leading_findings.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/summary_table.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "ui/cell_charts/drawing_frame.h"
#include "ui/cell_charts/drawing_view.h"
#include "ui/cell_charts/drawings.h"
#include "ui/cell_charts/fewer_rows.h"
#include "ui/cell_charts/worker_chart.h"
#include "ui/lanes/lanes_picture.h"
#include "ui/statements/statement_pictures.h"
#include "ui/timeline/strips.h"
#include "ui/timeline/timeline_plot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/paper.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QPicture>

#include <qcustomplot.h>

namespace pragmascope {
namespace {

bool isSlide(const Figure& figure) {
    return figure.size.width() >= figureSizes.front().pixels.width();
}

QMargins marginsOf(const Figure& figure) {
    if (figure.bare) {
        return {0, 0, space::small, 0}; // The last tick's label reaches past its plot.
    }
    return isSlide(figure) ? QMargins(32, space::huge, 32, space::large) : QMargins() + space::large;
}

/// Fills the page from its edges inwards; what is left is the chart's.
// A chart must not be headed by a claim about lines that the user has hidden.
bool drawsTheAnswer(const Result& result, const Answer& answer) {
    const Axis* compared = result.experiment.comparedAxis();
    return !compared || result.charts.hiddenSeries.empty() ||
           (result.isCharted(result.cells[answer.cell]) &&
            result.charts.showsSeries(static_cast<int>(result.experiment.baselinePosition())) &&
            compared->values.size() - result.charts.hiddenSeries.size() > 1);
}

class FigurePainter {
public:
    FigurePainter(QCPPainter& painter, const Result& result, const Figure& figure)
        : painter_(painter), result_(result), figure_(figure), theme_(*figure.theme),
          free_(QRect({}, figure.size) - marginsOf(figure)) {}

    void paint() {
        painter_.fillRect(QRect({}, figure_.size), theme_.surface);
        if (!figure_.bare) {
            const std::optional<Answer> answer = answerOf(result_);
            paintHeading(answer);
            paintCaption(answer);
        }
        if (const auto* cells = std::get_if<Figure::Cells>(&figure_.chart)) {
            paintDrawing(drawingOf(result_, cells->kind, cells->metric));
        } else if (const auto* drawn = std::get_if<Figure::Drawn>(&figure_.chart)) {
            paintDrawing(drawn->drawing);
        } else if (std::holds_alternative<Figure::TimeSplit>(figure_.chart)) {
            paintDrawing(drawTimeSplit(result_));
        } else if (const auto* lanes = std::get_if<Figure::Lanes>(&figure_.chart)) {
            free_.setTop(free_.top() + (figure_.bare ? 0 : space::small));
            write(result_.watch() ? "What each process did" : "What each connection did", TextStyle::Strong,
                  theme_.text, Qt::AlignTop);
            LanesPicture(result_, cellsWithLanes(result_, lanes->cell), lanes->range,
                         free_.adjusted(-space::medium, 0, 0, 0))
                .paint(painter_, theme_);
        } else if (const auto* statements = std::get_if<Figure::Statements>(&figure_.chart)) {
            paintDrawing(drawStatements(cellWithStatements(result_, statements->cell)));
        } else if (const auto* blocking = std::get_if<Figure::Blocking>(&figure_.chart)) {
            paintBlockingOf(cellWithStatements(result_, blocking->cell));
        } else if (const auto* workers = std::get_if<Figure::Workers>(&figure_.chart)) {
            write(workerChartTitleOf(result_, workers->group), TextStyle::Strong, theme_.text, Qt::AlignTop);
            write(std::string(workerChartKey), TextStyle::Caption, theme_.mutedText, Qt::AlignTop);
            paintWorkers(painter_, free_.adjusted(0, space::small, 0, 0), result_, workers->group, theme_);
        } else {
            paintStrips(std::get<Figure::Stack>(figure_.chart));
        }
    }

private:
    void write(const std::string& text, TextStyle style, const QColor& color, Qt::AlignmentFlag edge,
               int mostLines = 3) {
        painter_.setFont(fontOf(style));
        painter_.setPen(color);
        const int room = mostLines * (isSlide(figure_) ? free_.width() : 2 * free_.width());
        const QString shown = painter_.fontMetrics().elidedText(qt(text).replace('\n', ' '), Qt::ElideRight, room);
        const int flags = Qt::AlignLeft | Qt::TextWordWrap | static_cast<int>(edge);
        const QRect used = painter_.boundingRect(free_, flags, shown);
        painter_.drawText(edge == Qt::AlignTop ? balanced(shown, flags) : free_, flags, shown);
        if (edge == Qt::AlignTop) {
            free_.setTop(used.bottom() + space::tiny);
        } else {
            free_.setBottom(used.top() - space::tiny);
        }
    }

    // Narrows the free room as far as it goes without another line, so that no word is left alone on the last.
    QRect balanced(const QString& text, int flags) const {
        constexpr int step = 40;
        const auto heightIn = [&](const QRect& room) { return painter_.boundingRect(room, flags, text).height(); };
        QRect room = free_;
        while (room.width() > free_.width() * 3 / 4 && heightIn(room.adjusted(0, 0, -step, 0)) == heightIn(free_)) {
            room.setWidth(room.width() - step);
        }
        return room;
    }

    void paintHeading(const std::optional<Answer>& answer) {
        constexpr qsizetype longestLargeTitle = 80;
        const std::string& chosen = result_.charts.title;
        const QString title = chosen.empty() ? defaultTitleOf(result_) : qt(chosen);
        const bool large = isSlide(figure_) && title.size() <= longestLargeTitle;
        write(title.toStdString(), large ? TextStyle::Figure : TextStyle::Headline, theme_.text, Qt::AlignTop);
        std::vector<std::string> below;
        if (const auto* drawn = std::get_if<Figure::Drawn>(&figure_.chart)) {
            below = {drawn->subtitle};
        } else if (answer && drawsTheAnswer(result_, *answer)) {
            below = {chosen.empty() ? "" : answer->sentence + ".", answer->details};
        } else if (result_.mode == Mode::Live && result_.cells.size() > 1) {
            below = {"The settings were changed by hand at each dashed line."};
        }
        if (const std::string text = joined(below, " "); result_.charts.subtitle && !text.empty()) {
            write(text, isSlide(figure_) ? TextStyle::Prose : TextStyle::Body, theme_.secondaryText, Qt::AlignTop);
        }
        free_.setTop(free_.top() + space::small);
    }

    void paintCaption(const std::optional<Answer>& answer) {
        const auto* cells = std::get_if<Figure::Cells>(&figure_.chart);
        const bool drawsPublished =
            cells ? cells->kind == CellChart::Published || (cells->kind == CellChart::Bars && result_.charts.published)
                  : std::holds_alternative<Figure::Stack>(figure_.chart) && result_.charts.published;
        // Other people's figures keep their credit, and settings that did not apply their warning, whatever is chosen.
        for (const std::string& source :
             drawsPublished ? summaryTableOf(result_, PublishedColumns::All).sources : std::vector<std::string>()) {
            write("Published: " + source, TextStyle::Caption, theme_.mutedText, Qt::AlignBottom);
        }
        if (result_.charts.footer) {
            write(describeMachine(result_), TextStyle::Caption, theme_.mutedText, Qt::AlignBottom);
            const auto* drawn = std::get_if<Figure::Drawn>(&figure_.chart);
            write(drawn ? drawn->conditions : result_.title() + " · " + describeSettings(result_, firstCellShown()),
                  TextStyle::Caption, theme_.mutedText, Qt::AlignBottom);
        }
        // A model is labelled as one, whatever is chosen.
        std::vector<std::string> warnings{describeDeviations(result_)};
        if (const std::string models = describeModelledDisks(result_); !result_.charts.footer && !models.empty()) {
            warnings.push_back(capitalised(models) + ".");
        }
        if (answer && result_.charts.subtitle) {
            warnings.push_back(answer->badge.empty() ? "" : answer->badge + ".");
            warnings.push_back(answer->hasVerdict ? "" : answer->evidence);
            std::ranges::transform(answer->caveats, std::back_inserter(warnings), &Caveat::text);
        }
        if (const std::string text = joined(warnings, " "); !text.empty()) {
            write(text, TextStyle::Caption, theme_.secondaryText, Qt::AlignBottom);
        }
        free_.setBottom(free_.bottom() - space::small);
    }

    std::size_t firstCellShown() const {
        const auto* stack = std::get_if<Figure::Stack>(&figure_.chart);
        if (!stack || result_.mode != Mode::Live) {
            return 0;
        }
        const Timeline timeline(result_, 0);
        return timeline.markers(stack->range.value_or(timeline.extent())).front().band->cell;
    }

    void paintDrawing(Drawing drawing) {
        free_.setTop(free_.top() + (figure_.bare ? 0 : space::small));
        write(drawing.title.toStdString(), TextStyle::Strong, theme_.text, Qt::AlignTop);
        if (!drawing.key.isEmpty()) {
            write(drawing.key.toStdString(), TextStyle::Caption, theme_.mutedText, Qt::AlignTop);
        }
        if (DrawingFrame(drawing, free_.size()).leastHeight() > free_.height() && drawing.rows > 0) {
            constexpr QSize sentence(0, 20);
            const QString left = keepAtMostRows(drawing, DrawingFrame(drawing, free_.size() - sentence).rowsThatFit());
            write(left.toStdString() + " " + whereToSeeEveryCase(result_), TextStyle::Small, theme_.text, Qt::AlignTop);
        }
        DrawingView view;
        view.setDrawing(std::move(drawing), theme_);
        view.paint(painter_, free_.adjusted(-space::medium, 0, 0, 0));
    }

    void paintBlockingOf(const CellResult* cell) {
        write("Who blocked whom" + (cell && result_.cells.size() > 1 ? ": " + cell->cell.label : ""), TextStyle::Strong,
              theme_.text, Qt::AlignTop);
        paintBlocking(painter_, free_.adjusted(1, space::small, -1, 0), cell, theme_);
    }

    void paintKeyToNumbers(const Timeline& timeline, TimeRange range) {
        constexpr int mostLines = 8;
        constexpr int mostEntries = 48;
        QStringList entries;
        for (const Band& band : timeline.bands()) {
            if (band.time.to > range.from && band.time.from < range.to) {
                const QString entry =
                    QString::number(band.cell + 1) + ":" + QChar(QChar::Nbsp) + fullLabelOf(result_.cells[band.cell]);
                entries.push_back(entry);
            }
        }
        if (entries.size() > mostEntries) {
            return; // The chart itself says where to see so many cases.
        }
        write(entries.join("; ").toStdString(), TextStyle::Caption, theme_.secondaryText, Qt::AlignBottom, mostLines);
    }

    void paintStrips(const Figure::Stack& stack) {
        const std::vector<Strip> strips = shownStripsOf(result_, stack.strips);
        const Timeline timeline(result_, stack.group, strips);
        TimeRange range = stack.range.value_or(timeline.extent());
        // The window leaves room for what live play has yet to measure.
        range.to = std::max(std::min(range.to, timeline.extent().to), range.from + 0.001);
        const int plotWidth = free_.width() + 2 * space::medium - TimelineFrame::left - TimelineFrame::right;
        if (headingOf(timeline, range, plotWidth).numbered) {
            paintKeyToNumbers(timeline, range);
        }
        TimelinePlot plot;
        plot.setScene({timeline, strips, range, &theme_});
        // The strips' titles are indented; this lines them up with the heading.
        const QRect area = free_.adjusted(-space::medium, 0, space::medium, 0);
        painter_.translate(area.topLeft());
        plot.paint(painter_, area.size());
    }

    QCPPainter& painter_;
    const Result& result_;
    const Figure& figure_;
    const Theme& theme_;
    QRect free_;
};

void paintVectors(QPaintDevice& device, const Result& result, const Figure& figure) {
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    FigurePainter(painter, result, figure).paint();
}

} // namespace

std::optional<ImageFormat> imageFormatOf(const QString& fileName) {
    static const std::map<QString, ImageFormat> formats{
        {"png", ImageFormat::Png}, {"svg", ImageFormat::Svg}, {"pdf", ImageFormat::Pdf}};
    const auto format = formats.find(QFileInfo(fileName).suffix().toLower());
    return format == formats.end() ? std::nullopt : std::optional(format->second);
}

QString defaultTitleOf(const Result& result) {
    const auto answer = answerOf(result);
    if (answer && !drawsTheAnswer(result, *answer)) {
        return qt(result.title());
    }
    return qt(answer ? answer->sentence : headlineOf(result));
}

QImage renderImage(const Result& result, const Figure& figure, double scale) {
    return prepareImage(result, figure, scale)();
}

std::function<QImage()> prepareImage(const Result& result, const Figure& figure, double scale) {
    QPicture picture;
    picture.setBoundingRect({{}, figure.size});
    QCPPainter recorder(&picture);
    recorder.setModes(QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    FigurePainter(recorder, result, figure).paint();
    recorder.end();
    return [picture, size = figure.size * scale, background = figure.theme->surface, scale] {
        QImage image(size, QImage::Format_RGB32);
        image.fill(background);
        QPainter painter(&image);
        painter.scale(scale, scale);
        painter.drawPicture(0, 0, picture);
        painter.end();
        return image;
    };
}

QByteArray renderSvg(const Result& result, const Figure& figure) {
    return svgOf(figure.size, "Pragmascope chart", [&](QPaintDevice& device) { paintVectors(device, result, figure); });
}

QByteArray renderPdf(const Result& result, const Figure& figure) {
    return pdfOf(figure.size, qt(result.charts.title.empty() ? result.title() : result.charts.title),
                 [&](QPdfWriter& writer) { paintVectors(writer, result, figure); });
}

QByteArray renderAs(ImageFormat format, const Result& result, const Figure& figure, double scale) {
    if (format == ImageFormat::Png) {
        return encodePng(renderImage(result, figure, scale));
    }
    return format == ImageFormat::Svg ? renderSvg(result, figure) : renderPdf(result, figure);
}

QByteArray renderPicture(const Result& result, const Figure& figure) {
    QPicture picture;
    picture.setBoundingRect({{}, figure.size});
    paintVectors(picture, result, figure);
    return {picture.data(), picture.size()};
}

void paintSideBySide(QPaintDevice& device, QSize size, const Timeline& both) {
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    TimelinePlot plot;
    plot.setScene({both, {Strip::Throughput, Strip::Latency}, both.extent(), &Theme::light()});
    plot.paint(painter, size);
}

QByteArray encodePng(const QImage& image) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) {
        throw std::runtime_error("there is not enough memory for an image of that size");
    }
    return buffer.data();
}

} // namespace pragmascope
