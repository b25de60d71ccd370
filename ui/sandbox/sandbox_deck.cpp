#include "ui/sandbox/sandbox_deck.h"

#include "ui/sandbox/lesson_slides.h"
#include "ui/sandbox/step_controls.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>

namespace pragmascope::sandbox {
SandboxDeck::SandboxDeck(Playhead& playhead, LessonRun* lesson, const ThemeManager& themes)
    : playhead_(playhead), lesson_(lesson), themes_(themes) {
    connect(&playhead, &Playhead::changed, this, [this] { enter(Phase::Stepping); });
}

void SandboxDeck::enter(Phase phase) {
    phase_ = phase;
    emit changed();
}

QWidget* SandboxDeck::makeControls() {
    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(space::tiny, 0, bar);
    auto* controls = new ConnectionControls(playhead_, playhead_.scene().connectionNames.front(), Qt::Horizontal);
    constexpr std::size_t mostChips = 9;
    const std::vector<std::string>& connectionNames = playhead_.scene().connectionNames;
    for (const std::string& name : std::span(connectionNames).first(std::min(connectionNames.size(), mostChips))) {
        QPushButton* chip = makeButton(qt(name), ButtonKind::Chip, qt("as:" + name));
        chip->setAutoExclusive(true);
        chip->setChecked(name == connectionNames.front());
        connect(chip, &QPushButton::clicked, controls, [controls, name] { controls->setConnection(name); });
        row->addWidget(chip);
    }
    row->addSpacing(space::small);
    row->addWidget(controls, 1);
    row->addSpacing(space::small);
    addDatabaseControls(playhead_, *row);
    // The SQL field gives up the focus, or it would keep the arrow keys.
    connect(controls->findChild<QLineEdit*>(), &QLineEdit::returnPressed, bar, [bar] { bar->window()->setFocus(); });
    return bar;
}

SlideWords SandboxDeck::words() const {
    const Scene scene = playhead_.scene();
    SlideWords words = wordsOf(scene.moment());
    if (!lesson_) {
        return words;
    }
    const LessonPage& page = lesson_->page();
    if (phase_ == Phase::Asking) {
        return questionOf(page);
    }
    if (phase_ == Phase::Explaining) {
        words = explanationOf(page);
    }
    if (lesson_->answer().revealed && scene.focus.moment == playhead_.destination()) {
        words.title = answeredTitleOf(*page.question);
    }
    return words;
}

void SandboxDeck::paint(QPainter& painter, QSize size, double /*scale*/) {
    const Scene scene = playhead_.scene();
    Canvas canvas(painter, themes_.theme(), scene);
    paintSlide(canvas, size, words());
}

void SandboxDeck::move(Move move) {
    switch (move) {
    case Move::Back:
        playhead_.stepBy(phase_ == Phase::Stepping ? -1 : 0);
        break;
    case Move::Forward:
        goOn();
        break;
    case Move::First:
        playhead_.goTo(0);
        break;
    case Move::Last:
        playhead_.goTo(playhead_.destination());
    }
}

void SandboxDeck::goOn() {
    const std::size_t shown = playhead_.scene().focus.moment;
    if (!lesson_ || shown < playhead_.destination() || !playhead_.run().idle()) {
        playhead_.stepBy(1);
    } else if (phase_ == Phase::Asking) {
        lesson_->predict(std::nullopt);
        playhead_.holdAt(shown + 1);
    } else if (lesson_->awaitsPrediction()) {
        enter(Phase::Asking);
    } else if (phase_ == Phase::Stepping) {
        enter(Phase::Explaining);
    } else if (!lesson_->atEnd()) {
        const std::size_t steps = lesson_->steps().size();
        lesson_->next();
        if (lesson_->steps().size() > steps) {
            playhead_.holdAt(shown + 1);
        } else {
            goOn();
        }
    }
}

void SandboxDeck::choose(int number) {
    if (const std::size_t shown = playhead_.scene().focus.moment;
        phase_ == Phase::Asking && std::cmp_less_equal(number, lesson_->page().question->choices.size())) {
        lesson_->predict(number - 1);
        playhead_.holdAt(shown + 1);
    }
}

QString SandboxDeck::position() const {
    const Scene scene = playhead_.scene();
    const std::size_t count = lesson_ ? lesson_->lesson().steps.size() : 0;
    return QString("%1 of %2").arg(scene.moment().stepsTaken).arg(std::max(count, playhead_.run().steps().size()));
}

QString SandboxDeck::description() const {
    const SlideWords shown = words();
    QStringList lines{shown.title, shown.text};
    for (int number = 0; const QString& choice : shown.choices) {
        lines << QString("(%1) ").arg(++number) + choice;
    }
    return lines.join('\n');
}

} // namespace pragmascope::sandbox
