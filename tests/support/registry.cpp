#include "tests/support/registry.hpp"

#include <QDir>

namespace gridtune::test {
namespace {

QMap<QString, TestMain>& testsByName()
{
    static QMap<QString, TestMain> tests;
    return tests;
}

} // namespace

bool registerTest(const char* source, TestMain run) noexcept
{
    testsByName().insert(QDir::fromNativeSeparators(source).section('/', -2).remove("_test.cpp"), run);
    return true;
}

int runNamedTest(QStringList arguments)
{
    const TestMain run = testsByName().value(arguments.value(1));
    if (!run) {
        qCritical("The first argument names a test: %s", qPrintable(testsByName().keys().join(' ')));
        return 2;
    }
    arguments.removeAt(1);
    return run(arguments);
}

} // namespace gridtune::test
