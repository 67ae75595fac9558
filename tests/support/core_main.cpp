#include "tests/support/registry.hpp"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return gridtune::test::runNamedTest(QCoreApplication::arguments());
}
