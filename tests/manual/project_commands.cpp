#include "tests/manual/project_commands.hpp"

#include "tests/support/support.hpp"

#include <QFileInfo>
#include <QRegularExpression>

namespace gridtune::test {
namespace {

struct ProjectCommand {
    const char* pattern;
    const char* file;     ///< That vouches for it.
    const char* evidence; ///< What that file must hold. %1 is what the pattern captured.
};

constexpr auto projectCommands = std::to_array<ProjectCommand>({
    {R"((?:cmake|cmake --build|ctest) --preset (\S+))", "CMakePresets.json", R"("configurePreset": "%1")"},
    {R"(PRESET=(\S+) tests/run)", ".ci/run", "PRESET=%1 tests/run"},
    {R"(tests/run)", ".ci/run", "\ntests/run\n"},
    {R"(tests/run -R (\S+))", "tests/CMakeLists.txt", "%1"},
    {R"(tests/benchmarks/run (\S+))", "tests/benchmarks/run", "#   run %1 "},
    {R"(tests/fuzz/run READER \[SECONDS\])", "tests/fuzz/run", " [SECONDS]"},
    {R"(\.ci/run)", ".ci/run", "#!"},
    {R"(\.ci/tidy \[FILE\.\.\.\])", ".ci/run", "\n.ci/tidy\n"},
    {R"(tests/manual/screenshots(?: \[NAME\.\.\.\])?)", "tests/manual/screenshots", "screenshots [NAME...]"},
    {R"(\.ci/includes)", ".ci/run", "\n.ci/includes\n"},
    {R"(app/package)", "app/package", "exec cpack"},
    {R"(sudo apt install \./build/gridtune_\*\.deb)", "resources/packaging/CMakeLists.txt", "DEB-DEFAULT"},
    {R"(cmake --install \S+ --prefix \S+)", "tests/package/installed_test.cpp", R"("--install")"},
    {R"(cmake -B build-library (-D\S+))", "tests/package/consumer_test.cpp", "%1"},
    {R"(cmake --build build-library)", "tests/package/projects.cpp", R"("--build")"},
    {R"(npm ci)", "app/setup.sh", "npm ci"},
    {R"(awk -F, '(.+)')", "tests/benchmarks/loading.cpp", "%1"},
});

} // namespace

std::optional<QString> checkProjectCommand(const QString& command)
{
    const QString bare = command.section(" #", 0, 0).trimmed();
    for (const auto& [pattern, file, evidence] : projectCommands) {
        const auto match = QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(bare);
        if (!match.hasMatch())
            continue;
        const QString program = bare.section(' ', 0, 0);
        if (program.contains('/') &&
            !QFileInfo(QString::fromStdString(sourcePath(program.toStdString()))).isExecutable())
            return program + " is no script";
        const QString wanted = QString(evidence).replace("%1", match.captured(1));
        const bool vouches = QString::fromStdString(readFile(sourcePath(file))).contains(wanted);
        return vouches ? QString("") : file + (" lacks " + wanted);
    }
    return std::nullopt;
}

} // namespace gridtune::test
