#pragma once

// The controls that take steps, for the page and for its presentation.

#include "ui/sandbox/playhead.h"

#include <QWidget>

class QBoxLayout;
class QLineEdit;
class QPushButton;

namespace pragmascope::sandbox {

/// The usual steps of one connection, and a line for any SQL. While it waits or runs, Interrupt takes their place.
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
    std::vector<QObject*> needingSample_; ///< Buttons and actions.
    QPushButton* interrupt_;
    QLineEdit* sql_;
    QString lastSql_;
};

/// The steps that belong to no one connection: checkpoints, copies, Kill and the power cut.
void addDatabaseControls(Playhead& playhead, QBoxLayout& row);
/// WAL and DELETE.
void addModeControls(Playhead& playhead, QBoxLayout& row);

} // namespace pragmascope::sandbox
