#pragma once

#include <QWidget>

#include <memory>

class QLabel;

namespace pragmascope {

/// What a page shows when it is presented.
class Deck : public QObject {
    Q_OBJECT

public:
    enum class Move { Back, Forward, First, Last };

    /// Slides are laid out this wide and then stretched to the screen, which is what makes their type large.
    static constexpr int slideWidth = 1024;

    /// In the slide's own units. `scale` is the number of device pixels to each.
    virtual void paint(QPainter& painter, QSize size, double scale) = 0;
    virtual void move(Move move) = 0;
    /// A digit key.
    virtual void choose(int /*number*/) {}
    /// "3 of 9".
    virtual QString position() const = 0;
    /// The slide in words, for a screen reader.
    virtual QString description() const = 0;

signals:
    void changed();
};

/// A deck on the whole screen, moved by the arrow keys and left by Escape. It deletes itself when it closes.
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
