#include "core/support/enum_table.h"
#include "ui/report/writers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace pragmascope {
namespace {

constexpr auto styleSheet = R"(
body { max-width: 860px; margin: 40px auto; padding: 0 20px; color: %1; background: %2;
       font: 15px/1.5 Inter, system-ui, Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 28px; line-height: 1.2; margin: 0; }
h2 { font-size: 20px; margin: 40px 0 12px; }
h3 { font-size: 15px; margin: 24px 0 4px; }
p { margin: 6px 0; }
.answer { font-size: 21px; font-weight: 600; line-height: 1.3; margin: 24px 0 8px; }
.aside { color: %3; font-size: 13px; }
figure { margin: 28px 0; }
svg { display: block; width: 100%; height: auto; }
.scrolls { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 0 5px 14px; border-bottom: 1px solid %4; overflow-wrap: normal; }
th:first-child, td:first-child { padding-left: 0; }
th { color: %3; font-weight: 500; vertical-align: bottom; }
td[align=right] { white-space: nowrap; }
pre { background: %5; padding: 12px 16px; border-radius: 8px; font-size: 12.5px; white-space: pre-wrap; }
)";

QString escaped(std::string_view text) {
    return qt(text).toHtmlEscaped();
}

QString htmlOf(const Report::Text& text) {
    using enum Report::Text::Role;
    static constexpr EnumNames<Report::Text::Role> forms{
        {Title, "<h1>%1</h1>\n"},   {Answer, "<p class=\"answer\">%1</p>\n"},
        {Heading, "<h2>%1</h2>\n"}, {Subheading, "<h3>%1</h3>\n"},
        {Body, "<p>%1</p>\n"},      {Aside, "<p class=\"aside\">%1</p>\n"}};
    return QString(forms[text.role]).arg(escaped(text.text).replace('\n', "<br>"));
}

QString htmlOf(const SummaryTable& table) {
    const auto cell = [&](const QString& tag, std::size_t column, std::string_view text) {
        return QString("<%1 align=\"%2\">%3</%1>")
            .arg(tag, column <= table.wordColumns ? "left" : "right", escaped(text));
    };
    QString html = R"(<div class="scrolls"><table><thead><tr>)" + cell("th", 0, "");
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        html += cell("th", column + 1, table.columns[column].title);
    }
    html += "</tr></thead>\n";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        html += "<tr>" + cell("td", 0, table.labels[row]);
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            html += cell("td", column + 1, table.rows[row][column]);
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

QString htmlOf(const Report::Chart& chart) {
    const QString svg = QString::fromUtf8(chart.drawn);
    return QString("<figure role=\"img\" aria-label=\"%1\">%2</figure>\n")
        .arg(escaped(chart.title), svg.mid(svg.indexOf("<svg")));
}

QString htmlOf(const Report::Code& code) {
    return QString("<pre>%1</pre>\n").arg(escaped(code.text).trimmed());
}

QString htmlOf(const Report::TextChart& chart) {
    return QString("<pre>%1</pre>\n").arg(escaped(chart.lines));
}

} // namespace

QString htmlOf(const Report& report) {
    const Theme& theme = Theme::light();
    QString html =
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<title>" +
        escaped(report.title) + "</title>\n<style>" +
        QString(styleSheet)
            .arg(theme.text.name(), theme.surface.name(), theme.mutedText.name(), theme.border.name(),
                 theme.background.name()) +
        "</style>\n</head>\n<body>\n";
    for (const Report::Block& block : report.blocks) {
        html += std::visit([](const auto& each) { return htmlOf(each); }, block);
    }
    return html + "</body>\n</html>\n";
}

} // namespace pragmascope
