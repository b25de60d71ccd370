#include "ui/sandbox/step_controls.h"

#include "core/lessons/phrases.h"
#include "core/lessons/script.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QMenu>
#include <QShortcut>

namespace pragmascope::sandbox {
namespace {

constexpr std::string_view readSql = "SELECT balance FROM accounts";
constexpr std::string_view writeSql = "UPDATE accounts SET balance = balance + 10";

struct Offer {
    const char* text; ///< The text is null for a separator.
    const char* keyword = "";
    std::string_view sampleSql{};

    std::string line() const { return keyword + std::string(sampleSql); }
};

constexpr std::array usualSteps{Offer{"Begin", "BEGIN"}, Offer{"Read", "", readSql}, Offer{"Write", "", writeSql},
                                Offer{"Commit", "COMMIT"}};
constexpr std::array furtherSteps{Offer{"Begin immediate", "BEGIN IMMEDIATE"},
                                  Offer{"Roll back", "ROLLBACK"},
                                  Offer{"Write 100 times", "repeat 100 ", writeSql},
                                  Offer{},
                                  Offer{"Leave a SELECT unfinished", "unfinished ", readSql},
                                  Offer{"Finish the SELECT", "finish"},
                                  Offer{},
                                  Offer{"Busy timeout: 10 s", "PRAGMA busy_timeout = 10000"},
                                  Offer{"Busy timeout: none", "PRAGMA busy_timeout = 0"},
                                  Offer{"Synchronous: NORMAL", "PRAGMA synchronous = NORMAL"},
                                  Offer{"Synchronous: FULL", "PRAGMA synchronous = FULL"},
                                  Offer{},
                                  Offer{"Close", "close"}};

const State& latestOf(const Playhead& playhead) {
    return playhead.run().transcript().state();
}

bool isBusy(const ConnectionState& connection) {
    return connection.doing == ConnectionActivity::Waiting || connection.doing == ConnectionActivity::Running;
}

// Picks a connection that holds no lock, since its own read would stop its checkpoint. The last to act is preferred.
std::string idleConnectionOf(const Playhead& playhead) {
    const std::vector<Step>& steps = playhead.run().steps();
    std::vector<std::string> names = connectionNamesOf(steps, playhead.scene().connectionNames.size());
    const std::vector<std::string> withAnother = connectionNamesOf(steps, names.size() + 1);
    names.insert(names.end(), withAnother.begin(), withAnother.end());
    if (!steps.empty() && !steps.back().connection.empty()) {
        names.insert(names.begin(), steps.back().connection);
    }
    const auto idle = std::ranges::find_if(names, [&](const std::string& name) {
        const ConnectionState* each = latestOf(playhead).connection(name);
        return !each || (!isBusy(*each) && !each->inTransaction && !each->unfinishedSelect);
    });
    return idle == names.end() ? names.front() : *idle;
}

void switchMode(Playhead& playhead, bool toWal) {
    SandboxRun& run = playhead.run();
    if (run.steps().size() == 1 && run.steps().front().connection.empty()) {
        run.replay(std::array{Step{toWal ? Action::SampleInWal : Action::SampleInDelete}});
        return;
    }
    // SQLite changes the mode only for a connection that is alone.
    for (const ConnectionState& each : std::vector(latestOf(playhead).connections)) {
        if (isBusy(each)) {
            playhead.interrupt(each.name);
        }
        if (each.doing != ConnectionActivity::Closed) {
            playhead.take({Action::Close, each.name});
        }
    }
    playhead.take({Action::Sql, playhead.scene().connectionNames.front(),
                   toWal ? "PRAGMA journal_mode = WAL" : "PRAGMA journal_mode = DELETE"});
}

QPushButton* addButton(QBoxLayout& row, const QString& text, const QString& name, const QString& help) {
    QPushButton* button = makeButton(text, ButtonKind::Compact, name);
    button->setToolTip(plainToolTip(help));
    row.addWidget(button);
    return button;
}

} // namespace

ConnectionControls::ConnectionControls(Playhead& playhead, std::string name, Qt::Orientation orientation)
    : playhead_(playhead), interrupt_(makeButton("Interrupt", ButtonKind::Compact, "interrupt")),
      sql_(makeField({}, "sql")) {
    QHBoxLayout* row = makeRow(space::tiny);
    for (const Offer& offer : usualSteps) {
        QPushButton* button = addButton(*row, offer.text, QString(offer.text).toLower(), qt(offer.line()));
        connect(button, &QPushButton::clicked, this, [this, offer] { playhead_.type(name_ + ": " + offer.line()); });
        buttons_.push_back(button);
        if (!offer.sampleSql.empty()) {
            needingSample_.push_back(button);
        }
    }
    row->addWidget(buttons_.emplace_back(makeMore()));
    row->addWidget(interrupt_);
    sql_->setPlaceholderText("Type any SQL");
    sql_->setFont(fontOf(TextStyle::Small));
    sql_->setMaxLength(largestScript);
    QBoxLayout* all =
        orientation == Qt::Vertical ? static_cast<QBoxLayout*>(makeColumn(6, 0, this)) : makeRow(space::tiny, 0, this);
    all->addLayout(row);
    all->addWidget(sql_, 1);

    connect(interrupt_, &QPushButton::clicked, this, [this] { playhead_.interrupt(name_); });
    new QShortcut(Qt::Key_Up, sql_, [this] { sql_->setText(lastSql_); }, Qt::WidgetShortcut);
    sql_->setToolTip("Enter runs it, and ↑ brings it back");
    connect(sql_, &QLineEdit::returnPressed, this, &ConnectionControls::submit);
    connect(&playhead, &Playhead::changed, this, &ConnectionControls::refresh);
    setConnection(std::move(name));
}

QPushButton* ConnectionControls::makeMore() {
    QPushButton* more = makeButton("…", ButtonKind::Compact, "more");
    more->setAccessibleName("More steps");
    QMenu* menu = addMenuTo(more);
    for (const Offer& offer : furtherSteps) {
        if (!offer.text) {
            menu->addSeparator();
            continue;
        }
        QAction* action =
            menu->addAction(offer.text, this, [this, offer] { playhead_.type(name_ + ": " + offer.line()); });
        if (!offer.sampleSql.empty()) {
            needingSample_.push_back(action);
        }
    }
    return more;
}

void ConnectionControls::setConnection(std::string name) {
    name_ = std::move(name);
    sql_->setAccessibleName("SQL for " + qt(name_));
    for (QPushButton* button : buttons_) {
        button->setAccessibleDescription("On connection " + qt(name_));
    }
    refresh();
}

void ConnectionControls::submit() {
    if (!sql_->isReadOnly() && !sql_->text().trimmed().isEmpty() &&
        playhead_.type(name_ + ": " + sql_->text().toStdString())) {
        lastSql_ = sql_->text();
        sql_->clear();
    }
}

void ConnectionControls::refresh() {
    const State& state = latestOf(playhead_);
    const ConnectionState* connection = state.connection(name_);
    const bool busy = connection && isBusy(*connection);
    // A click would be queued, and act whenever that statement ends.
    const bool anyRuns =
        std::ranges::count(state.connections, ConnectionActivity::Running, &ConnectionState::doing) > 0;
    for (QPushButton* button : buttons_) {
        button->setVisible(!busy);
        button->setEnabled(!anyRuns);
    }
    interrupt_->setVisible(busy);
    sql_->setReadOnly(busy);
    const bool hasSample =
        playhead_.momentCount() == 0 || std::ranges::any_of(state.owners.chunks(), [](const auto& owners) {
            return std::ranges::count(*owners, "accounts", &PageOwner::name) > 0;
        });
    for (QObject* control : needingSample_) {
        control->setProperty("enabled", hasSample && !anyRuns);
    }
}

void addDatabaseControls(Playhead& playhead, QBoxLayout& row) {
    QMenu* checkpoints = addMenuTo(addButton(row, "Checkpoint", "checkpoint", "On a connection that is idle"));
    for (const auto& [mode, meaning] : {std::pair("PASSIVE", "copy what can be copied now"),
                                        {"FULL", "wait until all can be copied"},
                                        {"RESTART", "also wait for the log's readers to leave"},
                                        {"TRUNCATE", "and then cut the log to nothing"}}) {
        checkpoints->addAction(
            QString("%1: %2").arg(mode, meaning), &playhead, [&playhead, chosen = std::string(mode)] {
                playhead.take({Action::Sql, idleConnectionOf(playhead), "PRAGMA wal_checkpoint(" + chosen + ")"});
            });
    }
    QMenu* copies = addMenuTo(addButton(row, "Copy the file", "copy", "Make a copy, and count what it holds"));
    for (const auto& [text, action] : {std::pair("The main file only", Action::CopyFile),
                                       {"With the backup API", Action::CopyByBackup},
                                       {"With VACUUM INTO", Action::CopyByVacuum}}) {
        copies->addAction(text, &playhead, [&playhead, chosen = action] { playhead.take({chosen}); });
    }
    QObject::connect(addButton(row, "Kill process", "kill", "SIGKILL for the process that has the connections"),
                     &QPushButton::clicked, &playhead, [&playhead] { playhead.take({Action::Kill}); });
    QObject::connect(addButton(row, "Cut power", "cutPower",
                               "A model of one bad case: every file goes back to how it was at its last sync"),
                     &QPushButton::clicked, &playhead, [&playhead] { playhead.take({Action::PowerCut}); });
}

QWidget* makeStepBar(Playhead& playhead) {
    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(space::tiny, 0, bar);
    auto* controls = new ConnectionControls(playhead, playhead.scene().connectionNames.front(), Qt::Horizontal);
    QHBoxLayout* chips = makeRow(space::tiny);
    row->addLayout(chips);
    auto showChips = [&playhead, chips, controls, shown = std::vector<std::string>()]() mutable {
        constexpr std::size_t mostChips = 9;
        if (shown == playhead.scene().connectionNames) {
            return;
        }
        shown = playhead.scene().connectionNames;
        removeWidgets(chips);
        for (const std::string& name : std::span(shown).first(std::min(shown.size(), mostChips))) {
            QPushButton* chip = makeButton(qt(shortened(name, 12)), ButtonKind::Chip, qt("as:" + name));
            chips->addWidget(chip);
            chip->setAutoExclusive(true);
            chip->setChecked(name == shown.front());
            QObject::connect(chip, &QPushButton::clicked, controls,
                             [controls, name] { controls->setConnection(name); });
        }
        controls->setConnection(shown.front());
    };
    showChips();
    QObject::connect(&playhead, &Playhead::changed, bar, showChips);
    row->addSpacing(space::small);
    row->addWidget(controls, 1);
    row->addSpacing(space::small);
    addDatabaseControls(playhead, *row);
    // The SQL field gives up the focus, or it would keep the arrow keys.
    QObject::connect(controls->findChild<QLineEdit*>(), &QLineEdit::returnPressed, bar,
                     [bar] { bar->window()->setFocus(); });
    return bar;
}

void addModeControls(Playhead& playhead, QBoxLayout& row) {
    for (const bool wal : {true, false}) {
        QPushButton* chip = makeButton(wal ? "WAL" : "DELETE", ButtonKind::Chip, wal ? "mode:wal" : "mode:delete");
        chip->setToolTip("Closes the connections, and changes the journal mode");
        const auto refresh = [chip, wal, &playhead] { chip->setChecked(playhead.scene().state().walMode == wal); };
        QObject::connect(&playhead, &Playhead::changed, chip, refresh);
        QObject::connect(chip, &QPushButton::clicked, &playhead, [wal, refresh, &playhead] {
            if (latestOf(playhead).walMode != wal) {
                switchMode(playhead, wal);
            }
            refresh();
        });
        row.addWidget(chip);
    }
}

} // namespace pragmascope::sandbox
