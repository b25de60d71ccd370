#pragma once

// The controls that take steps, for the page and for its presentation.

#include "ui/sandbox/playhead.h"

#include <QWidget>

class QBoxLayout;
class QLineEdit;
class QPushButton;

namespace pragmascope::sandbox {

/// Offers one connection's usual steps, and a field for any SQL. While the connection is busy, Interrupt replaces them.
class ConnectionControls : public QWidget {
public:
    ConnectionControls(Playhead& playhead, std::string name, Qt::Orientation orientation);

    void setConnection(std::string name);

private:
    QPushButton* makeMore();
    void submit();
    void refresh();

    Playhead& playhead_;
    std::string name_;
    std::vector<QPushButton*> buttons_;
    std::vector<QObject*> needingSample_; ///< These buttons and actions need the sample's table.
    QPushButton* interrupt_;
    QLineEdit* sql_;
    QString lastSql_;
};

/// Adds the controls for steps that belong to no one connection: checkpoints, copies, Kill and the power cut.
void addDatabaseControls(Playhead& playhead, QBoxLayout& row);
/// Makes one row with the controls of any connection and of the database, for a presentation.
QWidget* makeStepBar(Playhead& playhead);
/// Adds the chips that switch the journal mode between WAL and DELETE.
void addModeControls(Playhead& playhead, QBoxLayout& row);

} // namespace pragmascope::sandbox
