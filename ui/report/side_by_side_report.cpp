#include "ui/cell_charts/drawings.h"
#include "ui/report/report_charts.h"

namespace pragmascope {

Report reportOf(const Result& a, const Result& b, const std::string& metric, ReportFormat format) {
    const SideBySide sides = sideBySide(a, b);
    using enum Report::Text::Role;
    Report report{"Two results side by side", {}};
    const auto add = [&](Report::Text::Role role, const std::string& text) {
        report.blocks.emplace_back(Report::Text{role, text});
    };
    add(Title, report.title);
    add(Body, sides.keyToA());
    add(Body, sides.keyToB());
    add(Answer, sides.sentence);
    for (const std::string& caveat : sides.caveats) {
        add(Body, caveat);
    }

    if (const Timeline both(a, b, sides); format != ReportFormat::Markdown && both.hasSamples()) {
        report.blocks.emplace_back(chartOf(both, format));
    }
    if (const Drawing bars = drawSideBySide(sides, metric); !bars.bars.empty()) {
        if (format == ReportFormat::Markdown) {
            report.blocks.emplace_back(textChartOf(bars));
        } else {
            add(Subheading, bars.title.toStdString());
            report.blocks.emplace_back(chartOf(bars, format));
        }
    }
    add(Heading, "What differs");
    if (SummaryTable differences = differencesTableOf(sides); differences.rows.empty()) {
        add(Body, "Nothing: the settings and the machine are the same.");
    } else {
        report.blocks.emplace_back(std::move(differences));
    }
    add(Heading, "Figures");
    report.blocks.emplace_back(figuresTableOf(sides));
    return report;
}

} // namespace pragmascope
