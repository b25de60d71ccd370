#include "ui/widgets/commands.h"

#include <QAbstractButton>
#include <QAction>

#include <array>

namespace pragmascope {
namespace {

struct CommandRow {
    const char* text;
    Qt::Key withControl;
};

// In the order of PageCommand.
constexpr std::array commandRows{
    CommandRow{"&New experiment", Qt::Key_N},
    CommandRow{"&Save…", Qt::Key_S},
    CommandRow{"&Export…", Qt::Key_E},
    CommandRow{"&Find a result", Qt::Key_F},
    CommandRow{"&Choose from the gallery", Qt::Key_K},
    CommandRow{"&About this experiment", Qt::Key_I},
    CommandRow{"&Edit the workload", Qt::Key_D},
    CommandRow{"&Run", Qt::Key_R},
    CommandRow{"Play &live", Qt::Key_L},
    CommandRow{"&Stop", Qt::Key_Period},
};

const CommandRow& rowOf(PageCommand command) {
    return commandRows.at(static_cast<std::size_t>(command));
}

QString objectNameOf(PageCommand command) {
    return "command:" + QString::number(static_cast<int>(command));
}

} // namespace

QString menuTextOf(PageCommand command) {
    return rowOf(command).text;
}

QKeySequence keyOf(PageCommand command) {
    return Qt::CTRL | rowOf(command).withControl;
}

void offerCommand(PageCommand command, QWidget* through, std::function<void()> act) {
    auto* action = new QAction(through);
    action->setObjectName(objectNameOf(command));
    action->setShortcut(keyOf(command));
    action->setAutoRepeat(false);
    through->addAction(action);
    QObject::connect(action, &QAction::triggered, through, std::move(act));
}

void offerCommand(PageCommand command, QAbstractButton* button, const QString& help) {
    button->setToolTip(help + " (" + keyOf(command).toString(QKeySequence::NativeText) + ")");
    offerCommand(command, button, [button] { button->click(); });
}

QAction* takerOf(PageCommand command, const QWidget& window) {
    for (QAction* action : window.findChildren<QAction*>(objectNameOf(command))) {
        const auto* through = qobject_cast<const QWidget*>(action->parent());
        if (through->isVisible() && through->isEnabled() && through->window() == &window) {
            return action;
        }
    }
    return nullptr;
}

} // namespace pragmascope
