#include "ui/files/exported_file.hpp"

#include "core/formats/export/drop_in_export.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {

QString ExportedFile::name() const
{
    return dropIn ? toText(dropInFileName(*format).string()) : "gridtune_config." + toText(format->extension);
}

Result<std::string> ExportedFile::textFor(const Scene& scene, const std::filesystem::path& path) const
{
    if (!dropIn)
        return exportConfig(scene, *format);
    return findDropIn(format->name, dropIn->target, scene.dimensions()).map([&](const DropIn& found) {
        return dropInSource(found, scene, dropIn->setting, path);
    });
}

} // namespace gridtune::ui
