#pragma once

// Qt Test, taught the standard library's strings and the core's way of refusing input.

#include "core/support/errors.h"
#include "tests/support/suite.h"

#include <QTest>

#include <string>

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

/// Shows the whole text when it fails.
#define VERIFY_CONTAINS(text, part) QCOMPARE(pragmascope::test::narrowedTo(part, text), std::string(part))

namespace pragmascope::test {

using namespace std::string_literals;

inline std::string narrowedTo(std::string_view part, std::string_view text) {
    return std::string(text.find(part) == std::string_view::npos ? text : part);
}

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string refusalOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace pragmascope::test
