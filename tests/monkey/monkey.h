#pragma once

#include "core/support/random.h"
#include "ui/window/main_window.h"

#include <QObject>

namespace pragmascope::test {

/// Clicks, types and drags at random, through the window system's own path, so that it reaches only what a hand could.
/// The seed fixes its choices. What is on show when it chooses depends on the clock too, so it keeps a trail.
class Monkey {
public:
    /// `files` are what it opens and drops. It saves only into `folder`.
    Monkey(MainWindow& window, std::uint64_t seed, QStringList files, QString folder);

    /// Turns the event loop until it has made that many moves. No QEventLoop runs in this process afterwards.
    void play(int moves);
    /// The names of all that it has touched, in order.
    const QStringList& trail() const { return trail_; }

private:
    void move();
    void answer(QWidget& fileDialog);
    void choose(QWidget& menu);
    void touch(QWidget& widget);
    void click(QWidget& widget, QPoint at, Qt::KeyboardModifiers modifiers = {});
    void type(QWidget& field);
    void pressAKey(QWidget& top);
    QWidget* pickWidgetIn(QWidget& top);
    QPoint pointIn(const QWidget& widget);
    bool oneIn(int chances) { return random_.between(1, chances) == 1; }
    void note(const QString& what);

    template <class List>
    auto pick(const List& list) {
        return *std::next(std::begin(list), random_.between(0, std::ssize(list) - 1));
    }

    MainWindow& window_;
    Random random_;
    QStringList files_;
    QString folder_;
    QStringList trail_;
};

} // namespace pragmascope::test
