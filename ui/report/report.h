#pragma once

// A result as a document. It is put together once, and then written in any format.

#include "core/summaries/side_by_side.h"

#include <QByteArray>
#include <QSize>
#include <QString>

namespace pragmascope {

/// All text in a report is plain and may be untrusted, so each writer escapes it.
struct Report {
    struct Text {
        enum class Role { Title, Answer, Heading, Subheading, Body, Aside };
        Role role;
        std::string text;
        bool staysWithNext = false; ///< No page of a PDF ends between this and the next block, as after a heading.
    };
    struct Chart {
        std::string title;
        QByteArray drawn; ///< The bytes are SVG for HTML, and a QPicture's data for PDF.
        QSize size;
    };
    /// A text chart stands in for a picture in Markdown.
    struct TextChart {
        std::string lines;
    };
    struct Code {
        std::string language;
        std::string text;
    };

    using Block = std::variant<Text, SummaryTable, Chart, TextChart, Code>;

    std::string title;
    std::vector<Block> blocks;
};

enum class ReportFormat { Html, Pdf, Markdown };

/// Chooses the format by the file's suffix, in any letter case.
std::optional<ReportFormat> reportFormatOf(const QString& fileName);

/// Composes a report of the redacted result, with the charts that suit `format`. The charts are drawn with widgets, so
/// call this on the GUI thread. The charts and the title follow the result's chart choices.
Report reportOf(const Result& result, ReportFormat format);
/// Composes a report of two redacted results, with bars of the named metric. Call this on the GUI thread too.
Report reportOf(const Result& a, const Result& b, const std::string& metric, ReportFormat format);

/// Returns the bytes of the report's file. Any thread may call this.
QByteArray renderReport(const Report& report, ReportFormat format);

} // namespace pragmascope
