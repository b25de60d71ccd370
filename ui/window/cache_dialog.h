#pragma once

#include "core/protocol/cache_folder.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace pragmascope {

class Banner;
class TextTable;

/// The cached datasets, and the means to delete them. It deletes itself when closed.
class CacheDialog : public QDialog {
public:
    /// While something is `measuring` it deletes nothing, since that would keep the disk busy.
    CacheDialog(bool measuring, QWidget* parent);

private:
    /// Lists what is left afterwards.
    void remove(std::vector<CachedDataset> crashing);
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
