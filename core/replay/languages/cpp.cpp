#include "core/replay/languages/languages.hpp"

#include <QProcess>

namespace gridtune {
namespace {

/// The adapter is the program's one source file, and includes the harness. So its path is only ever an
/// argument.
Result<ProgramCall> buildCpp(const BuildContext& context)
{
    const std::filesystem::path header = context.scratch / "include" / "gridtune_harness.hpp";
    std::error_code error;
    std::filesystem::create_directory(header.parent_path(), error);
    if (!std::filesystem::copy_file(context.harness, header, error))
        return fail("the harness cannot be written: " + error.message());

    const std::filesystem::path program = context.scratch / "adapter";
    ProgramCall compile{.words = {context.runtime, "-std=c++20", "-O2", "-pthread", "-I",
                                  header.parent_path(), "-idirafter", context.project, "-o", program, "-x",
                                  "c++", context.adapter, "-x", "none"},
                        .environment = {{"TMPDIR", context.scratch}}};
    // They come last, so that they can replace the options above and name libraries.
    for (const QString& flag : QProcess::splitCommand(qEnvironmentVariable("CXXFLAGS")))
        compile.words.push_back(flag.toStdString());
    return context.runTool(compile).map([&](const std::string&) { return ProgramCall{.words = {program}}; });
}

} // namespace

Language cppLanguage()
{
    return {.name = "cpp",
            .title = "C++",
            .extension = ".cpp",
            .programs = {"c++", "g++", "clang++"},
            .toInstall = "a C++20 compiler (on Debian, g++)",
            .build = buildCpp};
}

} // namespace gridtune
