// The PDF report, read back with poppler and held against the HTML report.

#include "core/driver/runner_command.h"
#include "tests/driver/preset_runs.h"
#include "tests/result/made_up_results.h"
#include "ui/report/writers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QPainter>
#include <QPicture>
#include <QXmlStreamReader>

#include <future>
#include <ranges>

namespace pragmascope::test {

using pragmascope::Report; // Another file of the batch brings in the sandbox's Report too.

namespace {

using Role = Report::Text::Role;

/// In points. A4's margins are 18 mm, less one point for rounding.
const QRectF withinMargins = QRectF(0, 0, 595, 842) - (QMarginsF() + 50);

/// Lines may break anywhere, and a font may have one glyph for characters that look the same.
QString squeezed(const QString& text) {
    return text.normalized(QString::NormalizationForm_KC).removeIf([](QChar each) { return each.isSpace(); });
}

struct Word {
    QString text;
    QRectF box; ///< In points.
};

struct Page {
    std::vector<Word> words; ///< In the order of drawing, without the page's number.
    QString text;            ///< Those words, squeezed.
    QImage ink;              ///< A pixel is a point.
};

QByteArray outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        throw std::runtime_error(program.toStdString() + " of poppler-utils is missing or could not read the PDF");
    }
    return process.readAllStandardOutput();
}

std::vector<Page> pagesOf(const QByteArray& pdf) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("report.pdf"));
    file.open(QIODevice::WriteOnly);
    file.write(pdf);
    file.close();

    std::vector<Page> pages;
    QByteArray boxes = outputOf("pdftotext", {"-raw", "-bbox", file.fileName(), "-"});
    // A glyph that stands for no character comes out as a byte that XML cannot hold.
    QXmlStreamReader reader(boxes.removeIf([](char byte) { return byte >= 0 && byte < ' '; }));
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"page") {
            pages.emplace_back();
        } else if (reader.isStartElement() && reader.name() == u"word") {
            const auto at = [&](const char* edge) { return reader.attributes().value(edge).toDouble(); };
            const QRectF box(QPointF(at("xMin"), at("yMin")), QPointF(at("xMax"), at("yMax")));
            pages.back().words.push_back({reader.readElementText(), box});
        }
    }
    outputOf("pdftoppm", {"-gray", "-r", "72", file.fileName(), folder.filePath("page")});
    const QStringList pictures = QDir(folder.path()).entryList({"*.pgm"});
    for (qsizetype index = 0; index < pictures.size(); ++index) {
        Page& page = pages.at(static_cast<std::size_t>(index));
        page.ink = QImage(folder.filePath(pictures[index])).convertToFormat(QImage::Format_Grayscale8);
        for (const Word& word : page.words) {
            page.text += squeezed(word.text);
        }
        if (const QString number = QString("%1of%2").arg(index + 1).arg(pages.size()); page.text.endsWith(number)) {
            page.text.chop(number.size());
        }
    }
    return pages;
}

/// Each paragraph, table cell and chart label that a browser shows, and how often.
std::map<QString, int> textsOf(QString html) {
    std::map<QString, int> texts;
    QXmlStreamReader reader(html.replace("<br>", " ").mid(html.indexOf("<body>")).section("</html>", 0, 0));
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement() && (reader.name() == u"title" || reader.name() == u"desc")) {
            reader.skipCurrentElement();
        } else if (reader.isCharacters() && !reader.isWhitespace()) {
            ++texts[squeezed(reader.text().toString())];
        }
    }
    if (reader.hasError() || texts.empty()) {
        throw std::runtime_error("the HTML could not be read: " + reader.errorString().toStdString());
    }
    return texts;
}

/// Whether some consecutive pages hold `text` in parts.
bool runsOverPages(const QString& text, std::span<const Page> pages) {
    for (; !pages.empty(); pages = pages.subspan(1)) {
        QString rest = text;
        for (const Page& page : pages) {
            const auto lengths = std::views::iota(1, static_cast<int>(rest.size()) + 1);
            const int found = *std::ranges::partition_point(lengths, [&](int length) {
                return page.text.contains(rest.left(length));
            }) - 1;
            if (found == rest.size()) {
                return rest != text;
            }
            if (found < 8) {
                break;
            }
            rest.remove(0, found);
        }
    }
    return false;
}

