#include "ui/handouts/course_page.h"

#include "core/experiment_files/presets.h"
#include "core/lessons/course.h"
#include "core/lessons/glossary.h"
#include "core/support/enum_table.h"
#include "ui/diagram/pictures.h"
#include "ui/diagram/slides.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/paper.h"
#include "ui/widgets/text_views.h"

#include <QCryptographicHash>
#include <QFile>
#include <QTextBlock>

#include <set>

namespace pragmascope::sandbox {
namespace {

constexpr QSize wideSize{1024, 420};
constexpr int narrowWidth = 400;

QString resourceNamed(const QString& name) {
    QFile file(":/course/" + name);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

QString tagged(const QString& tag, const QString& text, const QString& attributes = {}) {
    return text.isEmpty() ? "" : "<" + tag + attributes + ">" + text.toHtmlEscaped() + "</" + tag + ">";
}

QString htmlOfFragment(const QTextFragment& fragment) {
    const QTextCharFormat format = fragment.charFormat();
    const QString link = format.anchorHref();
    if (const Term* term = link.startsWith('#') ? termOf(link.mid(1).toStdString()) : nullptr) {
        return tagged("a", fragment.text(), " href=\"#term-" + qt(term->id) + "\"");
    }
    if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
        return tagged("code", fragment.text());
    }
    if (format.fontWeight() > QFont::Normal) {
        return tagged("strong", fragment.text());
    }
    return format.fontItalic() ? tagged("em", fragment.text()) : fragment.text().toHtmlEscaped();
}

// Only this function makes tags of a lesson's text, so no tag or link of the author's own gets through.
QString htmlOfMarkdown(const std::string& markdown) {
    QTextDocument document;
    setHarmlessMarkdown(document, qt(markdown));
    QString html;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        html += "<p>" + markerOf(block);
        for (auto each = block.begin(); !each.atEnd(); ++each) {
            html += htmlOfFragment(each.fragment());
        }
        html += "</p>";
    }
    return html;
}

QString htmlOfItems(const Slide& slide) {
    QString items;
    for (int index = 0; index < slide.items.size(); ++index) {
        const QString text = slide.items[index].toHtmlEscaped();
        if (slide.kind == Slide::Kind::Question) {
            items += "<li><button type=\"button\">" + text + "</button></li>";
        } else {
            items +=
                index == slide.right ? "<li class=\"right\">" + text + " <b>✓ Right</b></li>" : "<li>" + text + "</li>";
        }
    }
    if (items.isEmpty()) {
        return {};
    }
    return slide.kind == Slide::Kind::Recap ? "<ul>" + items + "</ul>" : "<ol class=\"choices\">" + items + "</ol>";
}

// qCompress puts the length in front of the zlib stream that a browser can read.
QString packed(const QByteArray& svg) {
    return QString::fromLatin1(qCompress(svg, 9).mid(4).toBase64());
}

QByteArray svgOfScene(const Scene& scene, QSize size) {
    return svgOf(size, "The sandbox", [&](QPaintDevice& device) {
        QPainter painter(&device);
        Canvas canvas(painter, Theme::light(), scene);
        paintScene(canvas, QRect({}, size));
    });
}

class CoursePageWriter {
public:
    explicit CoursePageWriter(const ExperimentCharts& charts) : charts_(charts) {}

    void add(const PlayedLesson& played) {
        requireRoomForSlides(played.transcript.steps().size());
        const QString heading = qt(headingOf(played.lesson));
        options_ += tagged("option", heading.isEmpty() ? "Untitled" : heading);
        slides_ += "<article aria-label=\"" + heading.toHtmlEscaped() + "\">\n";
        const std::vector<std::string> names = connectionNamesOf(played.transcript.steps());
        std::map<std::size_t, QString> figures;
        for (const Slide& slide : slidesOf(played)) {
            const auto [figure, isNew] = figures.try_emplace(slide.hasPicture() ? slide.moment : SIZE_MAX);
            if (const Scene scene{played.transcript, names, {slide.moment}}; isNew && slide.hasPicture()) {
                figure->second =
                    figureOf(svgOfScene(scene, wideSize), svgOfScene(scene, {narrowWidth, stackedHeightOf(scene)}),
                             describeScene(scene));
            }
            addSlide(slide, figure->second);
        }
        if (!played.lesson.experiment.empty() && experimentsShown_.insert(played.lesson.experiment).second) {
            addExperiment(played.lesson.experiment);
        }
        slides_ += "</article>\n";
    }

