#include "ui/setup/setting_section.h"

#include "core/settings/value_text.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace pragmascope {

SettingSection::SettingSection(ExperimentDraft& draft, const QString& title, const QString& name,
                               const std::vector<Key>& keys, SettingRow::Place place)
    : draft_(draft), place_(place), heading_(makeDisclosure(title, name)), body_(new QWidget) {
    for (const Key& key : keys) {
        entries_.push_back({key});
    }
    heading_->setFont(fontOf(TextStyle::Strong));
    auto* grid = new QGridLayout(body_);
    grid->setContentsMargins(0, 0, 0, space::small);
    grid->setHorizontalSpacing(space::huge);
    grid->setVerticalSpacing(space::medium);
    QVBoxLayout* column = makeColumn(space::small, 0, this);
    column->addWidget(heading_);
    column->addWidget(body_);
    body_->hide();
    connect(heading_, &QPushButton::clicked, this, &SettingSection::setOpen);
}

void SettingSection::setOpen(bool open) {
    open_ = open;
    showRows();
}

bool SettingSection::search(const QString& query) {
    query_ = query;
    const bool found = showRows() || query.isEmpty();
    setVisible(found);
    return found;
}

bool SettingSection::showRows() {
    const int columns = place_ == SettingRow::Place::Editor ? 2 : 1;
    auto* grid = qobject_cast<QGridLayout*>(body_->layout());
    bool any = false;
    int position = 0;
    for (Entry& entry : entries_) {
        const bool shown =
            query_.isEmpty() ? open_ : matchesSearch(qt(titleOf(entry.key) + " " + entry.key.text()), query_);
        if (shown && !entry.row) {
            entry.row = new SettingRow(draft_, entry.key, place_);
            grid->addWidget(entry.row, position / columns, position % columns);
            grid->setColumnStretch(position % columns, 1);
        }
        if (entry.row) {
            entry.row->setVisible(shown);
        }
        any = any || shown;
        ++position;
    }
    body_->setVisible(any);
    heading_->setChecked(any);
    orderTabsAsLaidOut(this);
    return any;
}

} // namespace pragmascope