QStringList lostText(const QString& html, const std::vector<Page>& pages) {
    QString all;
    for (const Page& page : pages) {
        all += page.text;
    }
    QStringList faults;
    std::map<QChar, qsizetype> characters;
    for (const auto& [text, times] : textsOf(html)) {
        if (all.count(text) < times && !runsOverPages(text, pages)) {
            faults += "lost: " + text.left(80);
        }
        for (const QChar each : text) {
            characters[each] += times;
        }
    }
    // A short text can also be found inside another, so the characters are counted too.
    for (const auto& [character, times] : characters) {
        if (all.count(character) < times) {
            faults += QString("too few of ") + character;
        }
    }
    return faults;
}

QStringList crossedMargins(const Page& page) {
    QStringList faults;
    for (const Word& word : page.words) {
        if (!withinMargins.contains(word.box.topLeft()) || !withinMargins.contains(word.box.bottomRight())) {
            faults += "in a margin: " + word.text.left(80);
        }
    }
    QImage blank(page.ink.size(), page.ink.format());
    blank.fill(Qt::white);
    QImage margins = page.ink;
    QPainter(&margins).fillRect(withinMargins.toRect(), Qt::white);
    if (page.ink.isNull() || margins != blank) {
        faults += "ink in a margin";
    }
    return faults;
}

QStringList overprints(const Page& page) {
    // A word's box has room above and below its letters, which neighbours may share.
    const auto lettersOf = [](const Word& word) {
        return word.box - QMarginsF(0.5, word.box.height() / 5, 0.5, word.box.height() / 5);
    };
    std::vector<QRectF> letters;
    std::ranges::transform(page.words, std::back_inserter(letters), lettersOf);
    QStringList faults;
    for (std::size_t one = 0; one < letters.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            if (letters[one].intersects(letters[other])) {
                faults += page.words[one].text.left(40) + " overprints " + page.words[other].text.left(40);
            }
        }
    }
    return faults;
}

/// Empty if the pages hold the HTML's text, within their margins, with no word on another.
std::string faultsOf(const QString& html, const std::vector<Page>& pages) {
    QStringList faults = lostText(html, pages);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (const QString& fault : crossedMargins(pages[page]) + overprints(pages[page])) {
            faults += QString("page %1: ").arg(page + 1) + fault;
        }
    }
    return faults.mid(0, 8).join("; ").toStdString();
}

/// The same for the report on `subject`. The PDF is written on another thread, as the window does it.
std::string faultsOfReportOn(const auto&... subject) {
    const Report report = reportOf(subject..., ReportFormat::Pdf);
    return faultsOf(htmlOf(reportOf(subject..., ReportFormat::Html)),
                    pagesOf(std::async(std::launch::async, [&] { return pdfOf(report); }).get()));
}

/// Text in which no two stretches are the same, so that a lost line shows.
std::string numbered(const std::string& stem, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += stem + std::to_string(number);
    }
    return text;
}

SummaryTable tableOf(std::size_t rows, std::size_t columns) {
    SummaryTable table;
    for (std::size_t column = 0; column < columns; ++column) {
        table.columns.push_back({"Column " + std::to_string(column), ""});
    }
    for (std::size_t row = 0; row < rows; ++row) {
        table.labels.push_back("Row " + std::to_string(row));
        table.rows.emplace_back();
        for (std::size_t column = 0; column < columns; ++column) {
            table.rows.back().push_back(std::to_string(row) + "." + std::to_string(column) + "×");
        }
    }
    return table;
}

/// A grey chart that switches clipping off and paints far beyond its size.
Report::Chart spillingChart(QSize size) {
    QPicture picture;
    QPainter painter(&picture);
    painter.setClipRect(QRect({}, size / 2));
    painter.setClipping(false);
    painter.fillRect(QRect({}, size) + (QMargins() + 5000), Qt::gray);
    painter.end();
    return {"", {picture.data(), picture.size()}, size};
}

} // namespace

class PdfTest : public QObject {
    Q_OBJECT

private slots:
    void aPresetsReportIsWhole_data() {
        QTest::addColumn<QString>("name");
        for (const Preset& preset : allPresets()) {
            QTest::newRow(std::string(preset.name).c_str()) << qt(preset.name);
        }
    }
    void aPresetsReportIsWhole() {
        QFETCH(const QString, name);
        const Experiment preset = loadExperiment(name.toStdString());
        if (const std::vector<std::string> lacks = missingSoftwareFor(preset, {}); !lacks.empty()) {
            QSKIP(lacks[0].c_str());
        }
        const Result result = resultOfPreset(name.toStdString(), tinyScaleOf(preset));
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(faultsOfReportOn(result), ""s);
    }

