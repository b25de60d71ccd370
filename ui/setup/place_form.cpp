#include "ui/setup/place_form.h"

#include "core/driver/runner_preferences.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace pragmascope {
namespace {

QLayout* makeEntry(const QString& title, const QString& help, QWidget* field, QWidget* link = nullptr) {
    QHBoxLayout* top = makeRow(space::small);
    top->addWidget(makeLabel(title, TextStyle::Body), 1);
    if (link) {
        top->addWidget(link);
    }
    QVBoxLayout* column = makeColumn(space::tiny);
    column->addLayout(top);
    column->addWidget(makeParagraph(help, TextStyle::Small, Tone::Muted));
    column->addWidget(field);
    return column;
}

QString linesOf(const Libraries& libraries) {
    QStringList lines;
    for (const auto& [name, path] : libraries) {
        lines << qt(name) + '=' + qt(path);
    }
    return lines.join('\n');
}

} // namespace

PlaceForm::PlaceForm(RunnerOptions options)
    : options_(std::move(options)), workFolder_(makeField("Work folder", "workFolder", options_.workFolder)),
      host_(makeField("Machine", "host", qt(options_.host))),
      libraries_(new QPlainTextEdit(linesOf(options_.libraries))),
      problem_(makeParagraph({}, TextStyle::Small, Tone::Danger)) {
    workFolder_->setPlaceholderText("The cache folder");
    host_->setPlaceholderText("This one");
    libraries_->setObjectName("libraries");
    libraries_->setAccessibleName("SQLite libraries");
    libraries_->setPlaceholderText("mine=/opt/lib/libsqlite3.so");
    libraries_->setTabChangesFocus(true);
    libraries_->setFixedHeight(64);
    problem_->setObjectName("placeProblem");
    problem_->hide();
    QPushButton* browse = makeButton("Choose…", ButtonKind::Link);

    QVBoxLayout* column = makeColumn(space::medium, 0, this);
    column->addLayout(makeEntry("Work folder",
                                "Where each trial's copy of the dataset goes, and so which disk is measured. It is not "
                                "saved with the experiment.",
                                workFolder_, browse));
    column->addLayout(makeEntry("Machine",
                                "A host that your ssh reaches without a prompt. Runs then take place there, and paths "
                                "are that machine's.",
                                host_));
    column->addLayout(makeEntry("SQLite libraries",
                                "One NAME=PATH a line. Each name is then a value for “SQLite build”.", libraries_));
    column->addWidget(problem_);

    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFile(this, FileChoice::Folder, "Work folder", options_.workFolder, {},
                   [this](const QString& folder) { workFolder_->setText(folder); });
    });
    connect(workFolder_, &QLineEdit::textChanged, this, [this](const QString& folder) {
        options_.workFolder = folder;
        emit changed();
    });
    connect(host_, &QLineEdit::textChanged, this, &PlaceForm::readMachine);
    // The host is stored only when editing ends, or half a name would be the next start's host.
    connect(host_, &QLineEdit::editingFinished, this, [this] { preferHost(options_.host); });
    connect(libraries_, &QPlainTextEdit::textChanged, this, [this] {
        readMachine();
        preferLibraries(options_.libraries);
    });
}

// A field that is destroyed with the focus says that its editing has finished.
PlaceForm::~PlaceForm() {
    host_->disconnect(this);
}

QString PlaceForm::problem() const {
    return problem_->text();
}

void PlaceForm::readMachine() {
    problem_->clear();
    try {
        options_.host = parseHost(host_->text().toStdString());
        Libraries libraries;
        for (const QString& line : libraries_->toPlainText().split('\n')) {
            if (!line.trimmed().isEmpty()) {
                addLibrary(libraries, line.trimmed().toStdString(), options_.host);
            }
        }
        options_.libraries = std::move(libraries);
    } catch (const InputError& error) {
        problem_->setText(qt(capitalised(error.what())));
    }
    problem_->setVisible(!problem().isEmpty());
    emit changed();
}

} // namespace pragmascope
