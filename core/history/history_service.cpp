#include "core/history/history_service.h"

#include <QPointer>

namespace pragmascope {

HistoryService::HistoryService(QString file) : history_(std::move(file)) {
    thread_.setMaxThreadCount(1);
}

HistoryService::~HistoryService() {
    thread_.waitForDone();
}

void HistoryService::change(std::function<void(History&)> job, QObject* context, std::function<void()> onDone,
                            OnFailure onFailure) {
    enqueue(
        [this, job = std::move(job), onDone = std::move(onDone)](History& history) -> std::function<void()> {
            job(history);
            return [this, onDone] {
                emit changed();
                onDone();
            };
        },
        context, std::move(onFailure));
}

void HistoryService::enqueue(std::function<std::function<void()>(History&)> job, QObject* context,
                             OnFailure onFailure) {
    thread_.start([this, job = std::move(job), context = QPointer(context), onFailure = std::move(onFailure)] {
        std::function<void()> sequel;
        try {
            sequel = job(history_);
        } catch (const std::exception& error) {
            sequel = [onFailure, message = QString(error.what())] { onFailure(message); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, context, sequel, notices = history_.takeNotices()] {
                if (context) {
                    sequel();
                }
                for (const QString& notice : notices) {
                    emit noticed(notice);
                }
            },
            Qt::QueuedConnection);
    });
}

} // namespace pragmascope
