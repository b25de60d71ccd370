#include "ui/results/side_by_side_view.h"

#include "core/result_files/redaction.h"
#include "ui/cell_charts/drawing_view.h"
#include "ui/cell_charts/drawings.h"
#include "ui/report/report.h"
#include "ui/timeline/timeline_chart.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/text_table.h"

#include <QButtonGroup>
#include <QHeaderView>
#include <QMenu>
#include <QStackedLayout>
#include <QTableWidget>

namespace pragmascope {
namespace {

QTableWidget* makeTable(const QString& accessibleName, const QString& name) {
    auto* table = new QTableWidget;
    table->setObjectName(name);
    table->setAccessibleName(accessibleName);
    styleAsFigures(*table);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(22);

    return table;
}

// No text is cut. A table that is too wide scrolls sideways.
void fill(QTableWidget& view, const SummaryTable& table) {
    const int columns = 1 + static_cast<int>(table.columns.size());
    view.clear();
    view.setColumnCount(columns);
    view.setRowCount(static_cast<int>(table.rows.size()));
    for (int column = 0; column < columns; ++column) {
        const bool words = std::cmp_less_equal(column, table.wordColumns);
        const auto itemOf = [&](const std::string& text, const std::string& help) {
            auto* item = new QTableWidgetItem(qt(text).simplified());
            item->setTextAlignment((words ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
            item->setToolTip(help.empty() ? "" : plainToolTip(qt(help)));
            return item;
        };
        const SummaryTable::Column heading = column == 0 ? SummaryTable::Column() : table.columns[column - 1];
        view.setHorizontalHeaderItem(column, itemOf(heading.title, heading.help));
        for (int row = 0; row < view.rowCount(); ++row) {
            const std::string& text = column == 0 ? table.labels[row] : table.rows[row][column - 1];
            view.setItem(row, column, itemOf(text, words ? text : ""));
        }
        constexpr int widestColumn = 420;
        view.resizeColumnToContents(column);
        view.setColumnWidth(column, std::min(view.columnWidth(column), widestColumn) + space::small);
    }
}

QWidget* makeCard(std::initializer_list<QWidget*> content) {
    QVBoxLayout* column = makeColumn(space::tiny, space::small);
    QWidget* card = makeCardAround(column);
    for (QWidget* widget : content) {
        column->addWidget(widget, widget == *content.begin() ? 0 : 1);
    }
    return card;
}

} // namespace

SideBySideView::SideBySideView(const ThemeManager& themes, Banner& banner)
    : themes_(themes), banner_(banner), headline_(makeParagraph({}, TextStyle::Headline)),
      names_(makeParagraph({}, TextStyle::Small, Tone::Muted)),
      caveats_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      metric_(makeComboBox("Figure that the bars show", "sideMetric")), lines_(new TimelineChart(themes)),
      bars_(new DrawingView), differences_(makeTable("What differs", "differences")),
      noDifferences_(
          makeParagraph("Nothing: the settings and the machine are the same.", TextStyle::Small, Tone::Muted)),
      figures_(makeTable("Figures of both", "sideFigures")) {
    headline_->setObjectName("sideHeadline");
    headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    caveats_->setObjectName("sideCaveats");
    metric_->setProperty("kind", "compact");
    metric_->setMaximumWidth(250);
    noDifferences_->setAlignment(Qt::AlignTop);
    QVBoxLayout* words = makeColumn(2);
    for (QLabel* label : {headline_, names_, caveats_}) {
        words->addWidget(label);
    }
    QPushButton* exportButton = makeButton("Export", ButtonKind::Plain, "exportSides");
    QMenu* formats = addMenuTo(exportButton);
    for (const auto& [text, ending] :
         {std::pair("HTML…", ".html"), std::pair("PDF…", ".pdf"), std::pair("Markdown…", ".md")}) {
        formats->addAction(text, this, std::bind_front(&SideBySideView::saveReport, this, QString(ending)));
    }
    offerCommand(PageCommand::Export, this, [this] { saveReport(".html"); });
    QHBoxLayout* top = makeRow(space::medium);
    top->addLayout(words, 1);
    top->addWidget(exportButton, 0, Qt::AlignTop);
    QHBoxLayout* bottom = makeRow(space::small);
    bottom->addWidget(makeCard({figures_}), 2);
    bottom->addWidget(makeCard({makeLabel("What differs", TextStyle::Strong), differences_, noDifferences_}), 1);
    QVBoxLayout* column = makeColumn(space::small, space::medium, this);
    column->addLayout(top);
    column->addWidget(makeCharts(), 2);
    column->addLayout(bottom, 1);

    connect(metric_, &QComboBox::activated, this, &SideBySideView::showBars);
    connect(&themes, &ThemeManager::changed, this, &SideBySideView::showBars);
}

QWidget* SideBySideView::makeCharts() {
    auto* pages = new QStackedLayout;
    auto* tabs = new QButtonGroup(this);
    QHBoxLayout* top = makeRow(2);
    for (const auto& [text, page] : {std::pair<QString, QWidget*>("Over time", lines_), {"Bars", bars_}}) {
        QPushButton* tab = makeButton(text, ButtonKind::Tab, page == bars_ ? "sideBars" : "sideLines");
        tabs->addButton(tab, pages->addWidget(page));
        top->addWidget(tab);
    }
    top->addWidget(metric_, 1);
    top->addStretch();
    tabs->button(0)->setChecked(true);
    connect(tabs, &QButtonGroup::idClicked, this, [this, pages](int page) {
        pages->setCurrentIndex(page);
        metric_->setVisible(pages->currentWidget() == bars_);
    });
    QVBoxLayout* column = makeColumn(0, 6);
    column->addLayout(top);
    column->addLayout(pages, 1);
    QWidget* card = makeCardAround(column);
    metric_->hide();
    return card;
}

void SideBySideView::showSides(Content content) {
    // The chart reads the old results until it has been given the new ones.
    const auto old = std::exchange(content_, std::make_unique<Content>(std::move(content)));
    const SideBySide& sides = content_->sides;
    lines_->setResults(content_->a, content_->b, sides);
    headline_->setText(qt(sides.sentence));
    names_->setText(qt(sides.keyToA() + " · " + sides.keyToB()));
    caveats_->setText(qtList(sides.caveats).join(' '));
    metric_->clear();
    for (const SideBySide::Row& row : sides.rows) {
        if (metric_->findData(qt(row.metric)) < 0) {
            metric_->addItem(qt(row.title), qt(row.metric));
        }
    }
    fill(*differences_, differencesTableOf(sides));
    differences_->setVisible(differences_->rowCount() > 0);
    noDifferences_->setVisible(differences_->rowCount() == 0);
    fill(*figures_, figuresTableOf(sides));
    showBars();
}

std::string SideBySideView::metric() const {
    return metric_->currentData().toString().toStdString();
}

void SideBySideView::showBars() {
    bars_->setDrawing(drawSideBySide(content_->sides, metric()), themes_.theme());
}

void SideBySideView::saveReport(const QString& ending) {
    chooseFile(this, FileChoice::Save, "Export", "comparison" + ending, "*" + ending,
               [this, ending](const QString& path) {
                   const ReportFormat format = reportFormatOf(path).value_or(*reportFormatOf(ending));
                   Redactor redactor;
                   const Result first = redactor.redact(content_->a);
                   const Report report = reportOf(first, redactor.redact(content_->b), metric(), format);
                   saveInBackground(path, std::bind_front(renderReport, report, format), banner_);
               });
}

} // namespace pragmascope
