#include "ui/editor/outline.h"

#include "core/editing/editing.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QScrollArea>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int outlineWidth = 200;

} // namespace

Outline::Outline(const ExperimentDraft& draft)
    : draft_(draft), group_(new QButtonGroup(this)), list_(makeColumn(0, space::tiny)), area_(makeScrollArea(list_)) {
    setObjectName("outline");
    setSurface(this, Surface::Card);
    setFixedWidth(outlineWidth);
    makeColumn(0, space::tiny, this)->addWidget(area_);
    relist();
}

void Outline::relist() {
    for (QAbstractButton* entry : group_->buttons()) {
        group_->removeButton(entry);
    }
    removeWidgets(list_);
    entries_.clear();
    using enum Part::Kind;
    const Experiment& experiment = draft_.experiment();
    addEntry({Description}, "Description", "description");
    addEntry({Dataset}, "Dataset", "dataset");
    addEntry({Source}, "TOML and command", "source");
    addSection("Groups", Group, "group", experiment.groups);
    addEntry({Group, groupDefaults}, "Defaults for all", "groupDefaults");
    addSection("Operations", Operation, "operation", draft_.operations());
    addSection("Checks", Check, "check", checkNamesOf(experiment));
    list_->addStretch(1);
    orderTabsAsLaidOut(this);
}

void Outline::addEntry(const Part& part, const QString& text, const QString& name) {
    QPushButton* entry = makeButton(text, ButtonKind::Entry, name);
    entry->setText(entry->fontMetrics().elidedText(entry->text(), Qt::ElideMiddle, outlineWidth - 64));
    entry->setProperty("label", entry->text());
    entry->setMinimumWidth(1);
    connect(entry, &QPushButton::clicked, this, [this, part] { emit chosen(part); });
    group_->addButton(entry);
    list_->addWidget(entry);
    entries_[part] = entry;
}

void Outline::addSection(const QString& title, Part::Kind kind, const QString& noun,
                         const std::vector<std::string>& names) {
    QPushButton* add = makeButton("+ Add", ButtonKind::Link, "add:" + noun);
    add->setAccessibleName("Add to the " + title.toLower());
    connect(add, &QPushButton::clicked, this, [this, kind] { emit addRequested(kind); });
    auto* heading = new QWidget;
    QHBoxLayout* row = makeRow(space::small, 0, heading);
    row->setContentsMargins(space::small + 1, space::large, space::tiny, 2);
    row->addWidget(makeLabel(title, TextStyle::CaptionStrong, Tone::Muted), 1);
    row->addWidget(add);
    list_->addWidget(heading);
    for (const std::string& name : names) {
        addEntry({kind, name}, qt(name), noun + ":" + qt(name));
    }
}

void Outline::mark(const Part& current, const std::vector<Part>& withProblems) {
    for (const auto& [part, entry] : entries_) {
        const bool troubled = std::ranges::count(withProblems, part) > 0;
        entry->setText(entry->property("label").toString() + (troubled ? "  ⚠" : ""));
        entry->setAccessibleDescription(troubled ? "Has a problem" : "");
        setTone(entry, troubled ? Tone::Danger : Tone::Normal);
        if (part == current) {
            entry->setChecked(true);
        }
    }
}

} // namespace pragmascope
