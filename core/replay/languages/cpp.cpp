#include "core/replay/languages/languages.hpp"

#include <QProcess>

#include <fstream>

namespace gridtune {
namespace {

/// The adapter has the program's `main` and includes the harness, so its path is only ever an argument.
Result<ProgramCall> buildCpp(const BuildContext& context)
{
    std::ofstream(context.scratch / "gridtune_harness.hpp") << adapterFile("harnesses/gridtune_harness.hpp");
    const std::filesystem::path program = context.scratch / "gridtune_adapter";
    // The harness gives the place of a crash by -g1, and needs the program's addresses to count from 0.
    ProgramCall compile{.words = {context.runtime, "-std=c++20", "-O2", "-g1", "-fPIE", "-pie", "-pthread"}};
    compile.words.insert(compile.words.end(),
                         {"-I", context.scratch, "-idirafter", context.project, "-o", program, "-x", "c++",
                          context.adapter, "-x", "none", context.harness});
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
