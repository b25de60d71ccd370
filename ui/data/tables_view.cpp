#include "ui/data/tables_view.h"

#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

namespace pragmascope {
namespace {

QString describeIndexes(const Table& table) {
    QStringList indexes;
    for (const Index& index : table.indexes) {
        const auto titleOf = [](const std::string& column) { return column.empty() ? "an expression" : column; };
        indexes.push_back(qt(joined(index.columns, " + ", titleOf)) + (index.unique ? " (unique)" : ""));
    }
    return indexes.join(", ");
}

TextTable::Row rowOf(const Table& table, const Theme& theme, bool counting) {
    static constexpr EnumNames<Table::Kind> kinds{{Table::Kind::Ordinary, "table"},
                                                  {Table::Kind::WithoutRowid, "without rowid"},
                                                  {Table::Kind::View, "view"},
                                                  {Table::Kind::FullText, "full text"},
                                                  {Table::Kind::Virtual, "virtual"}};
    const bool counts = table.readable && table.kind != Table::Kind::View;
    std::int64_t indexBytes = 0;
    for (const Index& index : table.indexes) {
        indexBytes += index.bytes.value_or(0);
    }
    const QString uncounted = counts && counting ? "…" : "";
    const QString problem = (table.readable ? "Cannot be written here: " : "Cannot be read here: ") + qt(table.problem);
    return {{qt(table.name), {}, true},
            {kinds[table.kind], theme.mutedText},
            {table.rows ? qt(formatCount(*table.rows)) : uncounted},
            {table.bytes ? qt(formatBytes(*table.bytes, Zeros::Keep)) : ""},
            {indexBytes > 0 ? qt(formatBytes(indexBytes, Zeros::Keep)) : ""},
            table.problem.empty() ? TextTable::Cell{describeIndexes(table), theme.secondaryText}
                                  : TextTable::Cell{problem, theme.danger}};
}

} // namespace

TablesView::TablesView(const ThemeManager& themes)
    : themes_(themes), headline_(makeParagraph({}, TextStyle::Headline)),
      settings_(makeParagraph({}, TextStyle::Small, Tone::Secondary)), tables_(new TextTable("Tables", "tables")) {
    headline_->setObjectName("headline");
    settings_->setObjectName("storedSettings");
    QVBoxLayout* frame = makeColumn(0, space::small);
    frame->addWidget(tables_);
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addWidget(headline_);
    column->addWidget(settings_);
    column->addSpacing(space::tiny);
    column->addWidget(makeCardAround(frame), 1);
}

void TablesView::showSchema(const QString& fileName, const Schema& schema, bool counting) {
    const auto rows = mapped(schema.tables, [&](const Table& each) { return rowOf(each, themes_.theme(), counting); });
    const auto tables = std::ssize(rows) - std::ranges::count(schema.tables, Table::Kind::View, &Table::kind);
    headline_->setText(fileName + qt(" has " + formatCount(tables, "table") + " in " + formatBytes(schema.bytes)));
    settings_->setText(qt("Stored in the file: " + std::string(schema.walMode ? "WAL mode" : "a rollback journal") +
                          " · pages of " + formatCount(schema.pageSize, "byte") + ", " + formatCount(schema.freePages) +
                          " free · auto-vacuum " + schema.autoVacuum + " · " + schema.encoding +
                          (schema.walBytes > 0 ? " · a WAL of " + formatBytes(schema.walBytes) : "")));
    tables_->setRows({"Table", "Kind", "Rows", "Size", "Indexes", "Indexed by"}, rows, {2, 3, 4});
}

} // namespace pragmascope
