#pragma once

#include <QObject>

#include <memory>

namespace pragmascope::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

void addSuite(const char* className, SuiteFactory create) noexcept;

/// Adds a Qt Test class to its program: `const RegisterSuite<FooTest> fooTest;` at the end of the class's file.
template <typename Suite>
struct RegisterSuite {
    RegisterSuite() noexcept {
        addSuite(Suite::staticMetaObject.className(),
                 []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
    }
};

/// Runs every suite, or only the one whose class is named by the first argument. Other arguments go to Qt Test.
/// The XDG folders point into a temporary folder meanwhile, so that no test touches the user's files.
/// The caller makes the application object, if the suites need one.
int runSuites(int argc, char** argv);

} // namespace pragmascope::test
