#pragma once

#include "ui/setup/experiment_draft.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace pragmascope {

class FlowLayout;

/// One setting of a draft as a row of chips, built from its row in the settings table. It follows the draft, and shows
/// in place why a value was refused.
class SettingRow : public QWidget {
public:
    enum class Place {
        UpFront, ///< Help is shown on request, and a click adds a value to compare.
        More,    ///< Help is always shown, and a click adds a value to compare.
        Editor,  ///< A click replaces the value, and the title leaves out the group, which the page already names.
    };

    SettingRow(ExperimentDraft& draft, Key key, Place place);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Chip {
        Value value;
        QPushButton* button;
    };

    QLayout* makeHeading(QLabel* help);
    Values offers(bool all) const;
    void offer(const Values& values);
    void offerMore();
    void showValues();
    void showComparison();
    bool resettable() const;
    bool leftToVariants() const;
    bool picksOne() const;
    void pick(const Values& values);
    void toggle(const Value& value);
    void takeTypedValues();
    void closeTypedValue();
    /// Makes the change. If the draft refuses it, the row shows why and this returns false.
    bool attempt(const std::function<void()>& change);

    ExperimentDraft& draft_;
    Key key_;
    Place place_;
    Values values_;
    std::vector<Chip> chips_;
    FlowLayout* flow_;
    QPushButton* reset_;
    QPushButton* compare_;
    QLabel* compared_;
    QPushButton* more_;
    QLineEdit* typed_;
    QLabel* note_;
    QLabel* error_;
};

} // namespace pragmascope
