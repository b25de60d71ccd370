#include "ui/widgets/confirmation.h"

#include "ui/widgets/controls.h"

#include <QMessageBox>

namespace pragmascope {

void confirmLoss(QWidget* parent, const QString& loss, const QString& verb, std::function<void()> goAhead,
                 std::function<void()> save) {
    auto* question = new QMessageBox(QMessageBox::NoIcon, verb, {}, QMessageBox::NoButton, parent);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(loss);
    QPushButton* discard = makeButton(verb + " without saving", ButtonKind::Plain, "discard");
    QPushButton* stay = makeButton("Go back", ButtonKind::Plain, "stay");
    QPushButton* keep = makeButton("Save…", ButtonKind::Primary, "saveFirst");
    question->addButton(discard, QMessageBox::DestructiveRole);
    question->addButton(stay, QMessageBox::RejectRole);
    question->addButton(keep, QMessageBox::AcceptRole);
    question->setDefaultButton(keep);
    QObject::connect(keep, &QPushButton::clicked, parent, std::move(save), Qt::QueuedConnection);
    QObject::connect(discard, &QPushButton::clicked, parent, std::move(goAhead), Qt::QueuedConnection);
    question->open();
}

} // namespace pragmascope
