#include "ui/window/cache_dialog.h"

#include "core/result/timestamp.h"
#include "core/support/format.h"
#include "ui/widgets/background.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

namespace pragmascope {
namespace {

struct CacheListing {
    std::vector<CachedDataset> datasets;
    QString failure;
};

CacheListing listAfterRemoving(const std::vector<CachedDataset>& unwanted) {
    CacheListing listing;
    try {
        for (const CachedDataset& dataset : unwanted) {
            removeCachedDataset(dataset.file);
        }
    } catch (const std::runtime_error& error) {
        listing.failure = error.what();
    }
    listing.datasets = listCachedDatasets();
    return listing;
}

} // namespace

CacheDialog::CacheDialog(bool measuring, QWidget* parent)
    : QDialog(parent), measuring_(measuring), total_(makeLabel({}, TextStyle::Headline)), banner_(new Banner),
      table_(new TextTable("Cached datasets", "datasets")),
      removeOne_(makeButton("Delete", ButtonKind::Plain, "deleteDataset")),
      removeAll_(makeButton("Delete all", ButtonKind::Plain, "deleteDatasets")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Dataset cache");
    total_->setObjectName("cacheTotal");
    QPushButton* done = makeButton("Close", ButtonKind::Primary, "closeCache");
    QHBoxLayout* buttons = makeRow(space::small);
    buttons->addWidget(removeOne_);
    buttons->addWidget(removeAll_);
    buttons->addStretch();
    buttons->addWidget(done);
    QVBoxLayout* column = makeColumn(space::medium, space::huge, this);
    column->addWidget(total_);
    column->addWidget(makeParagraph("Each is made again when it is next needed. Your own files and your saved results "
                                    "are not touched. The folder is " +
                                        qt(cacheFolder().string()),
                                    TextStyle::Small, Tone::Secondary));
    column->addWidget(banner_);
    column->addWidget(table_, 1);
    column->addLayout(buttons);
    resize(720, 420);
    setFocus();
    if (measuring_) {
        banner_->showNotice("Something is being measured. Datasets can be deleted once it has ended.");
    }

    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &CacheDialog::enableButtons);
    connect(removeOne_, &QPushButton::clicked, this, [this] { remove({datasets_.at(table_->currentIndex().row())}); });
    connect(removeAll_, &QPushButton::clicked, this, [this] { remove(datasets_); });
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    remove({});
}

void CacheDialog::remove(std::vector<CachedDataset> unwanted) {
    working_ = true;
    enableButtons();
    inBackground(
        *this, [files = std::move(unwanted)] { return listAfterRemoving(files); },
        [this](const CacheListing& listing) {
            working_ = false;
            datasets_ = listing.datasets;
            showDatasets();
            if (!listing.failure.isEmpty()) {
                banner_->showError("Not all was deleted: " + listing.failure);
            }
        });
}

void CacheDialog::showDatasets() {
    std::vector<TextTable::Row> rows;
    std::int64_t bytes = 0;
    for (const CachedDataset& dataset : datasets_) {
        rows.push_back(
            {{qt(formatBytes(dataset.bytes))}, {qt(formatLocalTime(dataset.lastUsed))}, {qt(dataset.label)}});
        bytes += dataset.bytes;
    }
    table_->setRows({"Size", "Last used", "Dataset"}, rows, {0});
    table_->clearSelection();
    total_->setText(rows.empty() ? "The cache is empty"
                                 : qt(formatBytes(bytes) + " in " + formatCount(std::ssize(rows), "dataset")));
    enableButtons();
}

void CacheDialog::enableButtons() {
    const bool may = !measuring_ && !working_ && !datasets_.empty();
    removeOne_->setEnabled(may && table_->selectionModel()->hasSelection() && table_->currentIndex().isValid());
    removeAll_->setEnabled(may);
}

} // namespace pragmascope
