#pragma once

// Dialogs that show all of what a picture has room for only in part. Each opens without blocking, and deletes itself.

#include "core/lessons/page_versions.h"
#include "ui/diagram/canvas.h"

class QWidget;

namespace pragmascope::sandbox {

/// Shows every row of a page with what changed, and for a frame its header.
void openPage(const Scene& scene, PagePlace place, const Theme& theme, QWidget* parent);
/// Shows the rows that the connection last read, if it has read any.
void openLastRead(const Scene& scene, const std::string& connection, const Theme& theme, QWidget* parent);

} // namespace pragmascope::sandbox
