#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <cstdlib>
#include <map>

namespace pragmascope::test {
namespace {

std::multimap<QString, SuiteFactory>& suites() {
    static std::multimap<QString, SuiteFactory> byName;
    return byName;
}

void pointXdgFoldersInto(const QDir& home) {
    for (const char* variable : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        home.mkdir(variable);
        qputenv(variable, QFile::encodeName(home.filePath(variable)));
    }
}

} // namespace

void addSuite(const char* className, SuiteFactory create) noexcept {
    suites().emplace(QString(className).section("::", -1), create);
}

int runSuites(int argc, char** argv) {
    const QTemporaryDir home;
    if (!home.isValid()) {
        qCritical("Cannot make a temporary folder: %s", qPrintable(home.errorString()));
        return EXIT_FAILURE;
    }
    pointXdgFoldersInto(home.path());
    // Test programs run side by side, and would spoil each other's trials.
    qputenv("PRAGMASCOPE_UNWATCHED_MACHINE", "1");

    QStringList arguments(argv, argv + argc);
    const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    if (!only.isEmpty() && !suites().contains(only)) {
        qCritical("There is no suite called %s.", qPrintable(only));
        return EXIT_FAILURE;
    }

    // Under a sanitizer, Qt 6.4's handler dumps the stack of an aborted test for ever.
    arguments << "-nocrashhandler";
#ifdef __SANITIZE_THREAD__
    // The one mode in which Qt Test starts no watchdog thread, whose uninstrumented locks would look like a race.
    arguments << "-callgrindchild";
#endif

    QStringList failed;
    for (const auto& [name, create] : suites()) {
        if ((only.isEmpty() || name == only) && QTest::qExec(create().get(), arguments) != 0) {
            failed << name;
        }
    }
    if (!failed.isEmpty()) {
        qCritical("Failed: %s", qPrintable(failed.join(", ")));
    }
    return failed.isEmpty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace pragmascope::test
