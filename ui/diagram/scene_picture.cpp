#include "core/lessons/page_versions.h"
#include "core/lessons/trace.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {
namespace {

constexpr std::size_t mostCards = 4;
constexpr int stackedCardHeight = 90;
constexpr int stackedLogHeight = 168;
constexpr int stackedRowHeight = 106;

// If not every connection has room, the acting connection comes first, and then those that read or wait.
std::vector<std::string> cardsOf(const Scene& scene) {
    std::vector<std::string> names = scene.connectionNames;
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        const ConnectionState* each = scene.state().connection(name);
        const bool holds = each && (each->doing == ConnectionActivity::Waiting || scene.state().isReading(*each));
        return std::pair(name != scene.moment().step.connection, !holds);
    });
    names.resize(std::min(names.size(), mostCards));
    std::ranges::sort(names, {},
                      [&](const std::string& name) { return std::ranges::find(scene.connectionNames, name); });
    return names;
}

QRect takeRow(QRect& free, int height) {
    const QRect top(free.topLeft(), QSize(free.width(), height));
    free.setTop(top.bottom() + 1 + space::small);
    return top;
}

// Where room is short, a connection that takes no step at all gets no card.
std::vector<std::string> stackedCardsOf(const Scene& scene) {
    std::vector<std::string> names = cardsOf(scene);
    std::erase_if(names, [&](const std::string& name) {
        return std::ranges::count(scene.transcript.steps(), name, &Step::connection) == 0;
    });
    return names;
}

} // namespace

void paintScene(Canvas& canvas, const QRect& area) {
    const bool isStacked = area.height() > area.width();
    const std::vector<std::string> names = isStacked ? stackedCardsOf(canvas.scene) : cardsOf(canvas.scene);
    const int height = area.height() - 2 * space::small;
    QRect free = area;
    const QRect row = isStacked ? QRect() : takeRow(free, height * 28 / 100);
    LinkedCards cards;
    for (int index = 0; const std::string& name : names) {
        const int pitch = (row.width() + space::small) / static_cast<int>(names.size());
        const QRect card = isStacked
                               ? takeRow(free, stackedCardHeight)
                               : QRect(row.left() + index++ * pitch, row.top(), pitch - space::small, row.height());
        paintConnection(canvas, card, name);
        cards.acting = name == canvas.scene.moment().step.connection ? card : cards.acting;
    }
    cards.log = takeRow(free, isStacked ? stackedLogHeight : height * 45 / 100);
    cards.file =
        isStacked ? takeRow(free, stackedRowHeight) : free.adjusted(0, 0, -(free.width() + space::small) / 2, 0);
    paintLog(canvas, cards.log);
    paintFile(canvas, cards.file);
    paintLocks(canvas, isStacked ? free : cards.file.translated(cards.file.width() + space::small, 0));
    paintLinks(canvas, cards);
}

int stackedHeightOf(const Scene& scene) {
    return static_cast<int>(stackedCardsOf(scene).size()) * (stackedCardHeight + space::small) + stackedLogHeight +
           2 * (stackedRowHeight + space::small);
}

std::int64_t connectionsLeftOut(const Scene& scene) {
    return std::ssize(scene.connectionNames) - std::ssize(cardsOf(scene));
}

QString describeScene(const Scene& scene) {
    QStringList sentences;
    for (const std::string& name : stackedCardsOf(scene)) {
        sentences << qt(name) + ": " + describeConnection(scene, name);
    }
    const std::string files = describeState(scene.state());
    sentences << qt(files.substr(0, files.find(" | "))) + "." << qt(describePages(scene.transcript, scene.moment()));
    return sentences.join(' ').replace(" · ", ", ");
}

} // namespace pragmascope::sandbox
