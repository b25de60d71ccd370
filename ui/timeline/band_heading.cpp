#include "ui/timeline/band_heading.h"

#include "core/settings/value_text.h"
#include "core/support/spelling.h"
#include "ui/timeline/live_markers.h"
#include "ui/widgets/controls.h"

#include <QFontMetricsF>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int mostRows = 4;
constexpr auto separator = " · ";

class HeadingFitter {
public:
    HeadingFitter(const Timeline& timeline, TimeRange range, int width)
        : result_(timeline.result()), range_(range), pixelsPerSecond_(width / range.span()) {
        std::ranges::copy_if(timeline.bands(), std::back_inserter(bands_),
                             [&](const Band& band) { return band.time.to > range.from && band.time.from < range.to; });
    }

    std::optional<BandHeading> whole(int mostLines) const {
        BandHeading heading{.rows = 0};
        if (!addRow(heading, 1, mostLines, [](const CellResult& cell) { return fullLabelOf(cell); })) {
            return std::nullopt;
        }
        return padded(std::move(heading));
    }

    std::optional<BandHeading> bySetting() const {
        std::vector<Axis> axes = result_.experiment.axes;
        std::erase_if(axes, [](const Axis& axis) { return axis.values.size() < 2; });
        BandHeading heading{.rows = 0};
        std::size_t cellsEach = result_.cells.size();
        for (const Axis& axis : axes) {
            cellsEach /= axis.values.size();
            const Key& key = axis.key;
            const int mostLines = std::min(2, mostRows - heading.rows);
            const auto inWords = [&](const CellResult& cell) {
                return qt(labelText(key, cell.cell.settings[key], false));
            };
            const auto bare = [&](const CellResult& cell) {
                return qt(chipText(*key.setting, cell.cell.settings[key]));
            };
            const int row = heading.rows;
            if (addRow(heading, cellsEach, std::min(1, mostLines), inWords)) {
                continue;
            }
            if (!addRow(heading, cellsEach, mostLines, bare)) {
                return std::nullopt;
            }
            if (key != Key::variant()) {
                heading.rowTitles[row] =
                    qt(lowercase(key.setting->labelPrefix.empty() ? key.setting->title : key.setting->labelPrefix));
            }
        }
        const auto remarkOf = [](const CellResult& cell) { return qt(cell.remark()); };
        const bool remarks =
            std::ranges::any_of(result_.cells, [](const CellResult& cell) { return !cell.remark().empty(); });
        if (remarks && !addRow(heading, 1, 1, remarkOf)) {
            addRow(heading, 1, 1, [](const CellResult& cell) { return QString(cell.remark().empty() ? "" : "✕"); });
        }
        return axes.empty() ? std::nullopt : std::optional(padded(std::move(heading)));
    }

    // A heading that has no room even in small type on several lines is cut.
    BandHeading ofColumns(const std::vector<OverlayColumn>& columns) const {
        BandHeading heading{.rows = 0, .style = TextStyle::Strong};
        const auto fitsInLargeType = [&](const OverlayColumn& column) {
            return QFontMetricsF(fontOf(heading.style)).horizontalAdvance(column.heading) <= roomIn(column.time);
        };
        if (!std::ranges::all_of(columns, fitsInLargeType)) {
            heading.style = TextStyle::CaptionStrong;
        }
        for (const OverlayColumn& column : columns) {
            const TimeRange time = clipped(column.time);
            if (column.heading.isEmpty() || time.span() <= 0) {
                continue;
            }
            QStringList lines =
                wrapped(column.heading, roomIn(time)).value_or(column.heading.split(separator)).mid(0, mostRows);
            for (QString& line : lines) {
                line = metrics_.elidedText(line, Qt::ElideMiddle, roomIn(time));
            }
            heading.rows = std::max(heading.rows, static_cast<int>(lines.size()));
            heading.labels.push_back({time, 0, lines, std::nullopt, BandHeading::Rule::None});
        }
        return heading;
    }

    // Labels the cells by number. If there are only a few cells, their labels are elided instead.
    BandHeading lastResort() const {
        BandHeading heading{.numbered = result_.cells.size() >= leastNumberedCells};
        const double room = metrics_.horizontalAdvance(QString::number(result_.cells.size())) + space::tiny;
        double takenUntil = -HUGE_VAL;
        for (const Band& band : bands_) {
            const TimeRange time = clipped(band.time);
            const double middle = (time.from + time.to) / 2 * pixelsPerSecond_;
            const bool fits = middle - room / 2 >= takenUntil;
            takenUntil = fits ? middle + room / 2 : takenUntil;
            const QString number = fits ? QString::number(band.cell + 1) : "";
            const QString text = heading.numbered
                                     ? number
                                     : metrics_.elidedText(fullLabelOf(cellOf(band)), Qt::ElideMiddle, roomIn(time));
            heading.labels.push_back({time, 0.5, {text}, cellOf(band).cell.series});
        }
        return heading;
    }

private:
    const CellResult& cellOf(const Band& band) const { return result_.cells[band.cell]; }
    TimeRange clipped(TimeRange time) const { return {std::max(time.from, range_.from), std::min(time.to, range_.to)}; }
    double roomIn(TimeRange time) const { return time.span() * pixelsPerSecond_ - space::tiny; }
    bool fits(const QString& text, double room) const { return metrics_.horizontalAdvance(text) <= room; }

