#include "core/formats/export/config_export.hpp"

#include "core/formats/choice_json.hpp"
#include "core/formats/export/code_export.hpp"
#include "core/formats/file_kind.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/formats/scene_writer.hpp"

#include <QString>
#include <fmt/format.h>

namespace gridtune {
namespace {

std::string jsonConfig(const Config& config)
{
    JsonObject json;
    json.add("format", jsonString(configFormat)).add("version", std::to_string(configVersion));
    json.add("target", jsonString(config.target.name));
    if (config.target.structure == Structure::Tree)
        json.add("splits_when", jsonString(splitCondition));
    json.add("world", worldJson(config.world));
    addTreeKeys(json, config.setting);
    json.add("parameters", settingJson(config.setting).inlined());
    if (config.numbers != Numbers::Float)
        json.add("numbers", jsonString(numbersNames.of(config.numbers)));
    addLayers(json, config.layers);
    return json.document();
}

} // namespace

std::span<const ExportFormat> exportFormats()
{
    static constexpr auto formats = std::to_array<ExportFormat>({
        {"json", "JSON", "json", jsonConfig},
        {"cpp", "C++", "hpp", cppConfig},
        {"csharp", "C#", "cs", csharpConfig},
        {"gdscript", "GDScript", "gd", gdscriptConfig},
        {"javascript", "JavaScript", "mjs", javascriptConfig},
        {"lua", "Lua", "lua", luaConfig},
    });
    return formats;
}

Result<const ExportFormat*> findExportFormat(std::string_view name)
{
    return findNamed(exportFormats(), name, "format");
}

const ExportFormat* exportFormatOf(const std::filesystem::path& path)
{
    std::string extension = extensionOf(path).erase(0, 1);
    if (extension == "h" || extension == "hh" || extension == "hxx")
        extension = "hpp";
    else if (extension == "js")
        extension = "mjs";
    const auto found = std::ranges::find(exportFormats(), extension, &ExportFormat::extension);
    return found == exportFormats().end() ? nullptr : &*found;
}

Result<std::string> exportConfig(const Scene& scene, const ExportFormat& format)
{
    const Config config{kindOf(scene.grid), scene.world, settingOf(scene.grid), scene.layers, scene.numbers};
    const Setting read = config.target.asRead(config.setting);
    for (const Parameter& parameter : config.target.parameters) {
        if (const ParameterValue& value = valueOf(parameter, config.setting);
            value != valueOf(parameter, read))
            return fail(fmt::format("{} reads a {} of {} as \"use the default\", which is {}; choose another",
                                    config.target.name,
                                    QString::fromStdString(parameter.label).toLower().toStdString(),
                                    value.text(), valueOf(parameter, read).text()));
    }
    return format.write(config);
}

} // namespace gridtune
