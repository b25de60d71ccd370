#include "ui/view/export_options.h"

#include "core/user_files/preferences.h"
#include "ui/widgets/background.h"
#include "ui/widgets/banner.h"

#include <QApplication>
#include <QClipboard>
#include <QPointer>

#include <algorithm>

namespace pragmascope {

ExportOptions ExportOptions::remembered(const Theme& onScreen) {
    QSettings stored = preferences();
    stored.beginGroup("export");
    ExportOptions options;
    const auto* size = std::ranges::find(figureSizes, stored.value("size").toString(),
                                         [](const FigureSize& each) { return QString(each.name); });
    options.size = size == figureSizes.end() ? 0 : size - figureSizes.begin();
    options.theme = stored.value("dark", &onScreen == &Theme::dark()).toBool() ? &Theme::dark() : &Theme::light();
    options.format = imageSuffixes.find(stored.value("format").toString().toStdString()).value_or(options.format);
    if (const double scale = stored.value("scale").toDouble();
        scale >= Figure::smallestScale && scale <= Figure::largestScale) {
        options.scale = scale;
    }
    return options;
}

void ExportOptions::remember() const {
    QSettings stored = preferences();
    stored.beginGroup("export");
    stored.setValue("size", figureSizes.at(size).name);
    stored.setValue("dark", theme == &Theme::dark());
    stored.setValue("format", imageSuffixes[format]);
    stored.setValue("scale", scale);
}

void copyToClipboard(const Result& result, const Figure& figure, double scale, Banner& banner) {
    inBackground(*qApp, prepareImage(result, figure, scale), [told = QPointer(&banner)](const QImage& image) {
        QGuiApplication::clipboard()->setImage(image);
        if (told) {
            told->showNotice("Copied the chart to the clipboard.");
        }
    });
}

} // namespace pragmascope
