#include "ui/report/pdf_pages.h"

#include <algorithm>

namespace pragmascope {
namespace {

/// A cut leaves at least this many lines on either side.
constexpr int fewestLinesAtACut = 2;
/// A chart shrinks this far rather than leave a gap. Any smaller, its labels would be hard to read.
constexpr double smallestChartScale = 0.8;

bool isCuttable(const Passage& passage) {
    return passage.lines > passage.mostLinesUncut;
}

/// The least room in which the passage can begin.
double openingHeightOf(const Passage& passage) {
    if (passage.chart) {
        return passage.lineHeight * smallestChartScale;
    }
    return passage.heightOf(isCuttable(passage) ? fewestLinesAtACut : passage.lines);
}

class Paginator {
public:
    Paginator(const std::deque<Passage>& passages, double pageHeight) : passages_(passages), pageHeight_(pageHeight) {}

    std::vector<std::vector<Placement>> run() {
        for (std::size_t index = 0; index < passages_.size(); ++index) {
            const Passage& passage = passages_[index];
            const double together = heightThatStaysWith(index);
            // Passages that no page could hold together must part somewhere.
            const double needed = together <= pageHeight_ && !isHeld(index) ? together : openingHeightOf(passage);
            if (!pages_.back().empty()) {
                top_ += passage.spaceAbove;
                if (needed > room()) {
                    turnPage(passage);
                }
            }
            place(passage);
        }
        return std::move(pages_);
    }

private:
    double room() const { return pageHeight_ - top_; }

    /// Whether the passage before has already claimed room for this one.
    bool isHeld(std::size_t index) const {
        return index > 0 && passages_[index - 1].staysWithNext && !isCuttable(passages_[index - 1]);
    }

    double heightThatStaysWith(std::size_t index) const {
        double height = openingHeightOf(passages_[index]);
        for (++index; index < passages_.size() && isHeld(index) && height <= pageHeight_; ++index) {
            height += passages_[index].spaceAbove + openingHeightOf(passages_[index]);
        }
        return height;
    }

    void place(const Passage& passage) {
        if (passage.chart) {
            put(passage, 0, 1, std::min(passage.lineHeight, room()));
            return;
        }
        int line = 0;
        while (passage.heightOf(passage.lines - line) > room()) {
            const auto fitting = static_cast<int>((room() - passage.heightOf(0)) / passage.lineHeight);
            const int lines = std::max(std::min(fitting, passage.lines - line - fewestLinesAtACut), 1);
            put(passage, line, lines, passage.heightOf(lines));
            line += lines;
            turnPage(passage);
        }
        put(passage, line, passage.lines - line, passage.heightOf(passage.lines - line));
    }

    void turnPage(const Passage& next) {
        pages_.emplace_back();
        top_ = 0;
        if (const Passage* header = next.header) {
            put(*header, 0, header->lines, header->heightOf(header->lines));
        }
    }

    void put(const Passage& passage, int firstLine, int lines, double height) {
        pages_.back().push_back({&passage, firstLine, lines, top_, height});
        top_ += height;
    }

    const std::deque<Passage>& passages_;
    double pageHeight_;
    std::vector<std::vector<Placement>> pages_{1};
    double top_ = 0;
};

} // namespace

std::vector<std::vector<Placement>> paginate(const std::deque<Passage>& passages, double pageHeight) {
    return Paginator(passages, pageHeight).run();
}

} // namespace pragmascope
