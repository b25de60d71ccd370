#include "tests/hardship/small_disk.h"
#include "tests/support/suite.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    pragmascope::test::SmallDisk::enterOwnNamespace();
    const QCoreApplication application(argc, argv);
    return pragmascope::test::runSuites(argc, argv);
}
