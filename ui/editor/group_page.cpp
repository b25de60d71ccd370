#include "ui/editor/group_page.h"

#include "core/editing/editing.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "ui/setup/setting_section.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

#include <QLineEdit>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

// Returns an empty mix if the cells have different mixes.
Mix mixOf(const ExperimentDraft& draft, const Key& key) {
    const Values values = draft.valuesOf(key);
    const auto* text = values.size() == 1 ? std::get_if<std::string>(values.data()) : nullptr;
    return text ? parseMix(*text) : Mix();
}

} // namespace

GroupPage::GroupPage(ExperimentDraft& draft, const std::string& name)
    : NamedPage(draft, name, {renameGroup, removeGroup}), mixKey_(Key::of(Section::Group, "do", name)) {
    if (name == groupDefaults) {
        column().addWidget(
            makeParagraph("These hold for every group that does not set them itself.", TextStyle::Small, Tone::Muted));
    } else {
        addMix();
    }
    column().addSpacing(space::small);
    for (const Section section : {Section::Group, Section::Pragmas}) {
        std::vector<Key> keys = keysOfGroup(name);
        std::erase_if(
            keys, [&](const Key& key) { return key.setting->section != section || (operations_ && key == mixKey_); });
        const bool pragmas = section == Section::Pragmas;
        auto* rows = new SettingSection(draft, pragmas ? "Own pragmas" : "Settings",
                                        pragmas ? "ownPragmas" : "groupSettings", keys, SettingRow::Place::Editor);
        column().addWidget(rows);
        rows->setOpen(!pragmas);
    }
    column().addStretch(1);
}

void GroupPage::addMix() {
    addHeading("What it does", "Pick one operation, or several to mix them by weight.");
    operations_ = new QWidget;
    operations_->setObjectName("mix");
    auto* flow = new FlowLayout(6);
    operations_->setLayout(flow);
    for (const std::string& operation : draft().operations()) {
        QPushButton* chip = makeButton(qt(operation), ButtonKind::Chip, qt(operation));
        connect(chip, &QPushButton::clicked, this, [this, operation] { toggle(operation); });
        flow->addWidget(chip);
    }
    weights_ = makeColumn(space::tiny);
    comparedMixes_ = new SettingRow(draft(), mixKey_, SettingRow::Place::Editor);
    column().addWidget(operations_);
    column().addLayout(weights_);
    addMessage();
    column().addWidget(comparedMixes_);
    connect(&draft(), &ExperimentDraft::changed, this, &GroupPage::showMix);
    showMix();
}

void GroupPage::showMix() {
    const Mix mix = mixOf(draft(), mixKey_);
    operations_->setVisible(!mix.empty());
    comparedMixes_->setVisible(mix.empty());
    for (QPushButton* chip : operations_->findChildren<QPushButton*>()) {
        chip->setChecked(std::ranges::count(mix, chip->objectName().toStdString(), &WeightedOperation::operation) > 0);
    }
    const Mix weighed = mix.size() > 1 ? mix : Mix();
    if (!std::ranges::equal(weighed, parts_, {}, &WeightedOperation::operation, &Weight::operation)) {
        showWeights(weighed);
    }
    double total = 0;
    for (const WeightedOperation& each : weighed) {
        total += each.weight;
    }
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        parts_[index].share->setText(qt(formatShare(weighed[index].weight / total) + " " + parts_[index].operation));
        if (!unsettled()) {
            parts_[index].weight->setText(qt(formatExact(weighed[index].weight)));
        }
    }
}

void GroupPage::showWeights(const Mix& mix) {
    removeWidgets(weights_);
    parts_.clear();
    for (const WeightedOperation& each : mix) {
        const Weight& part = parts_.emplace_back(Weight{
            each.operation,
            makeField("Weight of " + qt(each.operation), "weight:" + qt(each.operation), qt(formatExact(each.weight))),
            makeParagraph({}, TextStyle::Body, Tone::Secondary)});
        part.weight->setFixedWidth(72);
        part.weight->setAlignment(Qt::AlignRight);
        connect(part.weight, &QLineEdit::textEdited, this, [this] { noteTyping(); });
        auto* line = new QWidget;
        QHBoxLayout* row = makeRow(space::small, 0, line);
        row->addWidget(part.weight);
        row->addWidget(part.share, 1);
        weights_->addWidget(line);
    }
    orderTabsAsLaidOut(this);
}

void GroupPage::toggle(const std::string& operation) {
    settle();
    Mix mix = mixOf(draft(), mixKey_);
    if (std::erase_if(mix, [&](const WeightedOperation& each) { return each.operation == operation; }) == 0) {
        mix.push_back({operation, std::ranges::min(mix, {}, &WeightedOperation::weight).weight});
    }
    if (!mix.empty()) { // The last operation cannot be taken away.
        attempt([&] { draft().pick(mixKey_, {canonicalText(mix)}, ExperimentDraft::PickKind::Edit); });
    }
    showMix();
    settle(); // A bad weight may have gone with its operation.
}

void GroupPage::apply() {
    Mix mix;
    for (const Weight& part : parts_) {
        const double weight = part.weight->text().remove('%').trimmed().toDouble();
        if (weight <= 0 || !std::isfinite(weight)) {
            throw InputError("the weight of " + part.operation + " must be a number above zero");
        }
        mix.push_back({part.operation, weight});
    }
    if (!mix.empty()) {
        draft().pick(mixKey_, {canonicalText(parseMix(canonicalText(mix)))}, ExperimentDraft::PickKind::Edit);
    }
}

} // namespace pragmascope
