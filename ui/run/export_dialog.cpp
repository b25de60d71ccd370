#include "ui/run/export_dialog.h"

#include "core/driver/output_file.h"
#include "core/result/captions.h"
#include "core/result/result_csv.h"
#include "core/result/result_json.h"
#include "core/support/format.h"
#include "ui/charts/worker_chart.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QClipboard>
#include <QFutureWatcher>
#include <QGuiApplication>
#include <QLineEdit>
#include <QtConcurrentRun>

#include <array>
#include <functional>

namespace pragmascope {
namespace {

constexpr double previewScale = 0.5;
// In the order of ImageFormat.
constexpr std::array suffixes{"png", "svg", "pdf"};

} // namespace

ExportDialog::ExportDialog(Result result, const View& view, QWidget* parent)
    : QDialog(parent), result_(std::make_shared<const Result>(std::move(result))),
      chart_(makeComboBox("Chart", "chart")), formats_(new QButtonGroup(this)), scale_(new QLineEdit("2")),
      preview_(new QLabel), banner_(new Banner) {
    setWindowTitle("Export");
    setAttribute(Qt::WA_DeleteOnClose);
    listFigures(view);
    preview_->setAccessibleName("Preview");
    preview_->setFixedSize(Figure::size * previewScale + QSize(8, 8));
    preview_->setAlignment(Qt::AlignCenter);
    setSurface(preview_, Surface::Card);

    QVBoxLayout* column = makeColumn(space::medium, space::large, this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(preview_);
    column->addLayout(makeChartSection());
    column->addLayout(makeDataSection());
    column->addWidget(banner_);
    connect(chart_, &QComboBox::currentIndexChanged, this, &ExportDialog::showPreview);
    showPreview();
}

void ExportDialog::listFigures(const View& view) {
    const auto add = [&](const QString& title, auto chart) {
        chart_->addItem(title);
        figures_.push_back({std::move(chart), view.theme});
    };
    add("The whole stack", view.lanes);
    for (std::size_t group = 0; group < result_->experiment.groups.size(); ++group) {
        for (const Lane lane : {Lane::Throughput, Lane::Latency}) {
            add(Timeline(*result_, group).titleOf(lane), Figure::Lanes{{lane}, group, view.lanes.range});
        }
    }
    for (const Lane lane : lanesOf(*result_)) {
        if (lane == Lane::Busy || lane == Lane::Wal) {
            add(Timeline(*result_, 0).titleOf(lane), Figure::Lanes{{lane}, 0, view.lanes.range});
        }
    }
    add("Bars: " + qt(titleOf(*result_, view.bars.metric)), view.bars);
    chart_->setCurrentIndex(std::holds_alternative<Figure::Bars>(view.shown) ? chart_->count() - 1 : 0);
    const auto* workers = std::get_if<Figure::Workers>(&view.shown);
    for (const std::size_t group : groupsWithRivalWorkers(*result_)) {
        add("By worker: " + qt(result_->experiment.groups[group]), Figure::Workers{group});
        if (workers && workers->group == group) {
            chart_->setCurrentIndex(chart_->count() - 1);
        }
    }
}

QLayout* ExportDialog::makeChartSection() {
    QHBoxLayout* row = makeRow(6);
    chart_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row->addWidget(chart_, 1);
    for (const char* suffix : suffixes) {
        QPushButton* chip = makeButton(QString(suffix).toUpper(), ButtonKind::Chip, suffix);
        formats_->addButton(chip, static_cast<int>(formats_->buttons().size()));
        row->addWidget(chip);
    }
    formats_->button(0)->setChecked(true);
    connect(formats_, &QButtonGroup::idClicked, this, [this] { scale_->setEnabled(format() == ImageFormat::Png); });

    scale_->setObjectName("scale");
    scale_->setAccessibleName("Scale");
    scale_->setToolTip("Multiplies the PNG's 1280 × 720 pixels");
    scale_->setFixedWidth(54);
    row->addSpacing(space::tiny);
    row->addWidget(makeLabel("Scale", TextStyle::Body, Tone::Secondary));
    row->addWidget(scale_);

    QPushButton* copy = makeButton("Copy", ButtonKind::Plain, "copyChart");
    QPushButton* saveButton = makeButton("Save chart…", ButtonKind::Primary, "saveChart");
    saveButton->setDefault(true);
    connect(copy, &QPushButton::clicked, this, &ExportDialog::copyChart);
    connect(saveButton, &QPushButton::clicked, this, &ExportDialog::saveChart);
    row->addSpacing(space::tiny);
    row->addWidget(copy);
    row->addWidget(saveButton);
    return row;
}

QLayout* ExportDialog::makeDataSection() {
    QHBoxLayout* row = makeRow(6);
    row->addWidget(makeLabel("Data", TextStyle::Body, Tone::Secondary));
    const auto add = [&](const QString& text, const QString& name, const QString& ending,
                         std::string (*write)(const Result&)) {
        QPushButton* button = makeButton(text, ButtonKind::Plain, name);
        connect(button, &QPushButton::clicked, this, [this, ending, write] {
            save(ending, [result = result_, write](const QString&) -> Producer {
                return [result, write] { return QByteArray::fromStdString(write(*result)); };
            });
        });
        row->addWidget(button);
    };
    add("Cells as CSV…", "saveCells", ".csv", cellsCsv);
    add("Samples as CSV…", "saveSamples", "-samples.csv", samplesCsv);
    add("All as JSON…", "saveJson", ".json", resultJson);
    row->addStretch();
    QPushButton* close = makeButton("Close", ButtonKind::Plain, "close");
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    row->addWidget(close);
    return row;
}

const Figure& ExportDialog::figure() const {
    return figures_.at(chart_->currentIndex());
}

ImageFormat ExportDialog::format() const {
    return static_cast<ImageFormat>(formats_->checkedId());
}

std::optional<double> ExportDialog::scale() {
    const double typed = scale_->text().trimmed().replace(',', '.').remove('x').toDouble();
    if (typed >= Figure::smallestScale && typed <= Figure::largestScale) {
        return typed;
    }
    banner_->showError(qt("The scale must be a number from " + formatExact(Figure::smallestScale) + " to " +
                          formatExact(Figure::largestScale) + ". SVG and PDF stay sharp at any size."));
    return std::nullopt;
}

void ExportDialog::showPreview() {
    QImage image = renderImage(*result_, figure(), previewScale * devicePixelRatio());
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::saveChart() {
    const std::optional<double> pixelScale = format() == ImageFormat::Png ? scale() : 1.0;
    if (!pixelScale) {
        return;
    }
    save(QString(".") + suffixes.at(formats_->checkedId()), [this, pixelScale](const QString& path) -> Producer {
        // A suffix typed in the file dialog wins over the chip.
        const ImageFormat chosen = imageFormatOf(path).value_or(format());
        if (chosen == ImageFormat::Png) {
            return [image = renderImage(*result_, figure(), *pixelScale)] { return encodePng(image); };
        }
        return [bytes = (chosen == ImageFormat::Svg ? renderSvg : renderPdf)(*result_, figure())] { return bytes; };
    });
}

void ExportDialog::copyChart() {
    if (const auto pixelScale = scale()) {
        QGuiApplication::clipboard()->setImage(renderImage(*result_, figure(), *pixelScale));
        banner_->showNotice("Copied the chart to the clipboard.");
    }
}

void ExportDialog::save(const QString& nameEnding, const std::function<Producer(const QString& path)>& prepare) {
    const QString name = fileStemOf(qt(result_->experiment.title)) + nameEnding;
    chooseFile(this, FileChoice::Save, "Export", name, "*." + name.section('.', -1),
               [this, prepare](const QString& path) {
                   auto* watcher = new QFutureWatcher<QString>(this);
                   connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, path] {
                       const QString failure = watcher->result();
                       failure.isEmpty() ? banner_->showNotice("Saved " + path)
                                         : banner_->showError("Nothing was saved: " + failure);
                       watcher->deleteLater();
                   });
                   watcher->setFuture(QtConcurrent::run([path, produce = prepare(path)] {
                       try {
                           writeOutputFile(path, produce());
                           return QString();
                       } catch (const std::exception& error) {
                           return QString(error.what());
                       }
                   }));
               });
}

} // namespace pragmascope
