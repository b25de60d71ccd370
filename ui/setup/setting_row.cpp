#include "ui/setup/setting_row.h"

#include "core/editing/editing.h"
#include "core/settings/value_parsing.h"
#include "core/settings/value_text.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr int widestChipText = 200;

// Chips run from small to large, after Default, and words keep the table's order.
double rankOf(const Setting& setting, const Value& value) {
    if (const auto* word = std::get_if<std::string>(&value)) {
        const auto position = std::ranges::find(setting.choices, *word) - setting.choices.begin();
        return setting.kind == Kind::Rate ? HUGE_VAL : static_cast<double>(position);
    }
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(setting.kind == Kind::CacheSize ? std::abs(*whole) : *whole);
    }
    if (const auto* time = std::get_if<Duration>(&value)) {
        return toSeconds(*time);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return *number;
    }
    return value == Value() ? -HUGE_VAL : static_cast<double>(std::get<bool>(value));
}

QString describeChip(const Experiment& experiment, const Key& key, const Value& value) {
    constexpr int longest = 600;
    const auto line = [](const Key& of, const Value& is) { return of.text() + " = " + canonicalText(*of.setting, is); };
    std::string text = line(key, value);
    for (const Variant& variant : experiment.variants) {
        if (key == Key::variant() && value == Value(variant.name)) {
            text += variant.profile ? "\nprofile = " + variant.profile->name : "";
            for (const Assignment& each : variant.set) {
                text += "\n" + line(each.key, each.value);
            }
        }
    }
    return qt(text).left(longest);
}

} // namespace

SettingRow::SettingRow(ExperimentDraft& draft, Key key, Place place)
    : draft_(draft), key_(std::move(key)), place_(place), flow_(new FlowLayout(6)),
      reset_(makeButton("Reset", ButtonKind::Link, "reset")),
      compare_(makeButton("Compare these", ButtonKind::Link, "compare")),
      compared_(makeLabel("compared", TextStyle::Caption, Tone::Muted)),
      more_(makeButton("…", ButtonKind::Chip, "more")),
      typed_(makeField("Another value of " + qt(titleOf(key_)), "typed")),
      note_(makeParagraph("Each variant has its own value. A click gives them all the same.", TextStyle::Caption,
                          Tone::Muted)),
      error_(makeParagraph({}, TextStyle::Small, Tone::Danger)) {
    const Setting& setting = *key_.setting;
    setObjectName(qt(key_.text()));
    setAccessibleName(qt(titleOf(key_)));

    QLabel* help =
        makeParagraph((qt(setting.help) + " " + qt(setting.tradeOff)).trimmed(), TextStyle::Small, Tone::Muted);
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addLayout(makeHeading(help));
    column->addWidget(help);
    column->addLayout(flow_);
    column->addWidget(note_);
    column->addWidget(typed_);
    column->addWidget(error_);
    column->addStretch();

    more_->setCheckable(false);
    more_->setAccessibleName("Other values of " + accessibleName());
    more_->setToolTip("Other values");
    connect(more_, &QPushButton::clicked, this, &SettingRow::offerMore);
    flow_->addWidget(more_);
    typed_->setPlaceholderText(setting.kind == Kind::Mix ? "A mix, such as a = 95, b = 5"
                                                         : "Type a value and press Enter");
    typed_->hide();
    connect(typed_, &QLineEdit::returnPressed, this, &SettingRow::takeTypedValues);
    error_->setObjectName("error");

    offer(offers(false));
    const bool closedList = setting.kind == Kind::Choice || setting.kind == Kind::Switch || setting.kind == Kind::Name;
    if ((closedList && chips_.size() >= offers(true).size()) || setting.kind == Kind::Sql) {
        more_->hide();
    }
    connect(&draft_, &ExperimentDraft::changed, this, &SettingRow::showValues);
    showValues();
}

