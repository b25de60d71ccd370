#pragma once

#include "core/protocol/cache_folder.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace pragmascope {

class Banner;
class TextTable;

/// Lists the cached datasets, and lets the user delete them. The dialog deletes itself when closed.
class CacheDialog : public QDialog {
public:
    /// While something is `measuring`, the dialog deletes nothing, since deleting would keep the disk busy.
    CacheDialog(bool measuring, QWidget* parent);

private:
    /// Deletes the datasets on another thread, and then lists those that are left.
    void remove(std::vector<CachedDataset> unwanted);
    void showDatasets();
    void enableButtons();

    bool measuring_;
    bool working_ = false;
    std::vector<CachedDataset> datasets_;
    QLabel* total_;
    Banner* banner_;
    TextTable* table_;
    QPushButton* removeOne_;
    QPushButton* removeAll_;
};

} // namespace pragmascope
