#pragma once

#include "core/result/result.h"
#include "ui/widgets/tile.h"

#include <array>

namespace pragmascope {

/// The four large figures of one cell: its latest sample while it runs, and its totals afterwards.
class TileRow : public QWidget {
public:
    explicit TileRow(const ThemeManager& themes);

    void setCompact(bool compact);
    void showCell(const Result& result, std::size_t cell);

private:
    std::array<Tile*, 4> tiles_{};
};

} // namespace pragmascope
