#pragma once

// SVG and PDF, set up so that a unit of the painter is a pixel of the picture. Any thread.

#include <QByteArray>
#include <QSize>
#include <QString>

#include <functional>

class QPaintDevice;
class QPdfWriter;

namespace pragmascope {

QByteArray svgOf(QSize size, const QString& title, const std::function<void(QPaintDevice&)>& paint);
QByteArray pdfOf(QSize size, const QString& title, const std::function<void(QPdfWriter&)>& paint);

} // namespace pragmascope
