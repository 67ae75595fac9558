#include "core/replay/languages/csharp_sources.hpp"
#include "core/replay/languages/languages.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <optional>

namespace gridtune {
namespace {

/// A version of the .NET SDK or of its runtime.
struct DotnetPart {
    std::string version;
    std::filesystem::path folder;
};

/// Runs `dotnet --list-sdks` or the like, whose lines are "PREFIX 8.0.100 [FOLDER]" with the newest last.
std::optional<DotnetPart> newestDotnetPart(const BuildContext& context, const char* option,
                                           const QString& prefix)
{
    const QString list = QString::fromStdString(context.runTool({{context.runtime, option}}).value_or(""));
    const QRegularExpression line("^" + prefix + R"((\d\S*) \[(.*)\]$)", QRegularExpression::MultilineOption);
    std::optional<DotnetPart> newest;
    for (const QRegularExpressionMatch& match : line.globalMatch(list)) {
        const std::string version = match.captured(1).toStdString();
        newest = {version, std::filesystem::path(match.captured(2).toStdString()) / version};
    }
    return newest;
}

/// The compilers read some characters of a path as wildcards, separators or quotes. A file that has one is
/// copied to the scratch folder, as is every library, since the runtime looks for those beside the program.
Result<std::string> pathForCsharpCompiler(const std::filesystem::path& file,
                                          const std::filesystem::path& folder, bool mustCopy)
{
    const auto isSyntax = [](char letter) {
        return std::string_view("\"*?,;=\\").find(letter) != std::string_view::npos;
    };
    if (!mustCopy && std::ranges::none_of(file.native(), isSyntax))
        return file.string();
    std::string name = file.filename();
    std::ranges::replace_if(name, isSyntax, '_');
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!std::filesystem::copy_file(file, folder / name, error))
        return fail(fmt::format("{} cannot be copied: {}", inQuotes(name), error.message()));
    return (folder / name).string();
}

/// Ends the call of either compiler with the options and the files that both take, and runs it.
Result<std::string> compileCsharp(const BuildContext& context, ProgramCall call,
                                  const std::filesystem::path& program)
{
    const Result<CsharpSources> sources = csharpSourcesOf(context.adapter);
    if (!sources)
        return fail(sources.error());
    const std::filesystem::path types = context.scratch / "Gridtune.cs";
    std::ofstream(types) << adapterFile("harnesses/Gridtune.cs");
    call.words.insert(call.words.end(), {"-optimize+", "-unsafe", "-warn:0", "-main:Gridtune.Harness",
                                         "-out:" + program.string(), context.harness, types});
    for (const std::filesystem::path& file : sources->code) {
        const auto folder = context.scratch / "copies" / std::to_string(call.words.size());
        const Result<std::string> path = pathForCsharpCompiler(file, folder, false);
        if (!path)
            return path;
        call.words.push_back(*path);
    }
    for (const std::filesystem::path& file : sources->libraries) {
        const Result<std::string> path = pathForCsharpCompiler(file, context.scratch, true);
        if (!path)
            return path;
        call.words.push_back("-r:" + *path);
    }
    return context.runTool(call);
}

/// Calls the SDK's compiler itself. `dotnet build` would need a project and NuGet, and leave servers running.
Result<ProgramCall> buildWithDotnet(const BuildContext& context, const DotnetPart& sdk,
                                    const DotnetPart& runtime)
{
    // Diagnostics would leave a socket and pipes in the temporary folder, and cultures would need ICU.
    ProgramCall call{
        .words = {context.runtime, "exec"},
        .environment = {{"DOTNET_EnableDiagnostics", "0"}, {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"}}};
    ProgramCall compile = call;
    compile.words.insert(compile.words.end(), {sdk.folder / "Roslyn/bincore/csc.dll", "-nologo", "-noconfig",
                                               "-nostdlib", "-debug:portable"});
    for (const QFileInfo& library : QDir(runtime.folder).entryInfoList({"*.dll"}, QDir::Files))
        compile.words.push_back("-r:" + library.filePath().toStdString());
    const std::filesystem::path program = context.scratch / "gridtune_adapter.dll";
    if (const auto compiled = compileCsharp(context, compile, program); !compiled)
        return fail(compiled.error());

    std::ofstream(context.scratch / "gridtune_adapter.runtimeconfig.json") << fmt::format(
        R"({{"runtimeOptions": {{"framework": {{"name": "Microsoft.NETCore.App", "version": "{}"}}}}}})",
        runtime.version);
    call.words.push_back(program);
    // All code is optimised before it first runs, or else later settings would be timed with faster code.
    call.environment.insert(
        call.environment.end(),
        {{"DOTNET_TieredCompilation", "0"}, {"DOTNET_ReadyToRun", "0"}, {"DOTNET_gcConcurrent", "0"}});
    return call;
}

/// Mono's compiler and its runtime are two programs. The one that was not chosen is beside it or on the PATH.
std::string monoProgram(const std::filesystem::path& chosen, const QString& name)
{
    if (QFileInfo(chosen).fileName().startsWith(name))
        return chosen;
    const QString beside = QStandardPaths::findExecutable(name, {QFileInfo(chosen).path()});
    return (beside.isEmpty() ? QStandardPaths::findExecutable(name) : beside).toStdString();
}

Result<ProgramCall> buildWithMono(const BuildContext& context)
{
    const std::string compiler = monoProgram(context.runtime, "mcs");
    const std::string runtime = monoProgram(context.runtime, "mono");
    if (compiler.empty() || runtime.empty())
        return fail(fmt::format("{} has no C# compiler: install {}", inQuotes(context.runtime.string()),
                                csharpLanguage().toInstall));
    // Mono would leave a file in /dev/shm if it is killed. If it crashes it would start gdb and write a dump.
    ProgramCall call{.words = {compiler, "-debug", "-r:System.Numerics"},
                     .environment = {{"MONO_DISABLE_SHARED_AREA", "1"},
                                     {"MONO_CRASH_NOFILE", "1"},
                                     {"MONO_DEBUG", "no-gdb-backtrace"},
                                     {"MONO_GC_PARAMS", "major=marksweep"}}};
    const std::filesystem::path program = context.scratch / "gridtune_adapter.exe";
    if (const auto compiled = compileCsharp(context, call, program); !compiled)
        return fail(compiled.error());
    call.words = {runtime, "--debug", program};
    return call;
}

Result<ProgramCall> buildCsharp(const BuildContext& context)
{
    const QString name = QFileInfo(context.runtime).fileName();
    if (name.startsWith("mcs") || name.startsWith("mono"))
        return buildWithMono(context);
    const auto sdk = newestDotnetPart(context, "--list-sdks", "");
    const auto runtime = newestDotnetPart(context, "--list-runtimes", "Microsoft.NETCore.App ");
    if (sdk && runtime)
        return buildWithDotnet(context, *sdk, *runtime);
    // Many machines have dotnet only to run programs.
    if (name == "dotnet")
        return buildWithMono(context);
    return fail(inQuotes(context.runtime.string()) + " is not dotnet with an SDK, mono or mcs");
}

} // namespace

Language csharpLanguage()
{
    return {.name = "csharp",
            .title = "C#",
            .extension = ".cs",
            .programs = {"dotnet", "mcs"},
            .toInstall = "the .NET SDK or Mono (on Debian, mono-mcs)",
            .build = buildCsharp};
}

} // namespace gridtune
