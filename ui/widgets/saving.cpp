#include "ui/widgets/saving.h"

#include "core/user_files/output_file.h"
#include "ui/widgets/background.h"
#include "ui/widgets/banner.h"

namespace pragmascope {

void saveInBackground(const QString& path, std::function<QByteArray()> produce, Banner& banner,
                      std::function<void(bool)> onEnded) {
    const auto write = [path, content = std::move(produce)] {
        try {
            writeOutputFile(path, content());
            return QString();
        } catch (const std::exception& error) {
            return QString(error.what());
        }
    };
    inBackground(banner, write, [path, &banner, ended = std::move(onEnded)](const QString& failure) {
        failure.isEmpty() ? banner.showNotice("Saved " + path) : banner.showError("Nothing was saved: " + failure);
        if (ended) {
            ended(failure.isEmpty());
        }
    });
}

} // namespace pragmascope
