#include "app/command.hpp"
#include "core/formats/export/config_export.hpp"

namespace gridtune::app {
namespace {

Result<Exit> printConfig(const Run& run)
{
    const auto format = findExportFormat(run.options.at("--to"));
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
    std::string help = "One of:";
    for (const ExportFormat& format : exportFormats())
        help.append(" ").append(format.name);
    return {"export",
            "Write the world, the setting and the layers as a config",
            {{"--to", help, "FORMAT", true}},
            printConfig,
            Input::SceneOrConfig};
}

} // namespace gridtune::app
