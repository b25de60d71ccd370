#include "ui/run/setting_row.h"

#include "core/experiment/value_parsing.h"
#include "core/experiment/value_text.h"
#include "core/support/errors.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

std::vector<std::string_view> firstOffers(const Setting& setting) {
    if (setting.kind == Kind::Switch) {
        return {"off", "on"};
    }
    return setting.suggestions.empty() ? setting.choices : setting.suggestions;
}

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

} // namespace

SettingRow::SettingRow(Key key, Help help)
    : key_(std::move(key)), flow_(new FlowLayout(6)), more_(makeButton("…", ButtonKind::Chip, "more")),
      typed_(new QLineEdit), error_(makeParagraph({}, TextStyle::Small, Tone::Danger)) {
    const Setting& setting = *key_.setting;
    const QString title = qt(titleOf(key_));
    const QString explanation = (qt(setting.help) + " " + qt(setting.tradeOff)).trimmed();
    setObjectName(qt(key_.text()));
    setAccessibleName(title);

    QLabel* heading = makeLabel(title, TextStyle::Body);
    heading->setToolTip(plainToolTip(objectName()));
    heading->setMinimumWidth(1);
    QLabel* helpText = makeParagraph(explanation, TextStyle::Small, Tone::Muted);
    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(heading, 1);
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addLayout(top);
    column->addWidget(helpText);
    column->addLayout(flow_);
    column->addWidget(typed_);
    column->addWidget(error_);

    if (help == Help::OnRequest) {
        QPushButton* ask = makeButton(" ? ", ButtonKind::Quiet, "help");
        ask->setAccessibleName("Explain " + title);
        ask->setToolTip(plainToolTip(explanation));
        connect(ask, &QPushButton::clicked, helpText, [helpText] { helpText->setVisible(helpText->isHidden()); });
        top->addWidget(ask);
        helpText->hide();
    }
    more_->setCheckable(false);
    more_->setAccessibleName("Other values of " + title);
    more_->setToolTip("Other values");
    connect(more_, &QPushButton::clicked, this, &SettingRow::offerMore);
    flow_->addWidget(more_);
    typed_->setAccessibleName("Another value of " + title);
    typed_->setPlaceholderText("Type a value and press Enter");
    typed_->hide();
    connect(typed_, &QLineEdit::returnPressed, this, &SettingRow::takeTypedValues);
    error_->setObjectName("error");
    error_->hide();

    for (const std::string_view text : firstOffers(setting)) {
        offer(parseValue(key_, text));
    }
    if (setting.kind == Kind::Switch || (setting.kind == Kind::Choice && chips_.size() == setting.choices.size())) {
        more_->hide();
    }
}

void SettingRow::setValues(const Values& values, Picking picking) {
    values_ = values;
    picking_ = picking;
    for (const Value& value : values) {
        offer(value);
    }
    error_->hide();
    showChecks();
}

void SettingRow::showError(const QString& message) {
    error_->setText(message);
    error_->show();
    showChecks();
}

void SettingRow::offer(const Value& value) {
    if (std::ranges::count(chips_, value, &Chip::value) > 0) {
        return;
    }
    const Setting& setting = *key_.setting;
    const QString text = qt(chipText(setting, value));
    QPushButton* button = makeButton(text, ButtonKind::Chip, qt(canonicalText(setting, value)));
    button->setAccessibleName(accessibleName() + ": " + text);
    button->setToolTip(plainToolTip(objectName() + " = " + button->objectName()));
    connect(button, &QPushButton::clicked, this, [this, value] { toggle(value); });
    chips_.push_back({value, button});
    std::ranges::stable_sort(chips_, {}, [&](const Chip& chip) { return rankOf(setting, chip.value); });

    // The layout only appends, so every chip is added again in its order.
    QWidget* previous = nullptr;
    const auto append = [&](QWidget* next) {
        flow_->removeWidget(next);
        flow_->addWidget(next);
        if (previous) {
            setTabOrder(previous, next);
        }
        previous = next;
    };
    flow_->addWidget(button);
    setTabOrder(more_, button); // From the end of the window's chain into this row.
    for (const Chip& chip : chips_) {
        append(chip.button);
    }
    append(more_);
    setTabOrder(more_, typed_);
}

void SettingRow::offerMore() {
    const Setting& setting = *key_.setting;
    if (setting.kind == Kind::Choice) {
        for (const std::string_view choice : setting.choices) {
            offer(parseValue(key_, choice));
        }
        more_->hide();
        return;
    }
    typed_->setVisible(typed_->isHidden());
    typed_->setFocus();
}

void SettingRow::toggle(const Value& value) {
    Values values = picking_ == Picking::One ? Values() : values_;
    if (std::erase(values, value) == 0) {
        values.push_back(value);
    }
    if (values.empty()) {
        showChecks(); // The last value cannot be taken away.
    } else {
        emit picked(values);
    }
}

void SettingRow::takeTypedValues() {
    try {
        const Values typed = parseValueList(key_, typed_->text().toStdString());
        // One value joins a comparison that is already there, and otherwise replaces what was picked.
        Values values = picking_ == Picking::Several && values_.size() > 1 && typed.size() == 1 ? values_ : Values();
        std::ranges::copy_if(typed, std::back_inserter(values),
                             [&](const Value& value) { return std::ranges::count(values, value) == 0; });
        emit picked(values);
    } catch (const InputError& error) {
        showError(error.what());
    }
    if (error_->isHidden()) {
        closeTypedValue();
    }
}

void SettingRow::closeTypedValue() {
    more_->setFocus();
    typed_->clear();
    typed_->hide();
    error_->hide();
}

void SettingRow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && typed_->isVisible()) {
        closeTypedValue();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void SettingRow::showChecks() {
    for (const Chip& chip : chips_) {
        chip.button->setChecked(std::ranges::count(values_, chip.value) > 0);
    }
}

} // namespace pragmascope
