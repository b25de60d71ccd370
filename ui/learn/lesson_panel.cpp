#include "ui/learn/lesson_panel.h"

#include "core/experiment_files/presets.h"
#include "core/lessons/course.h"
#include "ui/learn/lesson_text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace pragmascope::sandbox {
namespace {

constexpr int panelWidth = 320;

QPushButton* makeWrappingButton(const QString& text, const QString& name) {
    QVBoxLayout* content = makeColumn(0, 7);
    QLabel* label = makeParagraph(text, TextStyle::Body);
    label->setAlignment(Qt::AlignCenter);
    content->addWidget(label);
    QPushButton* button = makeCardButton(content, name);
    button->setAccessibleName(text);
    return button;
}

} // namespace

LessonPanel::LessonPanel(const ThemeManager& themes)
    : place_(makeLabel({}, TextStyle::Caption, Tone::Muted)), title_(makeParagraph({}, TextStyle::Headline)),
      content_(makeColumn(space::small)), area_(makeScrollArea(content_)), definition_(new Banner),
      back_(makeButton("Back", ButtonKind::Plain, "back")), next_(makeButton("Next", ButtonKind::Primary, "next")) {
    setObjectName("lesson");
    setSurface(this, Surface::Panel);
    setFixedWidth(panelWidth);
    title_->setObjectName("lessonTitle");
    content_->setContentsMargins(space::large, space::small, space::large, space::tiny);
    next_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* moves = makeRow(space::small);
    moves->addWidget(back_);
    moves->addWidget(next_, 1);
    QVBoxLayout* foot = makeColumn(space::small);
    foot->setContentsMargins(space::large, space::small, space::large, space::medium);
    foot->addWidget(definition_);
    foot->addLayout(moves);
    QVBoxLayout* column = makeColumn(0, 0, this);
    column->setContentsMargins(0, 0, 1, 0);
    column->addLayout(makeHeading());
    column->addWidget(area_, 1);
    column->addLayout(foot);
    hide();

    connect(back_, &QPushButton::clicked, this, [this] { run_->back(); });
    connect(next_, &QPushButton::clicked, this, &LessonPanel::goOn);
    // Links keep the colour that they were made in.
    connect(&themes, &ThemeManager::changed, this, &LessonPanel::showPage);
}

QLayout* LessonPanel::makeHeading() {
    QPushButton* again = makeButton("Start over", ButtonKind::Link, "startOver");
    QPushButton* close = makeButton("Close", ButtonKind::Link, "closeLesson");
    close->setToolTip("Back to your own sandbox");
    connect(again, &QPushButton::clicked, this, [this] { run_->startOver(); });
    connect(close, &QPushButton::clicked, this, &LessonPanel::closeRequested);
    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(place_, 1);
    top->addWidget(again);
    top->addWidget(close);
    QVBoxLayout* heading = makeColumn(space::tiny);
    heading->setContentsMargins(space::large, space::large, space::large, space::tiny);
    heading->addLayout(top);
    heading->addWidget(title_);
    return heading;
}

void LessonPanel::setLesson(LessonRun* run) {
    if (run_) {
        run_->disconnect(this);
    }
    run_ = run;
    setVisible(run != nullptr);
    if (run) {
        connect(run, &LessonRun::changed, this, &LessonPanel::showPage);
        showPage();
    }
}

void LessonPanel::showPage() {
    if (!run_) {
        return;
    }
    const Lesson& lesson = run_->lesson();
    const LessonPage& page = run_->page();
    const std::size_t index = run_->progress().page;
    const std::optional<std::size_t> number = numberOf(lesson);
    place_->setText((number ? QString("Lesson %1 of %2").arg(*number).arg(course().size()) : "Your lesson") +
                    QString(" · page %1 of %2").arg(index + 1).arg(lesson.pages.size()));
    title_->setText(qt(lesson.title).left(120));
    const bool hadFocus = isAncestorOf(QApplication::focusWidget()) ||
                          (!isVisible() && window()->testAttribute(Qt::WA_KeyboardFocusChange));
    if (hadFocus) {
        window()->setFocus(); // Otherwise the focus would wander off when its widget is removed.
    }
    definition_->hide();
    removeWidgets(content_);
    content_->addWidget(makeParagraph(qt(page.title), TextStyle::Strong, Tone::Secondary));
    addText(page.text, content_);
    if (page.question) {
        addQuestion(*page.question);
    }
    if (run_->atEnd()) {
        addEnding();
    }
    content_->addStretch(1);

    QString next = lessonAfter(lesson) ? "Next lesson" : "Back to the course";
    if (!run_->atEnd()) {
        next = run_->awaitsPrediction() ? "Make your prediction" : "Next: " + qt(lesson.pages[index + 1].title);
    }
    next_->setAccessibleName(next);
    next_->setText(next_->fontMetrics().horizontalAdvance(next) > panelWidth - 132 ? "Next" : next.replace('&', "&&"));
    next_->setEnabled(!run_->awaitsPrediction());
    back_->setEnabled(index > 0);
    orderTabsAsLaidOut(this);
    // Scrolling and focusing wait until the new widgets have their sizes.
    QTimer::singleShot(30ms, this, [this, hadFocus, revealed = run_->answer().revealed] {
        area_->verticalScrollBar()->setValue(revealed ? area_->verticalScrollBar()->maximum() : 0);
        if (auto* choice = findChild<QWidget*>("choice:0"); hadFocus && (next_->isEnabled() || choice)) {
            (next_->isEnabled() ? next_ : choice)->setFocus();
        }
    });
}

