#pragma once

// These functions write SVG and PDF in which a unit of the painter is a pixel. Any thread may call them.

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
