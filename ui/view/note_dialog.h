#pragma once

#include "ui/view/chart_menu.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace pragmascope {

class Banner;

/// The cases and strips that a note can be put on. It is a copy, so a run can go on behind the dialog.
struct NotePlaces {
    struct Case {
        std::size_t cell;
        QString label;
        Duration length;
    };

    std::vector<Case> cases;
    std::vector<std::pair<Strip, QString>> strips;
};

/// Lists what is on show, and the place that `note` already has.
NotePlaces notePlacesOf(const Timeline& timeline, std::vector<Strip> strips, const ChartNote& note);

/// Adds, changes or removes one note. The dialog deletes itself when it closes.
class NoteDialog : public QDialog {
public:
    /// `index` is the note's place among those of `choices`, or their number for a new note.
    NoteDialog(ChartChoices choices, std::size_t index, ChartNote note, NotePlaces places, ChooseCharts choose,
               QWidget* parent);

private:
    QLayout* makeButtons();
    void apply();

    ChartChoices choices_;
    std::size_t index_;
    ChartNote note_;
    NotePlaces places_;
    ChooseCharts choose_;
    QLineEdit* text_;
    QComboBox* case_;
    QComboBox* strip_;
    QLineEdit* time_;
    QPushButton* arrow_;
    Banner* banner_;
};

} // namespace pragmascope
