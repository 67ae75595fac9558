#pragma once

#include "core/formats/scene_reader.hpp"
#include "ui/document/document.hpp"

namespace gridtune::ui {

/// The scene of a file, as the editor opens it. A map gets an ordinary layer to paint into, since nothing in
/// its own passive layer collides with the rest of it.
Scene sceneToEdit(const LoadedScene& loaded);

/// Adds the objects of a map's scene, and selects them. An empty scene takes the map's world, and another
/// grows to hold it. The notes tell the user of what they might not expect.
Result<Warnings> addMap(Draft& draft, const Scene& map);

} // namespace gridtune::ui
