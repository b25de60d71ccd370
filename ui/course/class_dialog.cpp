#include "ui/course/class_dialog.h"

#include "core/lessons/course.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "ui/course/class_plan.h"
#include "ui/handouts/handout_export.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QListWidget>
#include <QMenu>

namespace pragmascope::sandbox {
namespace {

constexpr int nameRole = Qt::UserRole;
constexpr int minutesRole = Qt::UserRole + 1;

} // namespace

ClassDialog::ClassDialog(RunnerOptions options, QWidget* parent)
    : QDialog(parent), options_(std::move(options)), list_(new QListWidget),
      total_(makeLabel({}, TextStyle::Body, Tone::Secondary)), banner_(new Banner),
      export_(makeButton("Export ▾", ButtonKind::Plain, "exportClass")),
      present_(makeButton("Present", ButtonKind::Primary, "presentClass")) {
    setWindowTitle("Teach a class");
    setObjectName("classDialog");
    resize(700, 560);
    list_->setObjectName("plan");
    list_->setAccessibleName("Lessons. The space bar picks one");
    list_->setFont(fontOf(TextStyle::Body));
    list_->setSpacing(2);
    total_->setObjectName("planTotal");
    QHBoxLayout* middle = makeRow(space::medium);
    middle->addWidget(list_, 1);
    middle->addLayout(makeListButtons());
    QVBoxLayout* column = makeColumn(space::medium, space::large, this);
    column->addWidget(makeParagraph("Pick the lessons, in the order in which you will teach them. They make one "
                                    "presentation, and one file for your students.",
                                    TextStyle::Body, Tone::Secondary));
    column->addLayout(middle, 1);
    column->addWidget(banner_);
    column->addLayout(makeActions());
    fill(plannedLessons());
    connect(list_, &QListWidget::itemChanged, this, &ClassDialog::keep);
}

QLayout* ClassDialog::makeListButtons() {
    QVBoxLayout* column = makeColumn(6);
    const auto add = [&](const char* text, const char* name, const std::function<void()>& act) {
        QPushButton* button = makeButton(text, ButtonKind::Plain, name);
        connect(button, &QPushButton::clicked, this, act);
        column->addWidget(button);
    };
    add("Move up", "moveUp", [this] { moveBy(-1); });
    add("Move down", "moveDown", [this] { moveBy(1); });
    add("Add your own…", "addLesson", [this] {
        chooseFile(this, FileChoice::Open, "Add a lesson or a script", {},
                   "Lessons and scripts (*.md *.markdown *.sandbox);;All files (*)", [this](const QString& path) {
                       QStringList picked = pickedLessons() << QFileInfo(path).absoluteFilePath();
                       picked.removeDuplicates();
                       fill(picked);
                   });
    });
    column->addSpacing(space::large);
    add("45-minute class", "usualClass", [this] { fill(lessonsOfTheUsualClass()); });
    add("Whole course", "wholeCourse", [this] {
        QStringList names;
        std::ranges::transform(course(), std::back_inserter(names),
                               [](const Lesson& lesson) { return qt(lesson.name); });
        fill(names);
    });
    column->addStretch();
    return column;
}

QLayout* ClassDialog::makeActions() {
    QMenu* exports = addMenuTo(export_);
    for (const Handout handout : allHandouts) {
        exports->addAction(exportEntryOf(handout), this, [this, handout] {
            try {
                askToExport(handout, loadLessons(pickedLessons()), options_, *banner_);
            } catch (const InputError& error) {
                banner_->showError(QString("Nothing was exported. ") + error.what());
            }
        });
    }
    QPushButton* close = makeButton("Close", ButtonKind::Plain, "closeClass");
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(present_, &QPushButton::clicked, this, [this] {
        accept();
        emit presentRequested();
    });
    present_->setDefault(true);
    QHBoxLayout* row = makeRow(6);
    row->addWidget(total_, 1);
    for (QPushButton* button : {close, export_, present_}) {
        row->addWidget(button);
    }
    return row;
}

void ClassDialog::fill(const QStringList& picked) {
    QStringList others;
    std::ranges::transform(course(), std::back_inserter(others), [](const Lesson& lesson) { return qt(lesson.name); });
    for (int row = 0; row < list_->count(); ++row) {
        others << list_->item(row)->data(nameRole).toString();
    }
    QStringList all = picked + others;
    all.removeDuplicates();
    banner_->hide();
    list_->clear();
    for (const QString& name : all) {
        addEntry(name, picked.contains(name));
    }
    list_->setCurrentRow(0);
    keep();
}

void ClassDialog::addEntry(const QString& name, bool picked) {
    try {
        const Lesson lesson = loadLessons({name}).front();
        const auto minutes = static_cast<int>(lesson.length.count());
        auto* item = new QListWidgetItem(qt(headingOf(lesson)).left(100) +
                                         (minutes > 0 ? QString(" · %1 min").arg(minutes) : ""));
        item->setData(nameRole, name);
        item->setData(minutesRole, minutes);
        item->setCheckState(picked ? Qt::Checked : Qt::Unchecked);
        list_->addItem(item);
    } catch (const InputError& error) {
        banner_->showError(QString("A lesson is left out of the class. ") + error.what());
    }
}

void ClassDialog::moveBy(int places) {
    const int from = list_->currentRow();
    if (const int to = from + places; from >= 0 && to >= 0 && to < list_->count()) {
        list_->insertItem(to, list_->takeItem(from));
        list_->setCurrentRow(to);
        keep();
    }
}

QStringList ClassDialog::pickedLessons() const {
    QStringList names;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Checked) {
            names << list_->item(row)->data(nameRole).toString();
        }
    }
    return names;
}

void ClassDialog::keep() {
    int minutes = 0;
    for (int row = 0; row < list_->count(); ++row) {
        minutes += list_->item(row)->checkState() == Qt::Checked ? list_->item(row)->data(minutesRole).toInt() : 0;
    }
    const QStringList names = pickedLessons();
    planLessons(names);
    total_->setText(qt(formatCount(names.size(), "lesson") + " · about " + formatCount(minutes, "minute")));
    export_->setEnabled(!names.isEmpty());
    present_->setEnabled(!names.isEmpty());
}

} // namespace pragmascope::sandbox
