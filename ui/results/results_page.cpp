#include "ui/results/results_page.h"

#include "core/result_files/result_reader.h"
#include "core/support/spelling.h"
#include "ui/results/results_panel.h"
#include "ui/results/side_by_side_view.h"
#include "ui/view/result_deck.h"
#include "ui/view/result_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QEvent>
#include <QFile>
#include <QStackedLayout>

namespace pragmascope {

ResultsPage::ResultsPage(HistoryService& history, const ThemeManager& themes)
    : history_(history), themes_(themes), panel_(new ResultsPanel(history, themes)), banner_(new Banner),
      undo_(new Banner), stack_(new QStackedLayout), emptyTitle_(makeLabel({}, TextStyle::Headline)),
      emptyText_(makeParagraph({}, TextStyle::Body, Tone::Secondary)), view_(new ResultView(themes)) {
    stack_->addWidget(makeEmptyView());
    stack_->addWidget(view_);
    QVBoxLayout* banners = makeColumn(space::tiny);
    banners->setContentsMargins(space::large, space::small, space::large, 0);
    banners->addWidget(banner_);
    banners->addWidget(undo_);
    QVBoxLayout* right = makeColumn(0);
    right->addLayout(banners);
    right->addLayout(stack_, 1);
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(panel_);
    row->addLayout(right, 1);

    connect(panel_, &ResultsPanel::selected, this, &ResultsPage::open);
    connect(panel_, &ResultsPanel::annotated, this, &ResultsPage::annotate);
    connect(panel_, &ResultsPanel::deleteRequested, this, &ResultsPage::remove);
    connect(panel_, &ResultsPanel::failed, this, [this](const QString& message) {
        opened_.reset();
        showEmpty("The history cannot be read", qt(capitalised(message.toStdString())));
    });
    connect(panel_, &ResultsPanel::importRequested, this, [this] {
        chooseFile(this, FileChoice::Open, "Import a result", {}, "Results (*.json);;All files (*)",
                   [this](const QString& path) { import(path); });
    });
    connect(panel_, &ResultsPanel::runAgainRequested, this, [this] {
        // Nothing runs while the chosen result is still being read.
        if (shownResult() && opened_ && !opened_->empty() && opened_->front().id == resultId_) {
            result_->watch()
                ? emit watchRequested(qt(result_->cells.front().spec.dataset.file), qt(result_->environment.host))
                : emit runRequested(result_->experiment);
        }
    });
    connect(&history, &HistoryService::changed, this, [this] {
        if (isVisible()) {
            panel_->refresh();
        }
    });
    connectResultView();
}

// The view reads this object's result, so it goes first.
ResultsPage::~ResultsPage() {
    delete findChild<QWidget*>("presenter");
    panel_->disconnect(this);
    delete view_;
}

QWidget* ResultsPage::makeEmptyView() {
    emptyTitle_->setObjectName("emptyTitle");
    emptyText_->setObjectName("emptyText");
    QPushButton* run = makeButton("Run an experiment", ButtonKind::Primary, "toRunPage");
    connect(run, &QPushButton::clicked, this, &ResultsPage::runPageRequested);
    QWidget* empty = makeEmptyState(emptyTitle_, emptyText_, run, 4 * space::huge);
    empty->setVisible(false);
    return empty;
}

void ResultsPage::present() {
    if (shownResult()) {
        presentResult(*view_, themes_, nullptr, this);
    } else {
        banner_->showNotice("Choose one result to present.");
    }
}

void ResultsPage::connectResultView() {
    connect(view_, &ResultView::lessonRequested, this, &ResultsPage::lessonRequested);
    connect(view_, &ResultView::experimentChosen, this, &ResultsPage::runRequested);
    connect(view_, &ResultView::glossaryRequested, this, &ResultsPage::glossaryRequested);
    connect(view_, &ResultView::comparisonChosen, this,
            [this](const Key& key, const Value& baseline, const Metric& metric) {
                result_->compareAlong(key, baseline, metric);
                view_->refreshComparison();
                restate();
            });
    connect(view_, &ResultView::chartsChosen, this, [this](const ChartChoices& charts) {
        result_->charts = charts;
        view_->refreshCharts();
        restate();
    });
    connect(view_, &ResultView::moreRoundsRequested, this,
            [this](RoundsToAdd rounds) { emit moreRoundsRequested(*result_, resultId_, rounds); });
    connect(view_, &ResultView::changeChosen, this, [this](const Assignment& change) {
        try {
            Experiment experiment = result_->experiment;
            experiment.assign(change.key, {change.value});
            experiment.validate();
            experiment.retitleAfter(result_->experiment);
            emit runRequested(experiment);
        } catch (const InputError& error) {
            reporter()(error.what());
        }
    });
}

const Result* ResultsPage::shownResult() const {
    return stack_->currentWidget() == view_ ? result_.get() : nullptr;
}

void ResultsPage::showEvent(QShowEvent* /*event*/) {
    panel_->refresh();
}

// A terminal may have saved a result meanwhile.
void ResultsPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && isVisible()) {
        panel_->refresh();
    }
}

