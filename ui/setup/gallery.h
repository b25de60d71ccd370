#pragma once

#include "ui/setup/experiment_draft.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QGridLayout;
class QPushButton;
class QScrollArea;

namespace pragmascope {

/// The presets as cards under the questions that they answer, after the user's own experiments. It reads every preset
/// when it is made, so make it when it is first wanted.
///
/// Typing searches, the arrow keys move between the cards, Enter opens one and Escape leaves.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(const ThemeManager& themes);

    /// Refills the gallery and clears the search. The drafts in `own` must stay alive while the gallery is on show.
    void present(const std::vector<ExperimentDraft*>& own, const ExperimentDraft& current);

    /// Marks the cards of the experiments that have been run. The titles are case-folded.
    void markAsRun(const QStringList& titles);

signals:
    void presetChosen(const QString& name);
    void draftChosen(pragmascope::ExperimentDraft* draft);
    void newRequested();
    void closed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Card {
        QPushButton* button;
        QString words; ///< A search looks through this text.
        QString title;
        QString foldedTitle; ///< The history knows an experiment by this.
        QLabel* mark;
    };
    struct Topic {
        QLabel* heading;
        std::vector<Card> cards{};
    };

    QLayout* makeHeader();
    Topic& topicNamed(const QString& name);
    QPushButton* addCard(Topic& topic, const Experiment& experiment, const QString& name);
    void arrange();
    /// Returns false for a key that the gallery does not handle.
    bool handleKey(QWidget* focused, QKeyEvent& key);
    void moveFocus(QWidget* from, int rows, int columns);

    const ThemeManager& themes_;
    std::vector<Topic> topics_;                   ///< The first topic holds the user's own experiments.
    std::vector<std::vector<QPushButton*>> rows_; ///< These are the matching cards, as they are laid out.
    QPushButton* bestMatch_ = nullptr;
    int columns_ = 0;
    QLineEdit* search_;
    QLabel* count_;
    QGridLayout* grid_;
    QScrollArea* area_ = nullptr;
};

} // namespace pragmascope
