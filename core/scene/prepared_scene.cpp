#include "core/scene/prepared_scene.hpp"

#include "core/base/large_pages.hpp"

namespace gridtune {
namespace {

Geometry shapeOf(const Object& object, Numbers numbers)
{
    return numbers == Numbers::Fixed ? geometryOf(roundedToFixed(object.shape)) : geometryOf(object.shape);
}

} // namespace

PreparedScene::PreparedScene(SceneSnapshot snapshot, const PreparedScene* previous)
    : scene(std::move(snapshot)),
      frameCount(scene->frameCount()),
      firstObjectSlot(scene->recording ? scene->recording->source->slotCount() : 0),
      linked(*scene)
{
    const auto& objects = scene->objects;
    const std::size_t known =
        previous && previous->scene->numbers == scene->numbers ? previous->shapes.size() : 0;
    reserveForFrame(shapes, objects.size());
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
        const bool isSame = i < known && previous->scene->objects[i] == objects[i];
        shapes.push_back(isSame ? previous->shapes[i] : shapeOf(*objects[i], scene->numbers));
        if (!linked.empty() && std::holds_alternative<Chase>(objects[i]->guidance))
            chasers.push_back(i);
    }
}

bool PreparedScene::hasVanishing() const
{
    for (Layer layer = 0; layer < scene->layers.count(); ++layer) {
        if (scene->layers.vanishes(layer))
            return true;
    }
    return false;
}

bool PreparedScene::hasInteractions() const
{
    return !chasers.empty() || hasVanishing() ||
           std::ranges::any_of(scene->emitters, &Emitter::namesAnObject);
}

} // namespace gridtune
