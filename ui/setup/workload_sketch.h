#pragma once

#include "core/experiment/experiment.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope {

/// A small picture of what an experiment sets up, drawn from its settings alone: a row of operations for each group,
/// and the compared values in their colours. It shows no measurement.
class WorkloadSketch : public QWidget {
public:
    WorkloadSketch(const Experiment& experiment, const ThemeManager& themes);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        QString label;
        Fill fill;
        int lanes;  ///< Several threads are drawn as up to three lanes.
        int length; ///< `length` and `gap` are the pixels of one operation, and of the time until the next.
        int gap;
    };

    const ThemeManager& themes_;
    std::vector<Row> rows_;
    QStringList compared_;
};

} // namespace pragmascope
