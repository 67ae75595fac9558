#include "app/command.hpp"
#include "core/formats/export/config_export.hpp"

namespace gridtune::app {
namespace {

Result<const ExportFormat*> formatFor(const Run& run)
{
    if (run.options.contains("--to"))
        return findExportFormat(run.options.at("--to"));
    if (const ExportFormat* format = exportFormatOf(run.output.path()))
        return format;
    return fail("is required, unless the extension of -o names a format");
}

Result<Exit> printConfig(const Run& run)
{
    const auto format = formatFor(run);
    if (!format)
        return fail(format.error().cause, "--to");
    return exportConfig(*run.scene, **format).map([&](const std::string& text) {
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
    return {"export",
            "Write the world, the setting and the layers as a config",
            {{"--to", help, "FORMAT"}},
            printConfig,
            Input::SceneOrConfig};
}

} // namespace gridtune::app
