#include "app/command.hpp"
#include "app/misses_warning.hpp"
#include "core/formats/export/config_file.hpp"

namespace gridtune::app {
namespace {

Result<const ExportFormat*> formatFor(const std::map<std::string, std::string>& options,
                                      const std::filesystem::path& output)
{
    if (options.contains("--to"))
        return findExportFormat(options.at("--to")).map_error([](const Error& error) {
            return Error{error.cause, "--to"};
        });
    if (const ExportFormat* format = exportFormatOf(output))
        return format;
    return fail("is required, unless the extension of -o names a format", "--to");
}

Result<> checkExportOutput(const Request& request)
{
    return checkNotASceneName(request.output)
        .and_then([&] { return formatFor(request.options, request.output); })
        .and_then(
            [&](const ExportFormat* format) { return checkConfigDestination(request.output, *format); });
}

Result<Exit> printConfig(const Run& run)
{
    return formatFor(run.options, run.output.path())
        .and_then([&](const ExportFormat* format) { return exportConfig(*run.scene, *format); })
        .map([&](const std::string& text) {
            warnOfMisses(run.scene);
            run.output.write(text);
            return Exit::Success;
        });
}

} // namespace

Command exportCommand()
{
    std::string help = "By default that of the extension of -o. One of:";
    for (const ExportFormat& format : exportFormats())
        help.append(" ").append(format.name);
    return {.name = "export",
            .summary = "Write the world, the setting and the layers as a config",
            .options = {{"--to", help, "FORMAT"}},
            .run = printConfig,
            .input = Input::SceneOrConfig,
            .checkOutput = checkExportOutput};
}

} // namespace gridtune::app
