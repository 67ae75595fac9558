#include "core/formats/config_export.hpp"

#include "core/formats/scene_keys.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/targets/target.hpp"

namespace gridtune {
namespace {

std::string jsonConfig(const Scene& scene)
{
    const Setting setting = settingOf(scene.grid);
    JsonObject json;
    json.add("format", jsonString(configFormat)).add("version", std::to_string(configVersion));
    json.add("target", jsonString(scene.grid.target)).add("world", worldJson(scene.world));
    json.add("max_depth", std::to_string(setting.maxDepth))
        .add("cell_limit", std::to_string(setting.cellLimit));
    addLayers(json, scene.layers);
    return json.document();
}

} // namespace

std::span<const ExportFormat> exportFormats()
{
    static constexpr std::array formats{
        ExportFormat{"json", "JSON", "json", jsonConfig},
    };
    return formats;
}

Result<const ExportFormat*> findExportFormat(std::string_view name)
{
    return findNamed(exportFormats(), name, "format");
}

} // namespace gridtune
