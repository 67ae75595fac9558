#pragma once

// Many tests share one program, which runs the one that its first argument names.

#include <QTest>

namespace gridtune::test {

using TestMain = int (*)(const QStringList& arguments);

/// `source` is the test's file. Always returns true, so that it can initialise a constant.
bool registerTest(const char* source, TestMain run) noexcept;

/// For `PROGRAM core/text [OPTIONS]`, runs tests/core/text_test.cpp with those options of Qt Test.
int runNamedTest(QStringList arguments);

template <class Test>
int runTest(const QStringList& arguments)
{
    Test test;
    return QTest::qExec(&test, arguments);
}

} // namespace gridtune::test

#define GRIDTUNE_TEST(Test) const bool isRegistered = registerTest(__FILE__, runTest<Test>);
