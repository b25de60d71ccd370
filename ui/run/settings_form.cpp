#include "ui/run/settings_form.h"

#include "core/experiment/experiment.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>

#include <algorithm>
#include <utility>

namespace pragmascope {

SettingsForm::SettingsForm(const ThemeManager& themes)
    : themes_(themes), chipList_(makeColumn(space::medium)),
      moreToggle_(makeButton("More settings", ButtonKind::Quiet, "moreSettings")), more_(new QWidget),
      moreList_(makeColumn(space::large)), workFolder_(new QLineEdit) {
    QVBoxLayout* moreColumn = makeColumn(space::large, 0, more_);
    moreColumn->addLayout(moreList_);
    moreColumn->addWidget(makeWorkFolderRow());

    QVBoxLayout* column = makeColumn(space::medium, 0, this);
    column->addLayout(chipList_);
    column->addWidget(moreToggle_);
    column->addWidget(more_);

    moreToggle_->setIconSize({12, 12});
    connect(moreToggle_, &QPushButton::clicked, this, [this] { setMoreOpen(more_->isHidden()); });
    connect(&themes, &ThemeManager::changed, this, [this] { setMoreOpen(!more_->isHidden()); });
    setMoreOpen(false);
}

QWidget* SettingsForm::makeWorkFolderRow() {
    workFolder_->setObjectName("workFolder");
    workFolder_->setAccessibleName("Work folder");
    workFolder_->setPlaceholderText("The cache folder");
    QPushButton* browse = makeButton("Choose…", ButtonKind::Link);
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFile(this, FileChoice::Folder, "Work folder", workFolder(), {},
                   [this](const QString& folder) { setWorkFolder(folder); });
    });
    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(makeLabel("Work folder", TextStyle::Body), 1);
    top->addWidget(browse);

    auto* row = new QWidget;
    QVBoxLayout* column = makeColumn(space::tiny, 0, row);
    column->addLayout(top);
    column->addWidget(makeParagraph("Where each trial's copy of the dataset goes, and so which disk is measured. It is "
                                    "not saved with the experiment.",
                                    TextStyle::Small, Tone::Muted));
    column->addWidget(workFolder_);
    return row;
}

void SettingsForm::setKeys(const std::vector<Key>& chips, const std::vector<Key>& all) {
    removeWidgets(chipList_);
    removeWidgets(moreList_);
    rows_.clear();
    unbuilt_.clear();
    for (const Key& key : chips) {
        addRow(key, SettingRow::Help::OnRequest, chipList_);
    }
    std::ranges::copy_if(all, std::back_inserter(unbuilt_),
                         [&](const Key& key) { return std::ranges::count(chips, key) == 0; });
    setMoreOpen(false);
}

void SettingsForm::showExperiment(const Experiment& experiment) {
    valuesOf_ = [experiment](const Key& key) { return experiment.valuesOf(key); };
    live_ = false;
    updateRows();
}

void SettingsForm::showLive(const Settings& settings) {
    valuesOf_ = [settings](const Key& key) { return Values{settings[key]}; };
    live_ = true;
    updateRows();
}

void SettingsForm::showError(const Key& key, const QString& message) {
    if (const auto row = std::ranges::find(rows_, key, &SettingRow::key); row != rows_.end()) {
        (*row)->showError(message);
    }
}

QString SettingsForm::workFolder() const {
    return workFolder_->text();
}

void SettingsForm::setWorkFolder(const QString& folder) {
    workFolder_->setText(folder);
}

void SettingsForm::addRow(const Key& key, SettingRow::Help help, QVBoxLayout* list) {
    auto* row = new SettingRow(key, help);
    connect(row, &SettingRow::picked, this, [this, key](const Values& values) { emit picked(key, values); });
    list->addWidget(row);
    rows_.push_back(row);
}

void SettingsForm::setMoreOpen(bool open) {
    if (open && !unbuilt_.empty()) {
        for (const Key& key : std::exchange(unbuilt_, {})) {
            addRow(key, SettingRow::Help::Always, moreList_);
        }
        updateRows();
    }
    more_->setVisible(open);
    moreToggle_->setIcon(tintedIcon(open ? "chevron-down" : "chevron-right", themes_.theme().secondaryText));
}

void SettingsForm::updateRows() {
    for (SettingRow* row : rows_) {
        const Effect effect = row->key().setting->effect;
        // Someone who clicks another duration wants it instead, not as well.
        const bool one = live_ || effect == Effect::Procedure;
        row->setValues(valuesOf_(row->key()), one ? SettingRow::Picking::One : SettingRow::Picking::Several);
        row->setEnabled(!live_ || effect == Effect::Live);
    }
    workFolder_->parentWidget()->setEnabled(!live_);
}

} // namespace pragmascope
