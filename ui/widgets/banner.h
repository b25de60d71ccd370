#pragma once

#include <QWidget>

class QLabel;

namespace pragmascope {

/// An inline message that can be dismissed. It takes no room while it has nothing to say.
class Banner : public QWidget {
public:
    Banner();

    void showError(const QString& message);
    void showNotice(const QString& message);

private:
    QLabel* message_;
};

} // namespace pragmascope
