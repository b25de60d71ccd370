#include "ui/widgets/saving.h"

#include "core/driver/output_file.h"
#include "ui/widgets/banner.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace pragmascope {

void saveInBackground(const QString& path, std::function<QByteArray()> produce, Banner& banner) {
    auto* watcher = new QFutureWatcher<QString>(&banner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, &banner, [watcher, path, &banner] {
        const QString failure = watcher->result();
        failure.isEmpty() ? banner.showNotice("Saved " + path) : banner.showError("Nothing was saved: " + failure);
        watcher->deleteLater();
    });
    watcher->setFuture(QtConcurrent::run([path, content = std::move(produce)] {
        try {
            writeOutputFile(path, content());
            return QString();
        } catch (const std::exception& error) {
            return QString(error.what());
        }
    }));
}

} // namespace pragmascope
