#pragma once

#include "core/result/result.h"
#include "ui/widgets/tile.h"

#include <array>

namespace pragmascope {

/// The four large figures of one cell: its latest sample while it runs, and its totals between trials. Two are
/// about one group, and the last is what the experiment compares, where the others leave that out.
std::array<Tile::Content, 4> tilesOf(const Result& result, std::size_t cell, std::size_t group);

class TileRow : public QWidget {
public:
    explicit TileRow(const ThemeManager& themes);

    void showCell(const Result& result, std::size_t cell, std::size_t group);

private:
    std::array<Tile*, 4> tiles_{};
};

} // namespace pragmascope
