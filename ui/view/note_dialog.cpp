#include "ui/view/note_dialog.h"

#include "core/settings/value_parsing.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "ui/timeline/strips.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace pragmascope {

NotePlaces notePlacesOf(const Timeline& timeline, std::vector<Strip> strips, const ChartNote& note) {
    NotePlaces places;
    const std::vector<CellResult>& cells = timeline.result().cells;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (const Band* band = timeline.bandOf(cell); band || cell == note.cell) {
            places.cases.push_back({cell, qt(cells[cell].cell.label), band ? fromSeconds(band->time.span()) : note.at});
        }
    }
    addIfNew(strips, note.strip);
    places.strips = mapped(strips, [&](Strip strip) { return std::pair(strip, titleOf(timeline, strip)); });
    return places;
}

NoteDialog::NoteDialog(ChartChoices choices, std::size_t index, ChartNote note, NotePlaces places, ChooseCharts choose,
                       QWidget* parent)
    : QDialog(parent), choices_(std::move(choices)), index_(index), note_(std::move(note)), places_(std::move(places)),
      choose_(std::move(choose)), text_(makeField("Text", "noteText", qt(note_.text))),
      case_(makeComboBox("Case", "noteCase")), strip_(makeComboBox("Chart", "noteStrip")),
      time_(makeField("Time", "noteTime", qt(formatExact(toSeconds(note_.at)) + " s"))),
      arrow_(makeButton("Arrow to the line", ButtonKind::Chip, "noteArrow")), banner_(new Banner) {
    setWindowTitle("Note on the chart");
    setObjectName("noteDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(420);
    text_->setMaxLength(ChartNote::longestText);
    text_->setPlaceholderText("What happened here?");
    arrow_->setChecked(note_.arrow);
    case_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const NotePlaces::Case& each : places_.cases) {
        case_->addItem(each.label);
        case_->setCurrentIndex(each.cell == note_.cell ? case_->count() - 1 : case_->currentIndex());
    }
    for (const auto& [strip, title] : places_.strips) {
        strip_->addItem(title);
        strip_->setCurrentIndex(strip == note_.strip ? strip_->count() - 1 : strip_->currentIndex());
    }

    auto* form = new QFormLayout;
    for (QWidget* field : std::initializer_list<QWidget*>{text_, case_, strip_, time_}) {
        form->addRow(makeLabel(field->accessibleName(), TextStyle::Body, Tone::Secondary), field);
    }
    QVBoxLayout* column = makeColumn(space::medium, space::large, this);
    column->addLayout(form);
    column->addWidget(banner_);
    column->addLayout(makeButtons());
}

QLayout* NoteDialog::makeButtons() {
    QPushButton* remove = makeButton("Remove", ButtonKind::Plain, "removeNote");
    QPushButton* cancel = makeButton("Cancel", ButtonKind::Plain, "cancelNote");
    QPushButton* keep = makeButton(index_ < choices_.notes.size() ? "Change" : "Add", ButtonKind::Primary, "keepNote");
    QHBoxLayout* row = makeRow(6);
    row->addWidget(arrow_);
    row->addStretch();
    for (QPushButton* button : {remove, cancel, keep}) {
        button->setParent(this);
        row->addWidget(button);
    }
    keep->setDefault(true);
    remove->setVisible(index_ < choices_.notes.size());
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(keep, &QPushButton::clicked, this, &NoteDialog::apply);
    connect(remove, &QPushButton::clicked, this, [this] {
        choices_.notes.erase(choices_.notes.begin() + static_cast<std::ptrdiff_t>(index_));
        choose_(choices_);
        accept();
    });
    return row;
}

void NoteDialog::apply() {
    const NotePlaces::Case& chosen = places_.cases.at(case_->currentIndex());
    try {
        const double seconds = parseAmount(time_->text().toStdString(), Kind::Time);
        if (seconds < 0 || seconds > toSeconds(chosen.length) + 1e-3) {
            throw InputError("the time must be from 0 s to " + formatDuration(chosen.length) +
                             ", the length of this case");
        }
        if (text_->text().trimmed().isEmpty() && !arrow_->isChecked()) {
            throw InputError("a note needs a text, an arrow or both");
        }
        note_.at = fromSeconds(seconds);
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())) + ".");
        return;
    }
    note_.text = text_->text().trimmed().toStdString();
    note_.cell = chosen.cell;
    note_.strip = places_.strips.at(strip_->currentIndex()).first;
    note_.arrow = arrow_->isChecked();
    choices_.notes.resize(std::max(choices_.notes.size(), index_ + 1));
    choices_.notes[index_] = note_;
    choose_(choices_);
    accept();
}

} // namespace pragmascope
