#include "ui/sandbox/rows_dialog.h"

#include "core/lessons/last_read.h"
#include "core/lessons/phrases.h"
#include "core/support/format.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

#include <QDialog>
#include <QTimer>

#include <fmt/core.h>

namespace pragmascope::sandbox {
namespace {

constexpr std::size_t mostRowsListed = 2000;
constexpr std::size_t mostColumnsListed = 40;

// A text that could be taken for NULL or a number gets quotes, and a whole REAL its decimal point.
QString typedTextOf(const Literal& value) {
    const QString text = qt(shortened(textOf(value), 200));
    bool isANumber = false;
    std::ignore = text.toDouble(&isANumber);
    if (std::holds_alternative<std::string>(value) && (isANumber || text == "NULL")) {
        return "'" + text + "'";
    }
    return std::holds_alternative<double>(value) && !text.contains('.') && !text.contains('e') ? text + ".0" : text;
}

struct RowsListing {
    QString title;
    QString notes;
    QStringList headings{};
    std::vector<TextTable::Row> rows{};

    void add(const QString& mark, const std::vector<Literal>& values, const QColor& color) {
        TextTable::Row& row = rows.emplace_back(TextTable::Row{{mark, color, true}});
        for (const Literal& value : std::span(values).first(std::min(values.size(), mostColumnsListed))) {
            row.push_back({typedTextOf(value), mark.isEmpty() ? QColor() : color, !mark.isEmpty()});
        }
    }
};

void openListing(RowsListing listing, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("rowsDialog");
    dialog->setWindowTitle(listing.title);
    QLabel* notes = makeParagraph(listing.notes, TextStyle::Body, Tone::Secondary);
    notes->setObjectName("rowsNotes");
    QPushButton* close = makeButton("Close", ButtonKind::Plain, "closeRows");
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
    QVBoxLayout* column = makeColumn(space::small, space::large, dialog);
    column->addWidget(makeParagraph(listing.title, TextStyle::Headline));
    column->addWidget(notes);
    if (!listing.rows.empty()) {
        const std::size_t width = std::ranges::max(listing.rows, {}, &TextTable::Row::size).size();
        listing.headings.prepend("");
        listing.headings.resize(static_cast<qsizetype>(width));
        std::ranges::for_each(listing.rows, [&](TextTable::Row& row) { row.resize(width); });
        auto* table = new TextTable("Rows", "listedRows");
        table->setRows(listing.headings, listing.rows);
        column->addWidget(table, 1);
        const auto marked = std::ranges::find_if(listing.rows, [](const auto& row) { return row.front().text != ""; });
        // The table has its size only once the dialog is on show.
        QTimer::singleShot(0, table, [table, row = static_cast<int>(marked - listing.rows.begin())] {
            table->scrollTo(table->model()->index(row, 0), QAbstractItemView::PositionAtCenter);
        });
    }
    column->addWidget(close, 0, Qt::AlignRight);
    dialog->resize(640, std::min(480, 240 + 24 * static_cast<int>(listing.rows.size())));
    dialog->open();
}

std::string describeHeader(const State& state, std::uint32_t number) {
    const FrameHeader& header = state.log.frames[number - 1].header;
    return fmt::format(
        "{} The frame begins at byte {} of the WAL, and {}. Its salts are {:08x} {:08x}, and its checksum is "
        "{:08x} {:08x}.\n\n",
        describeFrame(state, number), formatCount(offsetOfFrame(number, state.log.header->pageSize)),
        header.commits() ? "is the last of its commit" : "is not the last of a commit", header.salt1, header.salt2,
        header.checksum1, header.checksum2);
}

} // namespace

void openPage(const Scene& scene, PagePlace place, const Theme& theme, QWidget* parent) {
    const PageContent content = contentAt(scene.transcript, scene.moment(), place);
    const bool isAFrame = place.within == PagePlace::Within::Log;
    RowsListing listing{qt(titleOf(scene.state(), place)),
                        qt((isAFrame ? describeHeader(scene.state(), place.number) : "") + explain(content)),
                        qtList(content.columns)};
    if (const auto changed = std::ranges::count_if(content.rows, &PageRow::changed);
        changed > 0 || !content.removed.empty()) {
        listing.notes += qt(fmt::format(" New or changed: {}. Gone from this page: {}.", formatCount(changed),
                                        formatCount(std::ssize(content.removed))));
    }
    for (const auto* rows : {&content.rows, &content.removed}) {
        for (PageRow row : std::span(*rows).first(std::min(rows->size(), mostRowsListed))) {
            if (row.rowid) {
                row.values.insert(row.values.begin(), *row.rowid);
            }
            QStringList marks;
            marks << (row.changed ? "changed" : "") << (rows == &content.removed ? "gone from this page" : "")
                  << (row.continuesOn > 0 ? qt("goes on in page " + formatCount(row.continuesOn)) : "");
            marks.removeAll("");
            listing.add(marks.join(", "), row.values, rows == &content.removed ? theme.danger : theme.onWarningTint);
        }
    }
    if (std::ranges::any_of(content.rows.empty() ? content.removed : content.rows,
                            [](const PageRow& row) { return row.rowid.has_value(); })) {
        listing.headings.prepend("rowid");
    }
    openListing(std::move(listing), parent);
}

void openLastRead(const Scene& scene, const std::string& connection, const Theme& theme, QWidget* parent) {
    const LastRead read = lastReadOf(scene.transcript, scene.focus.moment, connection);
    if (!read.outcome) {
        return;
    }
    const std::size_t listed = std::min(read.outcome->rows.size(), mostRowsListed);
    std::string notes = "The query returned " + formatCount(read.outcome->rowCount, "row") + ".";
    notes += std::cmp_less(listed, read.outcome->rowCount)
                 ? fmt::format(" The first {} are listed.", formatCount(static_cast<std::int64_t>(listed)))
                 : "";
    notes += read.differsFrom.empty() ? "" : " The same query gave other rows to " + namesOf(read.differsFrom) + ".";
    RowsListing listing{qt("What " + connection + " last read"), qt(notes), qtList(read.outcome->columns)};
    for (std::size_t row = 0; row < listed; ++row) {
        listing.add(read.differs[row] ? "differs" : "", read.outcome->rows[row], theme.onWarningTint);
    }
    openListing(std::move(listing), parent);
}

} // namespace pragmascope::sandbox
