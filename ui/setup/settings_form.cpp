#include "ui/setup/settings_form.h"

#include "core/experiment_files/profile_reader.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/setup/setting_section.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>

#include <algorithm>

namespace pragmascope {

SettingsForm::SettingsForm(QWidget* last)
    : chipList_(makeColumn(space::small)), profile_(makeComboBox("Profile", "profile")),
      profileNote_(makeParagraph({}, TextStyle::Small, Tone::Muted)),
      moreToggle_(makeDisclosure("More settings", "moreSettings")), more_(new QWidget),
      search_(makeField("Find a setting", "findSetting")),
      nothingFound_(makeParagraph("No setting has that in its name.", TextStyle::Small, Tone::Muted)),
      sectionList_(makeColumn(space::small)), last_(last) {
    search_->setPlaceholderText("Find a setting");
    search_->setClearButtonEnabled(true);
    QVBoxLayout* moreColumn = makeColumn(space::medium, 0, more_);
    moreColumn->addWidget(search_);
    moreColumn->addWidget(nothingFound_);
    moreColumn->addLayout(sectionList_);
    moreColumn->addWidget(last_);

    QVBoxLayout* column = makeColumn(space::small, 0, this);
    column->addLayout(chipList_);
    column->addWidget(makeProfileRow());
    column->addWidget(moreToggle_);
    column->addWidget(more_);

    connect(search_, &QLineEdit::textChanged, this, &SettingsForm::search);
    connect(moreToggle_, &QPushButton::clicked, this, [this](bool open) {
        showMore();
        follow();
        if (open) {
            search_->setFocus();
            emit opened(moreToggle_);
        }
    });
}

QWidget* SettingsForm::makeProfileRow() {
    profile_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    profile_->setProperty("kind", "compact");
    profile_->setToolTip("Sets SQLite up as a framework or driver does");
    profile_->addItem("None");
    for (const Profile& profile : allProfiles()) {
        profile_->addItem(qt(profile.title));
    }
    profileNote_->setObjectName("profileNote");
    connect(profile_, &QComboBox::activated, this, &SettingsForm::pickProfile);
    auto* row = new QWidget;
    QVBoxLayout* column = makeColumn(space::tiny, 0, row);
    QHBoxLayout* line = makeRow(space::small);
    line->addWidget(makeLabel("Profile", TextStyle::Body));
    line->addWidget(profile_, 1);
    column->addLayout(line);
    column->addWidget(profileNote_);
    return row;
}

void SettingsForm::setDraft(ExperimentDraft& draft) {
    if (draft_) {
        draft_->disconnect(this);
    }
    draft_ = &draft;
    connect(draft_, &ExperimentDraft::outlineChanged, this, &SettingsForm::startOver);
    connect(draft_, &ExperimentDraft::changed, this, &SettingsForm::follow);
    moreToggle_->setChecked(false);
    search_->clear();
    startOver();
    follow();
}

void SettingsForm::pickProfile(int index) {
    try {
        draft_->pickProfile(index == 0 ? std::nullopt : std::optional(allProfiles()[index - 1]));
    } catch (const InputError& error) {
        follow();
        profileNote_->setText(qt(capitalised(error.what())));
        setTone(profileNote_, Tone::Danger);
        profileNote_->show();
    }
}

void SettingsForm::startOver() {
    removeWidgets(sectionList_);
    sections_.clear();
    showChips();
    showMore();
}

void SettingsForm::follow() {
    // Adding or removing a row above "More settings" would move the row that the user is clicking there.
    if (!moreToggle_->isChecked() && draft_->chips() != chips_) {
        showChips();
    }
    const std::optional<Profile>& profile = draft_->state().invocation.profile;
    const auto profiles = allProfiles();
    profile_->setCurrentIndex(profile ? 1 + static_cast<int>(std::ranges::find(profiles, *profile) - profiles.begin())
                                      : 0);
    const Experiment& experiment = draft_->experiment();
    const bool overridden =
        !experiment.variants.empty() || std::ranges::any_of(experiment.axes, Profile::governs, &Axis::key);
    profileNote_->setText(profile ? qt(profile->about).simplified() +
                                        (overridden ? " What the experiment varies wins over it." : "")
                                  : "");
    setTone(profileNote_, Tone::Muted);
    profileNote_->setVisible(profile.has_value());
    profile_->setEnabled(!draft_->live());
    last_->setEnabled(!draft_->live());
}

void SettingsForm::showChips() {
    removeWidgets(chipList_);
    chips_ = draft_->chips();
    for (const Key& key : chips_) {
        chipList_->addWidget(new SettingRow(*draft_, key, SettingRow::Place::UpFront));
    }
    orderTabsAsLaidOut(this);
}

void SettingsForm::showMore() {
    if (moreToggle_->isChecked() && sections_.empty()) {
        addSections();
        search();
    }
    more_->setVisible(moreToggle_->isChecked());
}

void SettingsForm::addSections() {
    const auto add = [this](const std::string& title, const std::string& name, std::vector<Key> keys, Section section) {
        // SQL and paths are set in the workload editor.
        std::erase_if(keys, [&](const Key& key) {
            return key.setting->section != section || key.setting->kind == Kind::Sql || key.setting->kind == Kind::Path;
        });
        sections_.push_back(
            new SettingSection(*draft_, qt(title), qt("section:" + name), keys, SettingRow::Place::More));
        sectionList_->addWidget(sections_.back());
    };
    std::vector<Key> shared = allKeys({});
    std::erase_if(shared, [](const Key& key) { return !key.group.empty(); });
    for (const Section section : {Section::Run, Section::Dataset, Section::Pragmas}) {
        add(capitalised(std::string(nameOf(section))), std::string(nameOf(section)), shared, section);
    }
    add("Group defaults", "group_defaults", keysOfGroup(groupDefaults), Section::Group);
    for (const std::string& group : draft_->experiment().groups) {
        add(capitalised(group), "groups." + group, keysOfGroup(group), Section::Group);
        add(capitalised(group) + ": own pragmas", "groups." + group + ".pragmas", keysOfGroup(group), Section::Pragmas);
    }
    orderTabsAsLaidOut(this);
}

void SettingsForm::search() {
    // A letter or two would match, and so build, nearly every row.
    constexpr int leastLetters = 3;
    constexpr auto placeWords = "work folder workdir disk machine host ssh SQLite libraries library build";
    const QString query = search_->text().trimmed();
    bool found = sections_.empty();
    for (SettingSection* section : sections_) {
        found = section->search(query.size() < leastLetters ? QString() : query) || found;
    }
    const bool aboutThePlace = query.size() < leastLetters || matchesSearch(placeWords, query);
    last_->setVisible(aboutThePlace);
    nothingFound_->setVisible(!found && !aboutThePlace);
}

} // namespace pragmascope
