#pragma once

#include "ui/charts/figure.h"

#include <QDialog>

#include <functional>

class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;

namespace pragmascope {

class Banner;

/// Saves or copies a chart, and saves the data. It works on its own copy of the result, so a run can go on behind it.
class ExportDialog : public QDialog {
public:
    /// What the window was showing.
    struct View {
        Figure::Lanes lanes;
        Figure::Bars bars;
        Figure::Chart shown;
        const Theme* theme;
    };

    ExportDialog(Result result, const View& view, QWidget* parent);

private:
    /// Makes a file's content. It runs on another thread, so it must own what it reads.
    using Producer = std::function<QByteArray()>;

    void listFigures(const View& view);
    QLayout* makeChartSection();
    QLayout* makeDataSection();
    const Figure& figure() const;
    ImageFormat format() const;
    std::optional<double> scale();
    void showPreview();
    void saveChart();
    void copyChart();
    /// Asks for a file name, and then writes what `prepare` returns there.
    void save(const QString& nameEnding, const std::function<Producer(const QString& path)>& prepare);

    std::shared_ptr<const Result> result_;
    std::vector<Figure> figures_;
    QComboBox* chart_;
    QButtonGroup* formats_;
    QLineEdit* scale_;
    QLabel* preview_;
    Banner* banner_;
};

} // namespace pragmascope
