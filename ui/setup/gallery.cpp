#include "ui/setup/gallery.h"

#include "core/experiment/plan.h"
#include "core/experiment_files/presets.h"
#include "core/support/format.h"
#include "ui/setup/workload_sketch.h"
#include "ui/widgets/controls.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>

#include <algorithm>

namespace pragmascope {

Gallery::Gallery(const ThemeManager& themes)
    : themes_(themes), search_(makeField("Search the experiments", "search")),
      count_(makeParagraph({}, TextStyle::Small, Tone::Muted)), grid_(new QGridLayout) {
    setObjectName("gallery");
    search_->setPlaceholderText("Search: locked, checkpoint, Rails…");
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    count_->setObjectName("count");
    grid_->setSpacing(space::small);
    QVBoxLayout* scrolled = makeColumn(0);
    scrolled->setContentsMargins(0, 0, space::tiny, 0);
    scrolled->addLayout(grid_);
    scrolled->addStretch(1);
    area_ = makeScrollArea(scrolled);
    QVBoxLayout* column = makeColumn(space::small, space::large, this);
    column->addLayout(makeHeader());
    column->addWidget(search_);
    column->addWidget(area_, 1);

    topicNamed("Your experiments");
    for (const Preset& preset : allPresets()) {
        const Experiment experiment = preset.read();
        const QString name = qt(preset.name);
        Topic& topic = topicNamed(experiment.topic.empty() ? "Other questions" : qt(experiment.topic));
        connect(addCard(topic, experiment, name), &QPushButton::clicked, this,
                [this, name] { emit presetChosen(name); });
    }
    connect(search_, &QLineEdit::textChanged, this, &Gallery::arrange);
}

QLayout* Gallery::makeHeader() {
    QPushButton* create = makeButton("New experiment", ButtonKind::Plain, "newExperiment");
    connect(create, &QPushButton::clicked, this, &Gallery::newRequested);
    return makeHeadingRow(makeLabel("What do you want to find out?", TextStyle::Headline), count_, {create}, 2,
                          space::small);
}

Gallery::Topic& Gallery::topicNamed(const QString& name) {
    const auto found = std::ranges::find_if(topics_, [&](const Topic& topic) { return topic.heading->text() == name; });
    if (found != topics_.end()) {
        return *found;
    }
    QLabel* heading = makeParagraph(name, TextStyle::Title);
    heading->setParent(area_->widget());
    heading->setContentsMargins(0, space::medium, 0, 0);
    return topics_.emplace_back(Topic{heading});
}

QPushButton* Gallery::addCard(Topic& topic, const Experiment& experiment, const QString& name) {
    const QString title = qt(experiment.title).simplified().left(120);
    const QString question = qt(experiment.question).simplified().left(240);
    const QString size = qt(describeSize(experiment)) + (experiment.published.empty() ? "" : " · published figures");
    QVBoxLayout* face = makeColumn(2);
    face->setContentsMargins(space::medium, 10, space::medium, 10);
    face->addWidget(new WorkloadSketch(experiment, themes_));
    face->addSpacing(space::tiny);
    face->addWidget(makeParagraph(title, TextStyle::Strong));
    face->addWidget(makeParagraph(question.isEmpty() ? name : question, TextStyle::Small, Tone::Secondary));
    face->addStretch();
    face->addSpacing(2);
    QLabel* sizeLabel = makeParagraph(size, TextStyle::Caption, Tone::Muted);
    sizeLabel->setObjectName("size");
    QLabel* mark = makeLabel({}, TextStyle::CaptionStrong, Tone::Success);
    mark->setObjectName("runMark");
    QHBoxLayout* foot = makeRow(space::small);
    foot->addWidget(sizeLabel, 1);
    foot->addWidget(mark);
    face->addLayout(foot);

    QPushButton* button = makeCardButton(face, "card:" + name);
    button->setParent(area_->widget());
    button->setCheckable(true);
    button->setAccessibleName(title);
    button->setAccessibleDescription(question + " " + size);
    button->setToolTip(plainToolTip(name));
    button->installEventFilter(this);
    const QString heading = QStringList{name, title, question}.join(' ');
    topic.cards.push_back({button, heading + " " + topic.heading->text() + " " + qt(experiment.about), heading,
                           qt(experiment.title).toCaseFolded(), mark});
    return button;
}

void Gallery::present(const std::vector<ExperimentDraft*>& own, const ExperimentDraft& current) {
    for (const Card& card : std::exchange(topics_.front().cards, {})) {
        delete card.button;
    }
    const bool isOwn = std::ranges::count(own, &current) > 0;
    for (const Topic& topic : topics_) {
        for (const Card& card : topic.cards) {
            card.button->setChecked(!isOwn &&
                                    card.button->objectName() == "card:" + qt(current.state().invocation.source));
        }
    }
    for (ExperimentDraft* draft : own) {
        const QString file = QFileInfo(qt(draft->state().invocation.source)).fileName();
        QPushButton* button = addCard(topics_.front(), draft->experiment(), file.isEmpty() ? "Not saved" : file);
        button->setChecked(draft == &current);
        connect(button, &QPushButton::clicked, this, [this, draft] { emit draftChosen(draft); });
    }
    search_->clear();
    arrange();
    search_->setFocus();
}

void Gallery::markAsRun(const QStringList& titles) {
    for (const Topic& topic : topics_) {
        for (const Card& card : topic.cards) {
            card.mark->setText(titles.contains(card.foldedTitle) ? "✓ Already run" : "");
        }
    }
}

void Gallery::arrange() {
    while (const QLayoutItem* item = grid_->takeAt(0)) {
        delete item;
    }
    for (int column = 0; column < std::max(columns_, grid_->columnCount()); ++column) {
        grid_->setColumnStretch(column, column < columns_ ? 1 : 0);
    }
    const QString query = search_->text();
    rows_.clear();
    bestMatch_ = nullptr;
    int row = -1;
    int found = 0;
    for (const Topic& topic : topics_) {
        int shown = 0;
        for (const Card& card : topic.cards) {
            const bool matches = matchesSearch(card.words, query);
            card.button->setVisible(matches);
            if (!matches) {
                continue;
            }
            if (shown == 0) {
                grid_->addWidget(topic.heading, ++row, 0, 1, std::max(columns_, 1));
            }
            const int column = shown++ % std::max(columns_, 1);
            if (column == 0) {
                rows_.emplace_back();
                ++row;
            }
            grid_->addWidget(card.button, row, column);
            rows_.back().push_back(card.button);
            bestMatch_ = !bestMatch_ && matchesSearch(card.title, query) ? card.button : bestMatch_;
        }
        topic.heading->setVisible(shown > 0);
        found += shown;
    }
    count_->setText(found == 0 ? "Nothing matches. Try fewer words, or start a new experiment."
                               : qt(formatCount(found, "experiment")) + ". Choose one, then click Run.");
    area_->verticalScrollBar()->setValue(0);
    orderTabsAsLaidOut(this);
}

void Gallery::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int leastCardWidth = 280;
    const int columns = std::max(1, (width() - 2 * space::large) / leastCardWidth);
    if (columns != std::exchange(columns_, columns)) {
        arrange();
    }
}