void ResultsPage::open(const std::vector<HistoryEntry>& entries) {
    if (entries.empty()) {
        panel_->searching()
            ? showEmpty("No result matches", "The search looks at names, notes, questions, answers and dates.")
            : showEmpty("No results yet", "Every run is saved here, from the window or a terminal. "
                                          "You can also import a result from another machine.");
    }
    if (std::exchange(opened_, entries) == entries) {
        return;
    }
    const int request = ++latestRequest_;
    const auto onFailure = [this, request](const QString& message) {
        if (request == latestRequest_) {
            showEmpty("The result cannot be opened", qt(capitalised(message.toStdString())));
        }
    };
    if (entries.size() == 1) {
        const auto show = [this, request, id = entries.front().id](Result result) {
            if (request == latestRequest_) {
                // The view reads the old result until it has been given the new one.
                const auto old = std::exchange(result_, std::make_unique<Result>(std::move(result)));
                resultId_ = id;
                view_->setResult(*result_);
                view_->showProblems();
                stack_->setCurrentWidget(view_);
            }
        };
        history_.ask([id = entries.front().id](History& history) { return history.load(id); }, this, show, onFailure);
    } else if (entries.size() == 2) {
        const auto show = [this, request](SideBySideView::Content sides) {
            if (request == latestRequest_) {
                if (!sides_) {
                    stack_->addWidget(sides_ = new SideBySideView(themes_, *banner_));
                }
                stack_->setCurrentWidget(sides_);
                sides_->showSides(std::move(sides));
            }
        };
        history_.ask(
            [entries](History& history) {
                SideBySideView::Content content{history.load(entries[0].id), history.load(entries[1].id)};
                content.sides = sideBySide(content.a, content.b);
                return content;
            },
            this, show, onFailure);
    }
}

void ResultsPage::showEmpty(const QString& title, const QString& text) {
    emptyTitle_->setText(title);
    emptyText_->setText(text);
    stack_->setCurrentIndex(0);
    stack_->currentWidget()->show();
}

void ResultsPage::reveal(ResultId id) {
    panel_->reveal(id);
}

void ResultsPage::import(const QString& path) {
    history_.ask([file = QFile::encodeName(path).toStdString()](
                     History& history) { return history.import(readResultFile(file)); },
                 this,
                 [this](ResultId id) {
                     banner_->hide();
                     panel_->reveal(id);
                 },
                 reporter("Nothing was imported. "));
}

void ResultsPage::annotate(ResultId id, const std::string& name, const std::string& note) {
    // The list will show the new name and note, which is no reason to read the result again.
    if (shownResult() && id == resultId_ && opened_ && opened_->size() == 1 && opened_->front().id == id) {
        opened_->front().name = result_->name = name;
        opened_->front().note = result_->note = note;
        view_->refreshCells(std::nullopt);
    }
    history_.change([id, name, note](History& history) { history.annotate(id, name, note); }, this, [] {},
                    reporter("The name and note were not saved. "));
}

void ResultsPage::remove(const HistoryEntry& entry) {
    const auto undo = [this, id = entry.id] {
        history_.change([id](History& history) { history.setDeleted(id, false); }, this,
                        [this, id] { panel_->reveal(id); }, reporter());
    };
    history_.change([id = entry.id](History& history) { history.setDeleted(id, true); }, this,
                    [this, undo, name = qt(entry.shownName()).left(80)] {
                        undo_->showNotice("Deleted “" + name + "”.");
                        undo_->offer("Undo", undo);
                    },
                    reporter("The result was not deleted. "));
}

void ResultsPage::restate() {
    // The list will show the new answer, which is no reason to read the result again.
    StoredResult restated;
    restated.describe(*result_);
    if (opened_ && opened_->size() == 1) {
        opened_->front().title = restated.entry.title;
        opened_->front().answer = restated.entry.answer;
        opened_->front().conditions = restated.entry.conditions;
    }
    history_.change([id = resultId_, result = *result_](History& history) { history.restate(id, result); }, this, [] {},
                    reporter("The choice was not saved. "));
}

HistoryService::OnFailure ResultsPage::reporter(const QString& lead) {
    return [this, lead](const QString& message) { banner_->showError(lead + qt(capitalised(message.toStdString()))); };
}

} // namespace pragmascope
