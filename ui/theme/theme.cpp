#include "ui/theme/theme.h"

#include <QPainter>
#include <QSvgRenderer>

#include <array>

namespace pragmascope {

const Theme& Theme::light() {
    static const Theme theme{.background = 0xf3f4f6,
                             .surface = 0xffffff,
                             .selection = 0xf0f4fd,
                             .border = 0xdfe3e8,
                             .grid = 0xebedf0,
                             .text = 0x181b20,
                             .secondaryText = 0x49515d,
                             .mutedText = 0x646d7a,
                             .disabledText = 0xaab1bb,
                             .accent = 0x2457d6,
                             .accentTint = 0xe6edfd,
                             .onAccent = 0xffffff,
                             .warning = 0xd99a0b,
                             .danger = 0xb3261e,
                             .dangerTint = 0xfdeeed,
                             .success = 0x0f7550,
                             .successTint = 0xe9f4ef,
                             .seriesColors = {0x0b6fb1, 0xb94a06, 0x007a5a, 0xa3447f, 0x846700, 0x5b50b8}};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.background = 0x111418,
                             .surface = 0x1a1e24,
                             .selection = 0x212938,
                             .border = 0x303640,
                             .grid = 0x2a3038,
                             .text = 0xeceef2,
                             .secondaryText = 0xb9c0cb,
                             .mutedText = 0x959eab,
                             .disabledText = 0x555d69,
                             .accent = 0x82a8ff,
                             .accentTint = 0x222e4a,
                             .onAccent = 0x0d1526,
                             .warning = 0xe5b13a,
                             .danger = 0xff948c,
                             .dangerTint = 0x35201f,
                             .success = 0x5ccf9f,
                             .successTint = 0x1a2f29,
                             .seriesColors = {0x56b4e9, 0xf59550, 0x3fc9a0, 0xe394c2, 0xe0d05a, 0xaaa2f5}};
    return theme;
}

QColor Theme::fill(Fill which) const {
    constexpr std::array<QRgb, 7> colors{0x3d9be0, 0xb5dbf5, 0xf0684a, 0xc98ad0, 0xf2b632, 0x2fb88f, 0x9aa2ae};
    return which == Fill::Pale ? border : QColor(colors.at(static_cast<std::size_t>(which)));
}

QFont fontOf(TextStyle style) {
    struct Metrics {
        int pixels;
        QFont::Weight weight;
    };
    // In the order of TextStyle.
    constexpr std::array<Metrics, 10> metrics{{{11, QFont::Normal},
                                               {11, QFont::DemiBold},
                                               {12, QFont::Normal},
                                               {13, QFont::Normal},
                                               {13, QFont::DemiBold},
                                               {15, QFont::DemiBold},
                                               {19, QFont::DemiBold},
                                               {26, QFont::DemiBold},
                                               {12, QFont::Normal},
                                               {15, QFont::Normal}}};
    const bool code = style == TextStyle::Code;
    QFont font(code ? "DejaVu Sans Mono" : "Inter");
    font.setStyleHint(code ? QFont::Monospace : QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(metrics.at(static_cast<std::size_t>(style)).pixels);
    font.setWeight(metrics.at(static_cast<std::size_t>(style)).weight);
    return font;
}

QIcon tintedIcon(const QString& name, const QColor& color) {
    constexpr int sharpAtScaleThree = 72;
    QPixmap pixmap(sharpAtScaleThree, sharpAtScaleThree);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(":/icons/" + name + ".svg").render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), color);
    painter.end();
    return pixmap;
}

} // namespace pragmascope