void LessonPanel::addText(const std::string& markdown, QVBoxLayout* column) {
    if (qt(markdown).trimmed().isEmpty()) {
        return;
    }
    auto* text = new LessonText(markdown);
    text->setObjectName(column == content_ ? "text" : "explanation");
    connect(text, &LessonText::termChosen, this,
            [this](const Term& term) { definition_->showNotice(qt(term.name + ": " + term.definition)); });
    column->addWidget(text);
}

void LessonPanel::addQuestion(const Question& question) {
    content_->addSpacing(space::tiny);
    content_->addWidget(makeParagraph(qt(question.text), TextStyle::Title));
    const LessonProgress::Answer& answer = run_->answer();
    for (std::size_t index = 0; index < question.choices.size(); ++index) {
        const Choice& choice = question.choices[index];
        const bool chosen = answer.choice == index;
        const QString wrongMark = chosen ? "✗ " : "";
        const QString mark = answer.revealed && choice.right ? "✓ " : wrongMark;
        QPushButton* button = makeWrappingButton(mark + qt(choice.text), "choice:" + QString::number(index));
        if (answer.revealed && (choice.right || chosen)) {
            button->setProperty("verdict", choice.right ? "right" : "wrong");
        }
        button->setCheckable(chosen);
        button->setChecked(chosen);
        if (answer.revealed) {
            button->setAttribute(Qt::WA_TransparentForMouseEvents);
            button->setFocusPolicy(Qt::NoFocus);
        }
        connect(button, &QPushButton::clicked, this, [this, index] { run_->predict(index); });
        content_->addWidget(button);
    }
    if (answer.revealed) {
        addVerdict(question);
    }
}

void LessonPanel::addVerdict(const Question& question) {
    auto* box = new QWidget;
    const bool right = run_->answer().choice == question.rightChoice();
    setSurface(box, right ? Surface::Success : Surface::Aside);
    QVBoxLayout* column = makeColumn(6, space::medium, box);
    QLabel* verdict = makeParagraph(run_->verdict(), TextStyle::Strong, right ? Tone::Success : Tone::Normal);
    verdict->setObjectName("verdict");
    column->addWidget(verdict);
    addText(question.explanation, column);
    content_->addSpacing(space::tiny);
    content_->addWidget(box);
}

void LessonPanel::addEnding() {
    const Lesson& lesson = run_->lesson();
    const std::string score = run_->progress().scoreIn(lesson);
    content_->addSpacing(space::tiny);
    content_->addWidget(makeParagraph(qt(score.empty() ? "That is the lesson." : "That is the lesson: " + score + "."),
                                      TextStyle::Strong));
    if (lesson.endsInAWatch) {
        QPushButton* watch = makeWrappingButton("Watch this database from outside", "watchLesson");
        connect(watch, &QPushButton::clicked, this, &LessonPanel::watchRequested);
        content_->addWidget(watch);
    }
    if (!lesson.experiment.empty()) {
        QPushButton* run =
            makeWrappingButton("Run it under load: " + qt(loadExperiment(lesson.experiment).title), "underLoad");
        connect(run, &QPushButton::clicked, this,
                [this, preset = qt(lesson.experiment)] { emit experimentRequested(preset); });
        content_->addWidget(run);
    }
}

void LessonPanel::goOn() {
    if (!run_->atEnd()) {
        run_->next();
    } else if (const Lesson* next = lessonAfter(run_->lesson())) {
        emit lessonRequested(*next);
    } else {
        emit courseRequested();
    }
}

} // namespace pragmascope::sandbox