    // A lone row sits in the middle of two, so that the strips are where they always are.
    static BandHeading padded(BandHeading heading) {
        if (heading.rows == 1 && heading.rowTitles.empty()) {
            for (BandHeading::Label& label : heading.labels) {
                label.row += 0.5;
            }
        }
        heading.rows = std::max(heading.rows, 2);
        return heading;
    }

    // Breaks between settings where it can, and else between words. Returns nothing if a word does not fit.
    std::optional<QStringList> wrapped(const QString& text, double room) const {
        QStringList lines;
        const auto append = [&](const QString& piece, const QString& joint) {
            if (!lines.isEmpty() && !joint.isEmpty() && fits(lines.back() + joint + piece, room)) {
                lines.back() += joint + piece;
            } else {
                lines.push_back(piece);
            }
        };
        for (const QString& part : text.split(separator)) {
            if (fits(part, room)) {
                append(part, separator);
                continue;
            }
            QString joint;
            for (const QString& word : part.split(' ')) {
                if (!fits(word, room)) {
                    return std::nullopt;
                }
                append(word, std::exchange(joint, " "));
            }
        }
        return lines;
    }

    // Adds one label for each run of `cellsEach` cells. Returns false, with nothing added, if a label does not fit.
    bool addRow(BandHeading& heading, std::size_t cellsEach, int mostLines,
                const std::function<QString(const CellResult&)>& textOf) const {
        std::vector<BandHeading::Label> labels;
        qsizetype rows = 1;
        for (auto first = bands_.begin(); first != bands_.end();) {
            const auto end = std::find_if(first, bands_.end(), [&](const Band& band) {
                return band.cell / cellsEach != first->cell / cellsEach;
            });
            const TimeRange time = clipped({first->time.from, (end - 1)->time.to});
            auto lines = wrapped(textOf(cellOf(*first)), roomIn(time));
            if (!lines || lines->size() > mostLines) {
                // A sliver at the edge of a zoomed chart goes without, rather than cost the others their labels.
                const bool cutOff =
                    (time.from == range_.from && (time.from > first->time.from || first->cell % cellsEach != 0)) ||
                    (time.to == range_.to &&
                     (time.to < (end - 1)->time.to - 1e-6 || ((end - 1)->cell + 1) % cellsEach != 0));
                if (!cutOff || mostLines < 1) {
                    return false;
                }
                lines = QStringList();
            }
            const int series = cellOf(*first).cell.series;
            const bool oneColour =
                std::all_of(first, end, [&](const Band& band) { return cellOf(band).cell.series == series; });
            rows = std::max(rows, lines->size());
            labels.push_back({time, static_cast<double>(heading.rows), *lines,
                              oneColour ? std::optional(series) : std::nullopt,
                              cellsEach > 1 ? BandHeading::Rule::Solid : BandHeading::Rule::Dashed});
            first = end;
        }
        for (BandHeading::Label& label : labels) {
            label.row += static_cast<double>(rows - label.lines.size()) / 2;
        }
        // The labels go before those of the rows above, whose rules are then drawn over theirs.
        heading.labels.insert(heading.labels.begin(), labels.begin(), labels.end());
        heading.rows += static_cast<int>(rows);
        return true;
    }

    const Result& result_;
    TimeRange range_;
    double pixelsPerSecond_;
    std::vector<Band> bands_;
    QFontMetricsF metrics_{fontOf(TextStyle::CaptionStrong)};
};

} // namespace

BandHeading headingOf(const Timeline& timeline, TimeRange range, int width) {
    const HeadingFitter fitter(timeline, range, width);
    if (timeline.overlaid()) {
        return fitter.ofColumns(timeline.columns());
    }
    if (timeline.result().mode == Mode::Live) {
        return {.rows = markerRows};
    }
    std::optional<BandHeading> heading = fitter.whole(2);
    heading = heading ? heading : fitter.bySetting();
    heading = heading ? heading : fitter.whole(mostRows);
    return heading ? *heading : fitter.lastResort();
}

QString fullLabelOf(const CellResult& cell) {
    return qt(cell.cell.label) + (cell.remark().empty() ? "" : separator + qt(cell.remark()));
}

} // namespace pragmascope