QLayout* SettingRow::makeHeading(QLabel* help) {
    QLabel* title =
        makeParagraph(place_ == Place::Editor ? qt(key_.setting->title) : accessibleName(), TextStyle::Body);
    title->setToolTip(plainToolTip(objectName()));
    reset_->setAccessibleName("Reset " + accessibleName());
    reset_->setToolTip("Go back to the value that this one replaces");
    connect(reset_, &QPushButton::clicked, this, [this] { attempt([this] { draft_.reset(key_); }); });
    QHBoxLayout* heading = makeRow(space::small);
    heading->addWidget(title, 1);
    compare_->setAccessibleName("Compare by " + accessibleName());
    compare_->setToolTip("Make the answer be about this setting");
    compared_->setObjectName("compared");
    connect(compare_, &QPushButton::clicked, this, [this] { attempt([this] { draft_.compareAlong(key_); }); });
    heading->addWidget(compare_);
    heading->addWidget(compared_);
    heading->addWidget(reset_);
    if (place_ != Place::More) {
        QPushButton* ask = makeButton(" ? ", ButtonKind::Quiet, "help");
        ask->setAccessibleName("Explain " + accessibleName());
        ask->setToolTip(plainToolTip(help->text()));
        connect(ask, &QPushButton::clicked, help, [help] { help->setVisible(help->isHidden()); });
        heading->addWidget(ask);
        help->hide();
    }
    return heading;
}

Values SettingRow::offers(bool all) const {
    const Setting& setting = *key_.setting;
    Values values;
    if (setting.kind == Kind::Switch) {
        return {false, true};
    }
    if (setting.kind == Kind::Name) {
        std::ranges::transform(draft_.experiment().variants, std::back_inserter(values), &Variant::name);
        return values;
    }
    if (setting.kind == Kind::Mix) {
        constexpr std::size_t few = 6;
        if (all || draft_.operations().size() <= few) {
            values.assign(draft_.operations().begin(), draft_.operations().end());
        }
        return values;
    }
    // Having no value is a choice of its own where the table has a word for it.
    if (setting.fallback == Value() && setting.unsetText != Setting().unsetText && !key_.isDatasetSource()) {
        values.emplace_back();
    }
    for (const std::string_view text : all || setting.suggestions.empty() ? setting.choices : setting.suggestions) {
        values.push_back(parseValue(key_, text));
    }
    return values;
}

void SettingRow::offer(const Values& values) {
    const Setting& setting = *key_.setting;
    const std::size_t before = chips_.size();
    for (const Value& value : values) {
        if (std::ranges::count(chips_, value, &Chip::value) > 0) {
            continue;
        }
        const QString text = qt(chipText(setting, value)).simplified();
        QPushButton* button = makeButton(text, ButtonKind::Chip, qt(canonicalText(setting, value)));
        button->setText(button->fontMetrics().elidedText(button->text(), Qt::ElideMiddle, widestChipText));
        button->setAccessibleName(accessibleName() + ": " + text);
        button->setToolTip(plainToolTip(describeChip(draft_.experiment(), key_, value)));
        connect(button, &QPushButton::clicked, this, [this, value] { toggle(value); });
        chips_.push_back({value, button});
        flow_->addWidget(button);
    }
    if (chips_.size() == before) {
        return;
    }
    std::ranges::stable_sort(chips_, {}, [&](const Chip& chip) { return rankOf(setting, chip.value); });

    // The layout only appends, so every chip is added again in its order.
    const auto append = [&](QWidget* next) {
        flow_->removeWidget(next);
        flow_->addWidget(next);
    };
    for (const Chip& chip : chips_) {
        append(chip.button);
    }
    append(more_);
    orderTabsAsLaidOut(this);
}

void SettingRow::offerMore() {
    offer(offers(true));
    if (key_.setting->kind == Kind::Choice) {
        more_->hide();
        return;
    }
    typed_->setVisible(typed_->isHidden());
    typed_->setFocus();
}

