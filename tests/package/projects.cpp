#include "tests/package/projects.hpp"

#include <QDirIterator>

namespace gridtune::test {

Outcome run(const std::string& program, const Words& arguments)
{
    QStringList words;
    for (const std::string& argument : arguments)
        words.append(QString::fromStdString(argument));
    return runProgram(QString::fromStdString(program), words, this_build::folder,
                      QProcess::systemEnvironment());
}

std::string failureOf(const Outcome& outcome)
{
    if (outcome.status == 0)
        return {};
    // QCOMPARE would cut a compiler's output short.
    std::fputs((outcome.out + outcome.err).c_str(), stderr);
    return "exit status " + std::to_string(outcome.status);
}

std::string emptyFolder(const std::string& name)
{
    const auto path = std::filesystem::path(this_build::folder) / "tests/package/work" / name;
    std::filesystem::remove_all(path);
    std::filesystem::create_directories(path);
    return path.string();
}

QStringList filesUnder(const std::string& folder)
{
    const QDir top(QString::fromStdString(folder));
    QStringList files;
    for (QDirIterator walk(top.path(), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
        files.append(top.relativeFilePath(walk.next()));
    files.sort();
    return files;
}

Outcome buildProject(const std::string& source, const std::string& folder, Words options)
{
    options.insert(options.end(),
                   {"-S", source, "-B", folder, "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                    std::string("-DCMAKE_CXX_COMPILER=") + this_build::compiler,
                    std::string("-DCMAKE_CXX_COMPILER_LAUNCHER=") + this_build::launcher,
                    "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"});
    const Outcome configured = run(this_build::cmake, options);
    return configured.status == 0 ? run(this_build::cmake, {"--build", folder}) : configured;
}

Outcome playGame(const std::string& folder, const Words& options)
{
    const Outcome built = buildProject(sourcePath("tests/consumer"), folder, options);
    return built.status == 0 ? run(folder + "/game", {}) : built;
}

} // namespace gridtune::test