    QByteArray finish(const QString& title, const QString& sqliteVersion) const {
        QString terms;
        for (const Term& term : glossary()) {
            terms += tagged("dt", qt(term.name), " id=\"term-" + qt(term.id) + "\"") +
                     tagged("dd", qt(term.definition)) + "\n";
        }
        const QString script = resourceNamed("course.js");
        const QString hash =
            QString::fromLatin1(QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64());
        // With all its arguments in one call, `arg` leaves a % in any of them alone.
        return resourceNamed("course.html")
            .arg(hash, title.toHtmlEscaped(), resourceNamed("course.css"), options_, slides_,
                 sqliteVersion.toHtmlEscaped(), terms, pictures_, script)
            .toUtf8();
    }

private:
    QString figureOf(const QByteArray& wide, const QByteArray& narrow, const QString& description) {
        const QString number = QString::number(pictureCount_++);
        pictures_ += "<i id=\"wide-" + number + "\">" + packed(wide) + "</i><i id=\"narrow-" + number + "\">" +
                     packed(narrow) + "</i>\n";
        return "<img data-picture=\"" + number + "\" alt=\"" + description.toHtmlEscaped() + "\">";
    }

    void addSlide(const Slide& slide, const QString& figure) {
        using Kind = Slide::Kind;
        static constexpr EnumNames<Slide::Kind> classes{{Kind::Title, "title"},
                                                        {Kind::Step, "step"},
                                                        {Kind::Question, "question"},
                                                        {Kind::Answer, "answer"},
                                                        {Kind::Explanation, "explanation"},
                                                        {Kind::Recap, "recap"}};
        const QString text = slide.markdown.empty()
                                 ? tagged("p", slide.text, slide.alarming ? " class=\"alarming\"" : "")
                                 : htmlOfMarkdown(slide.markdown);
        addSection(classes[slide.kind], slide.title, "<div>" + text + "</div>" + htmlOfItems(slide), figure);
    }

    void addExperiment(const std::string& preset) {
        const Experiment experiment = loadExperiment(preset);
        const auto chart = charts_.find(preset);
        const QString title = "Under load: " + qt(experiment.question.empty() ? experiment.title : experiment.question);
        if (chart == charts_.end()) {
            addSection("experiment", title,
                       "<div><p>This experiment had not been run when the page was made. With Pragmascope, run " +
                           tagged("code", qt("pragmascope run " + preset)) + ".</p></div>",
                       {});
            return;
        }
        const auto& [answer, details, conditions, wide, narrow] = chart->second;
        addSection("experiment", title,
                   "<div><p>" + tagged("strong", qt(answer + ".")) + " " + qt(details).toHtmlEscaped() + "</p>" +
                       tagged("p", qt("Measured on the teacher's machine: " + conditions), " class=\"aside\"") +
                       "</div>",
                   figureOf(wide, narrow, qt("Charts of the experiment over time. " + answer + ".")));
    }

    void addSection(const QString& kind, const QString& title, const QString& words, const QString& figure) {
        slides_ +=
            QString(R"(<section hidden class="%1"><h2 tabindex="-1">%2</h2><div class="words">%3</div>%4</section>)")
                .arg(kind, title.toHtmlEscaped(), words, figure) +
            "\n";
    }

    const ExperimentCharts& charts_;
    QString options_;
    QString slides_;
    QString pictures_;
    int pictureCount_ = 0;
    std::set<std::string> experimentsShown_;
};

} // namespace

QByteArray coursePageOf(std::span<const PlayedLesson> lessons, const ExperimentCharts& charts) {
    CoursePageWriter writer(charts);
    for (const PlayedLesson& played : lessons) {
        writer.add(played);
    }
    return writer.finish(lessons.size() == 1 ? qt(lessons.front().lesson.title) : "SQLite under load",
                         qt(lessons.front().transcript.sqliteVersion));
}

} // namespace pragmascope::sandbox
