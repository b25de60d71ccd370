#include "ui/editor/editor_page.h"

#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QScrollArea>

#include <utility>

namespace pragmascope {

EditorPage::EditorPage(ExperimentDraft& draft)
    : draft_(draft), column_(makeColumn(6)), message_(makeParagraph({}, TextStyle::Small)) {
    column_->setContentsMargins(space::large, 0, space::large, space::large);
    makeColumn(0, 0, this)->addWidget(makeScrollArea(column_));
    message_->setParent(this);
    message_->setObjectName("message");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message_->hide();
    pause_.setSingleShot(true);
    pause_.setInterval(400ms);
    connect(&pause_, &QTimer::timeout, this, &EditorPage::settle);
}

bool EditorPage::settle() {
    pause_.stop();
    if (!unsettled_) {
        return true;
    }
    if (!attempt([this] { apply(); })) {
        emit refused();
        return false;
    }
    unsettled_ = false;
    emit settled();
    return true;
}

void EditorPage::noteTyping() {
    unsettled_ = true;
    pause_.start();
}

bool EditorPage::attempt(const std::function<void()>& change) {
    try {
        change();
        clearMessage();
        return true;
    } catch (const InputError& error) {
        showMessage(error.message(), true);
        return false;
    }
}

void EditorPage::showVerdict(const std::optional<ErrorMessage>& refusal) {
    showMessage(refusal.value_or(ErrorMessage{"✓ SQLite accepts this."}), refusal.has_value());
}

void EditorPage::showMessage(const ErrorMessage& message, bool isProblem) {
    if (sql_) {
        // A line number in a file does not refer to this page's text.
        sql_->markLine(message.place.file.empty() ? message.place.line : 0);
    }
    const std::string text = capitalised(message.text());
    // Beneath SQL the message keeps its line even when empty, so that nothing moves while the user types.
    message_->setText(text.empty() ? " " : qt(text));
    message_->setVisible(sql_ || !text.empty());
    setTone(message_, isProblem ? Tone::Danger : Tone::Muted);
    if (isProblem != std::exchange(hasProblem_, isProblem)) {
        emit problemChanged();
    }
}

QLabel* EditorPage::addHeading(const QString& title, const QString& help) {
    column_->addSpacing(column_->isEmpty() ? 0 : space::small);
    column_->addWidget(makeLabel(title, TextStyle::Strong));
    if (help.isEmpty()) {
        return nullptr;
    }
    QLabel* label = makeParagraph(help, TextStyle::Small, Tone::Muted);
    column_->addWidget(label);
    return label;
}

void EditorPage::addMessage(CodeBox* sql) {
    sql_ = sql;
    column_->addWidget(message_);
    clearMessage();
}

NamedPage::NamedPage(ExperimentDraft& draft, std::string name, Edits edits)
    : EditorPage(draft), name_(std::move(name)), edits_(edits) {}

void NamedPage::rename(const std::string& to) {
    // The name changes first, so that listeners to the draft find this page and its text under the new name.
    const std::string from = std::exchange(name_, to);
    try {
        draft().edit([&](Experiment& experiment) { edits_.rename(experiment, from, to); });
    } catch (const InputError&) {
        name_ = from;
        throw;
    }
}

void NamedPage::remove() {
    draft().edit([this](Experiment& experiment) { edits_.remove(experiment, name_); });
}

} // namespace pragmascope