bool Gallery::eventFilter(QObject* watched, QEvent* event) {
    auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    return key && handleKey(qobject_cast<QWidget*>(watched), *key);
}

bool Gallery::handleKey(QWidget* focused, QKeyEvent& key) {
    auto* card = qobject_cast<QPushButton*>(focused);
    switch (key.key()) {
    case Qt::Key_Escape:
        emit closed();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        // In the search field, Enter prefers a card whose heading matches to a card whose explanation does.
        if (card || !rows_.empty()) {
            QPushButton* best = bestMatch_ ? bestMatch_ : rows_.front().front();
            (card ? card : best)->click();
        }
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
        moveFocus(focused, key.key() == Qt::Key_Up ? -1 : 1, 0);
        return true;
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (card) {
            moveFocus(focused, 0, key.key() == Qt::Key_Left ? -1 : 1);
        }
        return card != nullptr;
    default:
        break;
    }
    const bool types =
        key.key() == Qt::Key_Backspace || (!key.text().isEmpty() && key.text().front().isLetterOrNumber());
    if (card && types) {
        search_->setFocus();
        QCoreApplication::sendEvent(search_, &key);
    }
    return card && types;
}

void Gallery::moveFocus(QWidget* from, int rows, int columns) {
    std::ptrdiff_t row = -1; // Row -1 is the search field.
    std::ptrdiff_t column = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (const auto found = std::ranges::find(rows_[index], from); found != rows_[index].end()) {
            row = static_cast<std::ptrdiff_t>(index);
            column = found - rows_[index].begin();
        }
    }
    row = std::min(row + rows, std::ssize(rows_) - 1);
    if (row < 0) {
        search_->setFocus();
        return;
    }
    QPushButton* target = rows_[row][std::clamp<std::ptrdiff_t>(column + columns, 0, std::ssize(rows_[row]) - 1)];
    target->setFocus();
    area_->ensureWidgetVisible(target);
}

} // namespace pragmascope