void SettingRow::showValues() {
    values_ = draft_.valuesOf(key_);
    offer(values_);
    for (const Chip& chip : chips_) {
        chip.button->setChecked(std::ranges::count(values_, chip.value) > 0);
    }
    reset_->setVisible(!draft_.live() && resettable());
    showComparison();
    note_->setVisible(leftToVariants());
    error_->hide();
    setEnabled(!draft_.live() || key_.setting->effect == Effect::Live);
}

void SettingRow::showComparison() {
    const Experiment& experiment = draft_.experiment();
    const auto axis = std::ranges::find(experiment.axes, key_, &Axis::key);
    const bool varied = !draft_.live() && axis != experiment.axes.end() && axis->values.size() > 1;
    compared_->setVisible(varied && &*axis == experiment.comparedAxis());
    compare_->setVisible(varied && &*axis != experiment.comparedAxis());
}

// Reset is offered only where no chip leads back: to the inherited value, or to what the variants decide.
bool SettingRow::resettable() const {
    const Experiment& original = draft_.state().original;
    const bool wasTheVariants =
        std::ranges::count(original.axes, key_, &Axis::key) == 0 && original.valuesOf(key_).size() > 1;
    if (draft_.picked(key_) && wasTheVariants) {
        return true;
    }
    const bool inherits = !key_.group.empty() && key_.setting->kind != Kind::Mix;
    return inherits && place_ != Place::UpFront && setsItself(draft_.experiment(), key_);
}

bool SettingRow::leftToVariants() const {
    const auto& axes = draft_.experiment().axes;
    const auto varies = [&](const Key& key) { return std::ranges::count(axes, key, &Axis::key) > 0; };
    for (std::optional<Key> key = key_; key; key = key->parent()) {
        if (varies(*key)) {
            return false;
        }
    }
    return values_.size() > 1 && key_ != Key::variant();
}

bool SettingRow::picksOne() const {
    // Someone who clicks another duration wants it instead, not as well.
    return draft_.live() || key_.setting->effect == Effect::Procedure || leftToVariants() ||
           (place_ == Place::Editor && values_.size() == 1);
}

void SettingRow::pick(const Values& values) {
    using enum ExperimentDraft::PickKind;
    draft_.pick(key_, values, place_ == Place::Editor ? Edit : Passing);
}

void SettingRow::toggle(const Value& value) {
    Values values = picksOne() ? Values() : values_;
    if (std::erase(values, value) == 0) {
        values.push_back(value);
    }
    if (values.empty()) {
        showValues(); // The last value cannot be taken away.
    } else {
        attempt([&] { pick(values); });
    }
}

void SettingRow::takeTypedValues() {
    const bool taken = attempt([this] {
        const std::string text = typed_->text().toStdString();
        // The commas in a mix separate its operations, not a list of values.
        const bool isOneMix = key_.setting->kind == Kind::Mix && text.find('{') == std::string::npos &&
                              text.find('=') != std::string::npos;
        const Values typed = isOneMix ? Values{parseValue(key_, text)} : parseValueList(key_, text);
        // One value joins a comparison that is already there, and otherwise replaces what was picked.
        Values values = !picksOne() && values_.size() > 1 && typed.size() == 1 ? values_ : Values();
        std::ranges::copy_if(typed, std::back_inserter(values),
                             [&](const Value& value) { return std::ranges::count(values, value) == 0; });
        pick(values);
    });
    if (taken) {
        closeTypedValue();
    }
}

void SettingRow::closeTypedValue() {
    more_->setFocus();
    typed_->clear();
    typed_->hide();
    error_->hide();
}

bool SettingRow::attempt(const std::function<void()>& change) {
    try {
        change();
        return true;
    } catch (const InputError& error) {
        showValues();
        error_->setText(qt(capitalised(error.what())));
        error_->show();
        return false;
    }
}

void SettingRow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && typed_->isVisible()) {
        closeTypedValue();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace pragmascope
