#include "ui/report/pdf_passages.h"

#include "core/support/enum_table.h"
#include "ui/report/pdf_columns.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

/// Rows and headings are cut only if moving them whole could leave a large gap.
constexpr int mostLinesOfAUnit = 10;

QFont printFont(TextStyle style, int pixels) {
    QFont font = fontOf(style);
    font.setPixelSize(pixels);
    return font;
}

class Typesetter {
public:
    explicit Typesetter(QSizeF page) : page_(page) {}

    std::deque<Passage> set(const Report& report) {
        for (const Report::Block& block : report.blocks) {
            std::visit([this](const auto& each) { add(each); }, block);
        }
        return std::move(passages_);
    }

private:
    Passage& begin(const QFont& font, const QColor& color, double spaceAbove) {
        const double lineHeight = std::round(1.4 * font.pixelSize());
        const double heightOfCapitals = 0.73 * font.pixelSize();
        return passages_.emplace_back(Passage{.lineHeight = lineHeight,
                                              .baseline = (lineHeight + heightOfCapitals) / 2,
                                              .spaceAbove = spaceAbove,
                                              .color = color});
    }

    static void addColumn(Passage& passage, WrappedText text, double left) {
        passage.lines = std::max(passage.lines, text.lineCount());
        passage.columns.push_back({std::move(text), left});
    }

    void add(const Report::Text& text) {
        struct TextFormat {
            TextStyle style;
            int pixels;
            double spaceAbove;
        };
        using enum Report::Text::Role;
        static constexpr EnumTable<Report::Text::Role, TextFormat> looks{
            {Title, {TextStyle::Strong, 24, 0}},    {Answer, {TextStyle::Strong, 17, 12}},
            {Heading, {TextStyle::Strong, 18, 22}}, {Subheading, {TextStyle::Strong, 14, 14}},
            {Body, {TextStyle::Body, 12, 4}},       {Aside, {TextStyle::Body, 11, 4}}};
        const TextFormat& look = looks[text.role];
        const QFont font = printFont(look.style, look.pixels);
        Passage& passage = begin(font, text.role == Aside ? theme_.mutedText : theme_.text, look.spaceAbove);
        addColumn(passage, {qt(text.text), font, page_.width()}, 0);
        if (text.role == Heading || text.role == Subheading || text.staysWithNext) {
            passage.staysWithNext = true;
            passage.mostLinesUncut = mostLinesOfAUnit;
        }
    }

    void add(const Report::Code& code) { addCode(qt(code.text).trimmed()); }
    void add(const Report::TextChart& chart) { addCode(qt(chart.lines)); }

    void addCode(const QString& text) {
        const QFont font = printFont(TextStyle::Code, 10);
        Passage& passage = begin(font, theme_.text, space::small);
        passage.padding = space::small;
        passage.background = theme_.background;
        addColumn(passage, {text, font, page_.width() - 2 * space::small}, space::small);
    }

    void add(const Report::Chart& chart) {
        if (!chart.size.isEmpty()) {
            passages_.push_back({.chart = &chart,
                                 .lineHeight = QSizeF(chart.size).scaled(page_, Qt::KeepAspectRatio).height(),
                                 .spaceAbove = space::medium});
        }
    }

    void add(const SummaryTable& table) {
        double spaceAbove = space::tiny;
        for (const std::vector<PlacedColumn>& part : placeColumns(table, tableFont_, page_.width())) {
            Passage& header = addRow(table, part, 0);
            header.color = theme_.mutedText;
            header.spaceAbove = std::exchange(spaceAbove, space::large);
            header.staysWithNext = !table.rows.empty();
            for (Passage::Column& column : header.columns) {
                column.firstLine = header.lines - column.text.lineCount();
            }
            for (std::size_t row = 1; row <= table.rows.size(); ++row) {
                Passage& passage = addRow(table, part, row);
                // A header that is taller could leave no room for the rows.
                passage.header = header.lines <= mostLinesOfAUnit ? &header : nullptr;
                // Neither the first row nor the last stands alone on a page.
                passage.staysWithNext = row < table.rows.size() && (row == 1 || row + 1 == table.rows.size());
            }
        }
    }

    Passage& addRow(const SummaryTable& table, const std::vector<PlacedColumn>& columns, std::size_t row) {
        Passage& passage = begin(tableFont_, theme_.text, 0);
        passage.padding = 3;
        passage.ruleBelow = theme_.border;
        passage.mostLinesUncut = mostLinesOfAUnit;
        for (const PlacedColumn& column : columns) {
            const Qt::Alignment alignment = column.index <= table.wordColumns ? Qt::AlignLeft : Qt::AlignRight;
            addColumn(passage, {tableTextAt(table, row, column.index), tableFont_, column.width, alignment},
                      column.left);
        }
        return passage;
    }

    QSizeF page_;
    const Theme& theme_ = Theme::light();
    QFont tableFont_ = printFont(TextStyle::Body, 10);
    std::deque<Passage> passages_;
};

} // namespace

std::deque<Passage> passagesOf(const Report& report, QSizeF page) {
    return Typesetter(page).set(report);
}

} // namespace pragmascope
