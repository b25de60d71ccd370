#pragma once

#include "ui/figures/figure.h"
#include "ui/report/report.h"
#include "ui/view/chart_menu.h"
#include "ui/view/export_options.h"

#include <QDialog>

#include <functional>

class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;

namespace pragmascope {

class Banner;

/// Saves or copies a chart or a report, and saves the data. It works on its own copy of the result, so a run can go on
/// behind it.
class ExportDialog : public QDialog {
public:
    /// The view is what the window was showing when the dialog opened.
    struct View {
        Figure::Stack stack;
        Figure::Cells cells;
        Figure::Lanes lanes;
        Figure::Chart shown;
        const Theme* theme;
    };

    /// `choose` passes the chart choices that are made here back to the result that was copied.
    ExportDialog(Result result, const View& view, ChooseCharts choose, QWidget* parent);

    /// The dialog closes only once a pending file has been written, and stays open if the write fails.
    void done(int result) override;

private:
    /// A producer makes a file's content. It runs on another thread, so it must own what it reads.
    using Producer = std::function<QByteArray()>;

    void listCharts(const View& view);
    void listCauseViews(const View& view);
    void addChart(const QString& title, Figure::Chart chart, bool shown = false);
    QLayout* makeChartSection();
    QLayout* makeReportSection();
    QLayout* makeDataSection();
    Figure figure() const;
    /// Reads the controls into `options_`, and remembers them.
    void takeOptions();
    /// Returns false, and says why, if the typed scale is out of range.
    bool takeScale();
    void takeTitle();
    void choose(const ChartChoices& charts);
    Report report(ReportFormat reportFormat);
    void showPreview();
    void saveChart();
    void copyChart();
    /// Asks for a file name, and then writes what `prepare` returns there.
    void save(const QString& nameEnding, const std::function<Producer(const QString& path)>& prepare);

    std::shared_ptr<const Result> result_;
    ChooseCharts choose_;
    ExportOptions options_;
    std::vector<Figure::Chart> charts_;
    QComboBox* chart_;
    QLineEdit* title_;
    QButtonGroup* sizes_;
    QButtonGroup* backgrounds_;
    QButtonGroup* formats_;
    QLineEdit* scale_;
    QLabel* preview_;
    Banner* banner_;
    int savesPending_ = 0;
    bool closesOnceSaved_ = false;
};

} // namespace pragmascope
