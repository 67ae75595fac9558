#include "tests/support/registry.hpp"

#include <QApplication>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    return gridtune::test::runNamedTest(QApplication::arguments());
}
