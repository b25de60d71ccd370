#include "core/support/enum_table.h"
#include "core/support/overloaded.h"
#include "ui/report/writers.h"
#include "ui/widgets/controls.h"

#include <QRegularExpression>

namespace pragmascope {
namespace {

// An underscore within a word, as in a pragma's name, means nothing to Markdown and is left readable.
QString escapedForMarkdown(std::string_view text) {
    static const QRegularExpression marks(R"([\\`*\[\]|~$#@]|(?<![[:alnum:]])_|_(?![[:alnum:]])|^[-+=]|:(?=//))");
    static const QRegularExpression listNumber(R"(^(\d+)([.)])(?= |$))");
    QString line = qt(text).simplified();
    line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    qsizetype inserted = 0;
    for (const QRegularExpressionMatch& match : marks.globalMatch(QString(line))) {
        line.insert(match.capturedStart() + inserted++, '\\');
    }
    return line.replace(listNumber, R"(\1\\2)");
}

QString markdownOf(const Report::Text& text) {
    using enum Report::Text::Role;
    static constexpr EnumNames<Report::Text::Role> forms{{Title, "## %1\n"},    {Answer, "**%1**\n"},
                                                         {Heading, "### %1\n"}, {Subheading, "#### %1\n"},
                                                         {Body, "%1\n"},        {Aside, "*%1*\n"}};
    return QString(forms[text.role]).arg(escapedForMarkdown(text.text));
}

QString markdownOf(const SummaryTable& table) {
    QString headings = "| |";
    QString rule = "|:--|";
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        headings += ' ' + escapedForMarkdown(table.columns[column].title) + " |";
        rule += column < table.wordColumns ? ":--|" : "--:|";
    }
    QString lines = headings + '\n' + rule + '\n';
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        lines += "| " + escapedForMarkdown(table.labels[row]) + " |";
        for (const std::string& text : table.rows[row]) {
            lines += ' ' + escapedForMarkdown(text) + " |";
        }
        lines += '\n';
    }
    return lines;
}

QString fenced(std::string_view language, std::string_view code) {
    const QString text = qt(code).trimmed();
    QString fence = "```";
    while (text.contains(fence)) {
        fence += '`';
    }
    return fence + qt(language) + '\n' + text + '\n' + fence + '\n';
}

} // namespace

QString markdownOf(const Report& report) {
    QStringList blocks;
    for (const Report::Block& block : report.blocks) {
        blocks += std::visit(Overloaded{[](const Report::Text& text) { return markdownOf(text); },
                                        [](const SummaryTable& table) { return markdownOf(table); },
                                        [](const Report::TextChart& chart) { return fenced("text", chart.lines); },
                                        [](const Report::Code& code) { return fenced(code.language, code.text); },
                                        [](const Report::Chart&) { return QString(); }},
                             block);
    }
    return blocks.join('\n');
}

} // namespace pragmascope
