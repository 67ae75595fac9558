#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::cli_includes {
namespace {

/// Runs .ci/includes on a small project that is in order, but perhaps for this one file.
Outcome checkWith(const std::string& file, const std::string& header)
{
    const Folder project;
    project.write("app/main.cpp", "#include \"core/scene/scene.hpp\"\n#include <QFile>\n");
    project.write("core/grid/src/tree.hpp", "#include <gridtune/grid.hpp>\n#include <vector>\n");
    project.write("ui/shell/window.cpp", "#include \"ui/theme/theme.hpp\"\n");
    project.write(file, "#pragma once\n#include " + header + " // A comment\n");
    return runTool(QString::fromStdString(sourcePath(".ci/includes")), {project.path()}, project.path());
}

} // namespace

class IncludesTest : public QObject {
    Q_OBJECT

private slots:
    void allowsWhatTheTableDoes()
    {
        QCOMPARE(checkWith("core/reference/a.cpp", "<boost/geometry.hpp>").status, 0);
        QCOMPARE(checkWith("core/formats/bulletml/a.cpp", "<gridtune/grid.hpp>").status, 0);
        QCOMPARE(checkWith("core/grid/src/a.cpp", "\"tree.hpp\"").status, 0);
    }

    void refusesTheRest_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("upward") << "core/scene/a.cpp" << "\"core/targets/target.hpp\""
                                << ":2: core/scene may not include core/targets";
        QTest::newRow("sideways") << "ui/tools/a.hpp" << "\"ui/panels/timeline/timeline.hpp\""
                                  << ":2: ui/tools may not include ui/panels";
        QTest::newRow("the app") << "ui/shell/a.cpp" << "\"app/command.hpp\""
                                 << ":2: ui/shell may not include app";
        QTest::newRow("Qt in core") << "core/scene/editing/a.cpp" << "<QString>"
                                    << ":2: core/scene may not include Qt";
        QTest::newRow("Qt in lower case") << "core/teaching/a.cpp" << "<qstring.h>"
                                          << ":2: core/teaching may not include Qt";
        QTest::newRow("Boost above the reference") << "core/teaching/a.cpp" << "<boost/geometry.hpp>"
                                                   << ":2: core/teaching may not include Boost";
        QTest::newRow("a library in the grid") << "core/grid/include/gridtune/a.hpp" << "<fmt/format.h>"
                                               << ":2: core/grid may not include fmt";
        QTest::newRow("POSIX in the grid") << "core/grid/src/a.cpp" << "<unistd.h>"
                                           << ":2: core/grid may not include POSIX";
        QTest::newRow("inside the grid") << "core/scene/a.cpp" << "\"core/grid/src/tree.hpp\""
                                         << ":2: core/scene may not include the grid's private headers";
        QTest::newRow("a way round") << "core/scene/a.cpp" << "\"core/scene/../targets/target.hpp\""
                                     << ":2: core/scene may not include a path with ..";
        QTest::newRow("a new folder") << "ui/new/a.cpp" << "<vector>" << ": ui/new has no row";
    }

    void refusesTheRest()
    {
        QFETCH(QString, file);
        QFETCH(QString, header);
        QFETCH(QString, complaint);
        const Outcome outcome = checkWith(file.toStdString(), header.toStdString());
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, (file + complaint).toStdString());
    }
};

GRIDTUNE_TEST(IncludesTest)

} // namespace gridtune::test::cli_includes

#include "includes_test.moc"
