#include "ui/window/about_dialog.h"

#include "core/protocol/messages.h"
#include "core/support/format.h"
#include "ui/timeline/timeline_plot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/text_views.h"

#include <QFile>
#include <QStackedLayout>

namespace pragmascope {
namespace {

std::vector<TextTable::Row> componentsOn(const Environment& machine) {
    return {{{"SQLite"}, {qt(machine.sqliteVersion)}, {"Public domain"}},
            {{"Qt"}, {qVersion()}, {"LGPL-3.0; Qt Charts GPL-3.0"}},
            {{"QCustomPlot"}, {plottingLibraryVersion()}, {"GPL-3.0"}},
            {{"toml++"}, {TOML_LIBRARY_VERSION}, {"MIT"}},
            {{"nlohmann/json"}, {JSON_LIBRARY_VERSION}, {"MIT"}},
            {{"fmt"}, {FMT_LIBRARY_VERSION}, {"MIT"}},
            {{"CLI11"}, {CLI11_LIBRARY_VERSION}, {"BSD-3-Clause"}},
            {{"Boost"}, {BOOST_LIBRARY_VERSION}, {"BSL-1.0"}},
#ifdef LIBPQ_LIBRARY_VERSION
            {{"libpq"}, {LIBPQ_LIBRARY_VERSION}, {"PostgreSQL"}}
#endif
    };
}

QString versionsAsText(const Environment& machine) {
    QStringList lines{"Pragmascope " PRAGMASCOPE_VERSION};
    for (const TextTable::Row& row : componentsOn(machine)) {
        lines << row[0].text + ' ' + row[1].text;
    }
    lines << qt(machine.cpu + ", " + formatCount(machine.cores, "core") + ", " + machine.kernel + ", " +
                machine.filesystem);
    return lines.join('\n') + '\n';
}

QLayout* makeAboutHeading() {
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(":/icons/pragmascope.svg").pixmap(48));
    QLabel* version = makeLabel("Pragmascope " PRAGMASCOPE_VERSION, TextStyle::Headline);
    version->setObjectName("version");
    QVBoxLayout* words = makeColumn(2);
    words->addWidget(version);
    words->addWidget(
        makeLabel("See what SQLite's settings do under concurrent load.", TextStyle::Body, Tone::Secondary));
    QHBoxLayout* row = makeRow(space::medium);
    row->addWidget(icon);
    row->addLayout(words, 1);
    return row;
}

} // namespace

AboutDialog::AboutDialog(const Environment& machine, const ThemeManager& themes, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("About Pragmascope");
    auto* components = new TextTable("What it is built on", "components");
    components->setRows({"Built on", "Version", "Licence"}, componentsOn(machine));
    components->setMinimumHeight(components->wantedHeight());
    auto* licence = new CodeBox(themes, CodeBox::Syntax::None, "The licence", "licenceText");
    licence->setReadOnly(true);
    if (QFile file(":/LICENSE"); file.open(QIODevice::ReadOnly)) {
        licence->setPlainText(QString::fromUtf8(file.readAll()));
    }
    auto* views = new QStackedLayout;
    views->addWidget(components);
    views->addWidget(licence);

    QPushButton* showLicence = makeButton("Licence", ButtonKind::Chip, "licence");
    QPushButton* copy = makeCopyButton("Copy the versions", ButtonKind::Plain, "copyVersions",
                                       [text = versionsAsText(machine)] { return text; });
    QPushButton* done = makeButton("Close", ButtonKind::Primary, "closeAbout");
    QHBoxLayout* buttons = makeRow(space::small);
    buttons->addWidget(showLicence);
    buttons->addWidget(copy);
    buttons->addStretch();
    buttons->addWidget(done);
    QVBoxLayout* column = makeColumn(space::medium, space::huge, this);
    column->addLayout(makeAboutHeading());
    column->addWidget(makeParagraph("Free software under the GNU General Public License, version 3 only. It comes with "
                                    "no warranty. It sends nothing anywhere unless you name a host to run on.",
                                    TextStyle::Small, Tone::Secondary));
    column->addLayout(views, 1);
    column->addLayout(buttons);
    resize(660, 460);
    setFocus();

    connect(showLicence, &QPushButton::toggled, views, &QStackedLayout::setCurrentIndex);

    connect(done, &QPushButton::clicked, this, &QDialog::accept);
}

} // namespace pragmascope
