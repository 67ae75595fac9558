#include "core/scene/scene_warnings.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace gridtune {

Warnings idleLayerWarnings(const Scene& scene)
{
    Warnings warnings;
    for (Layer layer = 0; layer < scene.layers.count(); ++layer) {
        bool collides = false;
        for (Layer other = 0; other < scene.layers.count(); ++other)
            collides = collides || scene.layers.collide(layer, other);
        if (!collides && scene.uses(layer))
            warnings.push_back(fmt::format("the layer {} is in use but collides with nothing",
                                           inQuotes(scene.layers.name(layer))));
    }
    return warnings;
}

Warnings sharedIdWarnings(const Scene& scene)
{
    std::unordered_set<std::string> recorded;
    for (Id slot = 0;
         scene.recording && !scene.objects.empty() && slot < scene.recording->source->slotCount(); ++slot)
        recorded.insert(scene.recording->source->nameOf(slot));
    std::unordered_set<std::string_view> emitters;
    for (const Emitter& emitter : scene.emitters)
        emitters.insert(emitter.id.text);

    for (const auto& object : scene.objects) {
        const std::string& id = object->id.text;
        const std::size_t dot = id.find_last_not_of("0123456789");
        const bool likeEmitted =
            dot < id.size() - 1 && id[dot] == '.' && emitters.contains(id.substr(0, dot));
        if (likeEmitted || recorded.contains(id))
            return {fmt::format("the id {} is also that of a recorded or an emitted object", inQuotes(id))};
    }
    return {};
}

} // namespace gridtune
