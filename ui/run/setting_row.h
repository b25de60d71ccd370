#pragma once

#include "core/experiment/settings.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace pragmascope {

class FlowLayout;

/// One setting as a row of chips, built from its row in the settings table. It only asks for values: the owner decides,
/// and answers with `setValues` or `showError`.
class SettingRow : public QWidget {
    Q_OBJECT

public:
    enum class Help { OnRequest, Always };
    enum class Picking { Several, One };

    SettingRow(Key key, Help help);

    const Key& key() const { return key_; }
    void setValues(const Values& values, Picking picking);
    void showError(const QString& message);

signals:
    void picked(const pragmascope::Values& values);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Chip {
        Value value;
        QPushButton* button;
    };

    void offer(const Value& value);
    void offerMore();
    void toggle(const Value& value);
    void takeTypedValues();
    void closeTypedValue();
    void showChecks();

    Key key_;
    Values values_;
    Picking picking_ = Picking::Several;
    std::vector<Chip> chips_;
    FlowLayout* flow_;
    QPushButton* more_;
    QLineEdit* typed_;
    QLabel* error_;
};

} // namespace pragmascope
