#include "ui/files/map_edits.hpp"

#include "core/formats/tiled/map_report.hpp"
#include "core/scene/editing/copying.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

Scene sceneToEdit(const LoadedScene& loaded)
{
    Scene scene = loaded.scene;
    // It fails only if a config has brought all the layers that there can be.
    if (loaded.kind == FileKind::Map)
        std::ignore = scene.layers.findOrAdd(defaultLayerName);
    return scene;
}

Result<Warnings> addMap(Draft& draft, const Scene& map)
{
    Scene& scene = draft.scene;
    const bool wasEmpty = scene.isEmpty();
    return append(scene, map).map([&](Selection added) {
        draft.selection = std::move(added);
        const Bounds before =
            std::exchange(scene.world, wasEmpty ? map.world : united(scene.world, map.world));

        Warnings notes;
        if (!wasEmpty && scene.world != before)
            notes.push_back(
                QCoreApplication::translate("addMap", "The world has grown to hold the map.").toStdString());
        if (!scene.layers.isPassive(*scene.layers.find(mapLayerName)))
            notes.push_back(QCoreApplication::translate("addMap",
                                                        "The map went into the scene's own layer \"level\", "
                                                        "which is not passive, so its shapes make queries.")
                                .toStdString());
        return notes;
    });
}

} // namespace gridtune::ui
