#include "ui/learn/learn_page.h"

#include "core/lessons/course.h"
#include "core/lessons/glossary.h"
#include "core/lessons/lesson_reader.h"
#include "core/support/errors.h"
#include "ui/learn/progress.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QScrollArea>

namespace pragmascope::sandbox {
namespace {

constexpr int columns = 3;

QWidget* makeGlossary() {
    QLineEdit* search = makeField("Search the glossary", "glossarySearch");
    search->setPlaceholderText("Search");
    QVBoxLayout* terms = makeColumn(space::medium);
    terms->setContentsMargins(space::large, space::small, space::large, space::large);
    for (const Term& term : glossary()) {
        auto* entry = new QWidget;
        entry->setObjectName(qt("term:" + term.id));
        QVBoxLayout* column = makeColumn(2, 0, entry);
        column->addWidget(makeParagraph(qt(term.name), TextStyle::Strong));
        column->addWidget(makeParagraph(qt(term.definition), TextStyle::Small, Tone::Secondary));
        terms->addWidget(entry);
        QObject::connect(search, &QLineEdit::textChanged, entry, [entry, &term](const QString& query) {
            entry->setVisible(matchesSearch(qt(term.name + " " + term.definition), query));
        });
    }
    terms->addStretch();
    QScrollArea* area = makeScrollArea(terms);
    area->setAccessibleName("Glossary");
    area->setFocusPolicy(Qt::TabFocus);
    QVBoxLayout* top = makeColumn(space::small);
    top->setContentsMargins(space::large, space::large, space::large, space::tiny);
    top->addWidget(makeLabel("Glossary", TextStyle::Title));
    top->addWidget(search);

    auto* panel = new QWidget;
    QVBoxLayout* column = makeSidePanelColumn(panel);
    column->addLayout(top);
    column->addWidget(area, 1);
    return panel;
}

} // namespace

LearnPage::LearnPage()
    : state_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      continue_(makeButton("Start", ButtonKind::Primary, "continue")),
      classPath_(makeButton("45-minute class", ButtonKind::Chip, "classPath")), banner_(new Banner),
      cards_(new QGridLayout) {
    cards_->setSpacing(space::medium);
    for (int column = 0; column < columns; ++column) {
        cards_->setColumnStretch(column, 1);
    }
    QVBoxLayout* content = makeColumn(space::medium, space::large);
    content->addLayout(makeHeader());
    content->addWidget(banner_);
    content->addLayout(cards_);
    content->addStretch();
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(makeGlossary());
    row->addWidget(makeScrollArea(content), 1);
}

QLayout* LearnPage::makeHeader() {
    state_->setObjectName("courseProgress");
    classPath_->setChecked(followsClassPath());
    classPath_->setToolTip("Keep to the lessons that fit one class");
    QPushButton* open = makeButton("Open a lesson…", ButtonKind::Plain, "openLesson");
    open->setToolTip("One of your own, in Markdown");
    QPushButton* teach = makeButton("Teach a class…", ButtonKind::Plain, "teach");
    offerCommand(PageCommand::Export, teach, "Pick lessons to present, or to hand out");
    connect(teach, &QPushButton::clicked, this, &LearnPage::teachingRequested);
    connect(continue_, &QPushButton::clicked, this, [this] { emit lessonChosen(*upNext_); });
    connect(classPath_, &QPushButton::clicked, this, [this](bool follows) {
        setFollowsClassPath(follows);
        showCourse();
    });
    connect(open, &QPushButton::clicked, this, [this] {
        chooseFile(this, FileChoice::Open, "Open a lesson", {}, "Lessons (*.md *.markdown);;All files (*)",
                   [this](const QString& path) { openLesson(path); });
    });
    return makeHeadingRow(makeParagraph("Predict, then see it happen", TextStyle::Headline), state_,
                          {classPath_, open, teach, continue_}, 2);
}

void LearnPage::openLesson(const QString& path) {
    try {
        const Lesson lesson = readLessonFile(QFile::encodeName(QFileInfo(path).absoluteFilePath()).toStdString());
        noteRecentFile(path);
        banner_->hide();
        emit lessonChosen(lesson);
    } catch (const InputError& error) {
        banner_->showError(QString("The lesson was not opened. ") + error.what());
    }
}

void LearnPage::showEvent(QShowEvent* /*event*/) {
    showCourse();
}

void LearnPage::showCourse() {
    removeWidgets(cards_);
    std::vector<const Lesson*> path;
    std::chrono::minutes length{};
    int done = 0;
    upNext_ = nullptr;
    for (const Lesson& lesson : course()) {
        if (lesson.inClassPath || !classPath_->isChecked()) {
            const int place = static_cast<int>(path.size());
            cards_->addWidget(makeCard(lesson), place / columns, place % columns);
            path.push_back(&lesson);
            length += lesson.length;
            const bool isDone = LessonProgress::of(lesson).done;
            done += isDone ? 1 : 0;
            upNext_ = upNext_ || isDone ? upNext_ : &lesson;
        }
    }
    const bool begun = done > 0 || LessonProgress::of(*path.front()).begun();
    const QString verb = begun ? "Continue" : "Start";
    continue_->setText(upNext_ ? QString("%1 with lesson %2").arg(verb).arg(*numberOf(*upNext_)) : "Start again");
    continue_->setAccessibleName(continue_->text());
    upNext_ = upNext_ ? upNext_ : path.front();
    state_->setText(
        QString("%1 of %2 lessons done · %3 minutes in all").arg(done).arg(path.size()).arg(length.count()));
    orderTabsAsLaidOut(this);
}

QWidget* LearnPage::makeCard(const Lesson& lesson) {
    const LessonProgress progress = LessonProgress::of(lesson);
    QVBoxLayout* content = makeColumn(6, space::large);
    content->addWidget(makeLabel(QString("Lesson %1 · %2 min%3")
                                     .arg(*numberOf(lesson))
                                     .arg(lesson.length.count())
                                     .arg(lesson.inClassPath ? " · in the class" : ""),
                                 TextStyle::Caption, Tone::Muted));
    content->addWidget(makeParagraph(qt(lesson.title), TextStyle::Title));
    content->addWidget(makeParagraph(qt(lesson.summary), TextStyle::Small, Tone::Secondary));
    content->addStretch();
    QString statusText =
        progress.begun() ? QString("At page %1 of %2").arg(progress.page + 1).arg(lesson.pages.size()) : "Not begun";
    if (const std::string score = progress.scoreIn(lesson); progress.done) {
        statusText = qt(score.empty() ? "✓ Done" : "✓ Done · " + score);
    }
    QLabel* status =
        makeLabel(statusText, progress.begun() || progress.done ? TextStyle::CaptionStrong : TextStyle::Caption,
                  progress.done ? Tone::Success : Tone::Muted);
    status->setObjectName("status");
    content->addWidget(status);
    QPushButton* card = makeCardButton(content, qt("lesson:" + lesson.name));
    card->setAccessibleName(qt(lesson.title));
    card->setAccessibleDescription(statusText);
    connect(card, &QPushButton::clicked, this, [this, &lesson] { emit lessonChosen(lesson); });
    return card;
}

} // namespace pragmascope::sandbox
