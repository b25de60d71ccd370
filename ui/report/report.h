#pragma once

// A result as a document. It is put together once, and then written in any format.

#include "core/summaries/side_by_side.h"

#include <QByteArray>
#include <QSize>
#include <QString>

namespace pragmascope {

/// All of its text is plain, and may be a stranger's.
struct Report {
    struct Text {
        enum class Role { Title, Answer, Heading, Subheading, Body, Aside };
        Role role;
        std::string text;
    };
    struct Chart {
        std::string title;
        QByteArray drawn; ///< SVG for HTML, and a QPicture's data for PDF.
        QSize size;
    };
    /// For where a picture cannot be pasted.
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

/// From a file's suffix, in any letter case.
std::optional<ReportFormat> reportFormatOf(const QString& fileName);

/// A report of the redacted result, with the charts that suit `format`. It draws them with widgets, so it belongs on
/// the GUI thread. `title` may be empty.
Report reportOf(const Result& result, ReportFormat format, const std::string& title = {});
/// The same for two results that the caller has redacted, with bars of the one of their rows' metrics that is named.
Report reportOf(const SideBySide& sides, const std::string& metric, ReportFormat format);

/// Safe on any thread.
QByteArray renderReport(const Report& report, ReportFormat format);

} // namespace pragmascope
