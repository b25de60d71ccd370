#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;

namespace pragmascope {

/// An inline message that can be dismissed. It takes no room while it has nothing to say.
class Banner : public QWidget {
public:
    Banner();

    void showError(const QString& message);
    void showNotice(const QString& message);
    /// Adds a link to the message on show. A click hides the banner and then acts.
    void offer(const QString& text, std::function<void()> action);

private:
    QLabel* message_;
    QPushButton* link_;
    std::function<void()> action_;
};

} // namespace pragmascope
