#include "tests/package/projects.hpp"

#include <QRegularExpression>
#include <QUrl>

namespace gridtune::test::package_consumer {
namespace {

/// The library comes without the program, which the game needs for its header.
std::string programOption()
{
    return std::string("-DGRIDTUNE_PROGRAM=") + this_build::folder + "/gridtune";
}

/// Commits the library as it is in the source tree, and nothing else, to a new repository.
Outcome commitLibrary(const std::string& repository)
{
    const std::string script = "git init --initial-branch=main && "
                               "git -C \"$0\" --git-dir=\"$PWD/.git\" add CMakeLists.txt core/grid && "
                               "git -c user.name=test -c user.email= commit --message=library";
    return runTool("sh", {"-c", script, sourcePath("")}, repository);
}

} // namespace

class ConsumerTest : public QObject {
    Q_OBJECT

    std::string m_prefix;

private slots:
    /// Installs the library alone, and moves it, since nothing installed may know its own path.
    void initTestCase()
    {
        const std::string build = emptyFolder("library");
        VERIFY_SUCCEEDS(buildProject(sourcePath(""), build,
                                     {"-DGRIDTUNE_BUILD_PROGRAM=OFF", "-DCMAKE_BUILD_TYPE=None",
                                      "-DCMAKE_CXX_FLAGS=-fno-exceptions"}));
        const std::string first = emptyFolder("first prefix");
        VERIFY_SUCCEEDS(run(this_build::cmake, {"--install", build, "--prefix", first}));
        m_prefix = emptyFolder("library prefix");
        std::filesystem::rename(first, m_prefix);
        std::filesystem::remove_all(build);
    }

    void aGameFindsThePackage()
    {
        const Outcome game =
            playGame(emptyFolder("found"), {"-DCMAKE_PREFIX_PATH=" + m_prefix, programOption()});
        VERIFY_SUCCEEDS(game);
        QCOMPARE(game.out, rightScore);
    }

    void thePackageRefusesALaterVersion()
    {
        const Folder project;
        project.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(later CXX)\n"
                                        "find_package(gridtune 99 REQUIRED)\n");
        const Outcome outcome =
            buildProject(project.path(), project.path("build"), {"-DCMAKE_PREFIX_PATH=" + m_prefix});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, std::string("version: ") + this_build::version);
    }

    void aGameBuildsTheLibraryAndGetsNothingElse_data()
    {
        const std::string repository = emptyFolder("repository");
        VERIFY_SUCCEEDS(commitLibrary(repository));
        QTest::addColumn<std::string>("option");
        QTest::newRow("fetched") << "-DGRIDTUNE_URL=" +
                                        QUrl::fromLocalFile(repository.c_str()).url().toStdString();
        QTest::newRow("added") << "-DGRIDTUNE_FOLDER=" + sourcePath("");
    }

    void aGameBuildsTheLibraryAndGetsNothingElse()
    {
        QFETCH(std::string, option);
        qputenv("GRIDTUNE_WERROR", "ON");
        const std::string build = emptyFolder(QTest::currentDataTag());
        const Outcome game = playGame(build, {option, programOption()});
        VERIFY_SUCCEEDS(game);
        QCOMPARE(game.out, rightScore);

        const QStringList commands = QString::fromStdString(readFile(build + "/compile_commands.json"))
                                         .split('\n')
                                         .filter("\"command\"");
        QCOMPARE(commands.filter("-fno-exceptions"), commands);
        QCOMPARE(commands.filter("-Werror"), QStringList());
        QCOMPARE(commands.filter("consumer/game.cpp").filter(" -isystem ").size(), 1);
        QCOMPARE(commands.filter("consumer/game.cpp").filter(" -W"), QStringList());
        VERIFY_CONTAINS(readFile(build + "/CMakeCache.txt"), "\nCMAKE_BUILD_TYPE:STRING=\n");
        QCOMPARE(filesUnder(build).filter(QRegularExpression("CTestTestfile|CPackConfig")), QStringList());

        const Folder prefix;
        VERIFY_SUCCEEDS(run(this_build::cmake, {"--install", build, "--prefix", prefix.path()}));
        QCOMPARE(filesUnder(prefix.path()), QStringList{"bin/game"});
    }

    void eachHeaderCompilesAloneUnderStrictWarnings()
    {
        const QStringList headers = filesUnder(m_prefix + "/include");
        QCOMPARE(headers, filesUnder(sourcePath("core/grid/include")));
        const Folder folder;
        for (const QString& header : headers) {
            const std::string source = folder.write("alone.cpp", "#include <" + header.toStdString() + ">\n");
            VERIFY_SUCCEEDS(
                run(this_build::compiler,
                    {"-std=c++20", "-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-Werror", "-Wall",
                     "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wdouble-promotion",
                     "-Wold-style-cast", "-Wcast-qual", "-Wundef", "-I" + m_prefix + "/include", source}));
        }
    }
};

GRIDTUNE_TEST(ConsumerTest)

} // namespace gridtune::test::package_consumer

#include "consumer_test.moc"
