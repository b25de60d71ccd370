#pragma once

#include <QWidget>

#include <memory>

class QLabel;

namespace pragmascope {

/// A deck supplies the slides that a page shows when it is presented.
class Deck : public QObject {
    Q_OBJECT

public:
    enum class Move { Back, Forward, First, Last };

    /// Slides are laid out this wide and then stretched to the screen, which is what makes their type large.
    static constexpr int slideWidth = 1024;

    /// Paints the current slide. `size` is in slide units, and `scale` is the number of device pixels to a unit.
    virtual void paint(QPainter& painter, QSize size, double scale) = 0;
    virtual void move(Move move) = 0;
    /// Is called when a digit key from 1 to 9 is pressed.
    virtual void choose(int /*number*/) {}
    /// Says which slide is on show, such as "3 of 9".
    virtual QString position() const = 0;
    /// Describes the slide in words, for a screen reader.
    virtual QString description() const = 0;

signals:
    void changed();
};

/// Shows a deck full screen. The arrow keys move through it and Escape closes the window, which then deletes itself.
class Presenter : public QWidget {
public:
    /// `controls` go under the slide, and may be null. What the deck reads must outlive `window`'s children.
    Presenter(std::unique_ptr<Deck> deck, QWidget* controls, QWidget* window);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addKeys();
    void refresh();

    std::unique_ptr<Deck> deck_;
    QWidget* slide_;
    QLabel* position_;
};

} // namespace pragmascope
