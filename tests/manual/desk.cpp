#include "tests/manual/desk.hpp"

namespace gridtune::test {

Desk::Desk()
{
    namespace fs = std::filesystem;
    for (const char* source : {"resources/recorders", "tests/manual/files"})
        fs::copy(sourcePath(source), path());
    fs::create_directory_symlink(sourcePath("resources"), path("resources"));
    fs::create_directory_symlink(sourcePath("tests/libraries/node_modules"), path("node_modules"));
    for (const fs::path program : {path("bin/gridtune"), path("app/run")}) {
        fs::create_directory(program.parent_path());
        fs::create_symlink(GRIDTUNE_PROGRAM, program);
    }
}

Outcome Desk::run(const QString& command) const
{
    const QString home = QString::fromStdString(path());
    return runProgram("bash", {"-e", "-o", "pipefail", "-c", command}, path(),
                      {"PATH=" + home + "/bin:" + qEnvironmentVariable("PATH"), "HOME=" + home,
                       "LC_ALL=C.UTF-8", "LSAN_OPTIONS=" + qEnvironmentVariable("LSAN_OPTIONS")});
}

bool startsGridtune(const QString& command)
{
    const QString program = command.section(' ', 0, 0);
    return program == "gridtune" || program == "app/run";
}

Outcome Desk::follow(const QString& command) const
{
    const Outcome outcome = run(command);
    return outcome.err.starts_with("gridtune: the editor needs a display") ? Outcome{.status = 0} : outcome;
}

} // namespace gridtune::test