    void dozensOfCellsWithLongLabelsAreWhole() {
        Result result = withRounds(
            {"pragmas.journal_mode=wal,delete,truncate", "groups.readers.threads=1,2,3,4,5,6,7,8,9,10,11,12"},
            std::vector<std::vector<std::int64_t>>(36, {100, 101, 99}));
        result.experiment.title = numbered("Заголовок", 30);
        result.cells[1].cell.label = numbered("σήμα", 50);
        QCOMPARE(faultsOfReportOn(result), ""s);
    }

    void aLiveResultIsWhole() {
        Result result = withRounds({"groups.readers.threads=1,2,4"}, {{100}, {200}, {300}});
        result.mode = Mode::Live;
        QCOMPARE(faultsOfReportOn(result), ""s);
    }

    void twoResultsSideBySideAreWhole() {
        const Result a = withRounds({"groups.readers.threads=1,2"}, {{100, 101, 99}, {200, 202, 198}});
        const Result b = withRounds({"groups.readers.threads=1,2", "pragmas.cache_size=9"}, {{9, 8, 9}, {40, 41, 42}});
        QCOMPARE(faultsOfReportOn(a, b, "readers.ops_per_s"s), ""s);
    }

    void textLargerThanAPageIsWhole() {
        const Report report{"",
                            {Report::Text{Role::Title, numbered("Title", 300)},
                             Report::Text{Role::Body, numbered(" слово", 1500)},
                             Report::Text{Role::Answer, "2× (A-B) -> 12:30 <b>&amp;</b> office"},
                             Report::Code{"sql", "SELECT\t" + numbered(",c", 2000) + numbered("\n  OR x = ", 90)}}};
        QCOMPARE(faultsOf(htmlOf(report), pagesOf(pdfOf(report))), ""s);
    }

    void tablesLargerThanAPageAreWhole() {
        SummaryTable tall = tableOf(3, 3);
        tall.labels[1] = numbered("label", 500);
        tall.rows[1][1] = numbered(" word", 900);
        SummaryTable tallHeader = tableOf(3, 12);
        tallHeader.columns[2].title = numbered(" title", 400);
        const Report report{"", {tableOf(4, 60), tall, tallHeader, tableOf(0, 2), tableOf(2, 0)}};
        QCOMPARE(faultsOf(htmlOf(report), pagesOf(pdfOf(report))), ""s);
    }

    void aTableRepeatsItsHeaderAndFillsItsPages() {
        const std::vector<Page> pages = pagesOf(pdfOf({"", {tableOf(150, 2)}}));
        QVERIFY(pages.size() > 2);
        for (const Page& page : pages) {
            QVERIFY(page.text.startsWith("Column0Column1Row"));
            QVERIFY(&page == &pages.back() || page.text.count("Row") > 40);
        }
    }

    void aHeadingStaysWithWhatFollows() {
        Report report;
        for (int section = 0; section < 40; ++section) {
            const std::array<Report::Block, 3> contents{tableOf(2, 2), Report::Code{"", "code"},
                                                        Report::Text{Role::Body, numbered(" word", 5 * section + 1)}};
            report.blocks.insert(report.blocks.end(),
                                 {Report::Text{Role::Heading, "Heading"}, Report::Text{Role::Subheading, "Heading"},
                                  contents.at(static_cast<std::size_t>(section % 3))});
        }
        const std::vector<Page> pages = pagesOf(pdfOf(report));
        QVERIFY(pages.size() > 4);
        for (const Page& page : pages) {
            QVERIFY(!page.text.endsWith("Heading") && !page.text.endsWith("Column1"));
        }
    }

    void aChartStaysInItsPlace() {
        for (const QSize size : {QSize(860, 300), QSize(860, 9000), QSize(9000, 300)}) {
            const std::vector<Page> pages =
                pagesOf(pdfOf({"", {Report::Text{Role::Heading, "Above"}, spillingChart(size)}}));
            QCOMPARE(pages.size(), 1U);
            QCOMPARE(crossedMargins(pages[0]), QStringList());
            const QPoint heading = pages[0].words.at(0).box.center().toPoint();
            QCOMPARE(pages[0].ink.pixelColor(heading + QPoint(40, 0)), QColor(Qt::white));
            QVERIFY(pages[0].ink.pixelColor(heading + QPoint(0, 30)) != QColor(Qt::white));
        }
    }
};

const RegisterSuite<PdfTest> pdfTest;

} // namespace pragmascope::test

#include "pdf_test.moc"
