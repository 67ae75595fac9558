#include "app/drop_in_option.hpp"
#include "app/misses_warning.hpp"
#include "core/formats/export/config_file.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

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
    return fail("is required, unless the extension of -o names a format or --drop-in is given", "--to");
}

Result<> checkExportOutput(const Request& request)
{
    if (namesDropIn(request) && request.options.contains("--to"))
        return fail("it writes a broadphase, and --to writes a config; give one of them", "--drop-in");
    if (namesDropIn(request))
        return checkDropInOutput(request);
    return checkNotASceneName(request.output)
        .and_then([&] { return formatFor(request.options, request.output); })
        .and_then(
            [&](const ExportFormat* format) { return checkConfigDestination(request.output, *format); });
}

Result<Exit> printConfig(const Run& run)
{
    return formatFor(run.options, run.output.path()).and_then([&](const ExportFormat* format) {
        return exportConfig(*run.scene, *format).map([&](const std::string& text) {
            warnOfMisses(run.scene);
            noteIfLibraryIsOutOfReach(*run.scene, *format);
            run.output.write(text);
            return Exit::Success;
        });
    });
}

Result<Exit> printDropIn(const Run& run)
{
    return dropInFor(run.request, *run.scene).map([&](const DropIn& dropIn) {
        const Setting setting = settingOf(run.scene->grid);
        note(fmt::format("this is {} at {}; tune --drop-in {} fits the setting to that runtime",
                         sourceOf(dropIn, run.scene->dimensions()).name,
                         settingText(dropIn.target->parameters, setting), dropIn.language->name));
        run.output.write(dropInSource(dropIn, *run.scene, setting, run.output.path()));
        return Exit::Success;
    });
}

} // namespace

Command exportCommand()
{
    std::string help = "By default that of the extension of -o. One of:";
    for (const ExportFormat& format : exportFormats())
        help.append(" ").append(format.name);
    return {
        .name = "export",
        .summary = "Write the world, the setting and the layers as a config, or inside a drop-in",
        .options = {{"--to", help, "FORMAT"}, dropInOption("Write the target's drop-in")},
        .run = [](const Run& run) { return namesDropIn(run.request) ? printDropIn(run) : printConfig(run); },
        .input = Input::SceneOrConfig,
        .checkOutput = checkExportOutput};
}

} // namespace gridtune::app
