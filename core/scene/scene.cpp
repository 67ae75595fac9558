#include "core/scene/scene.hpp"

#include <charconv>

namespace gridtune {

int Scene::frameCount() const
{
    if (recording)
        return std::min(recording->source->frameCount(), frames.value_or(recording->source->frameCount()));
    if (frames)
        return *frames;
    const auto changes = [this](const auto& object) {
        return object->velocity != Point{} || object->start > 0 || object->life ||
               std::holds_alternative<Path>(object->guidance) ||
               std::holds_alternative<Chase>(object->guidance) || layers.vanishes(object->layer);
    };
    return emitters.empty() && std::ranges::none_of(objects, changes) ? 1 : 600;
}

bool Scene::uses(Layer layer) const
{
    const auto queryUses = [&](const SceneQuery& query) {
        return query.layer == layer || query.carrier == SceneQuery::Carrier(EachOfLayer{layer});
    };
    return isRecorded(layer) || std::ranges::count(emitters, layer, &Emitter::layer) > 0 ||
           std::ranges::any_of(queries, queryUses) ||
           std::ranges::any_of(objects, [&](const auto& object) { return object->layer == layer; });
}

bool Scene::isRecorded(Layer layer) const
{
    return recording && std::ranges::count(recording->layers, layers.name(layer)) > 0;
}

void Scene::setLayers(Layers newLayers)
{
    std::vector<Result<Layer>> renumbered;
    renumbered.reserve(layers.count());
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        if (const auto& kept = renumbered.emplace_back(newLayers.find(layers.name(layer))))
            newLayers.setUnknownKeys(*kept, layers.unknownKeys(layer));
    }
    layers = std::move(newLayers);

    std::erase_if(objects, [&](const auto& object) { return !renumbered[object->layer]; });
    std::erase_if(emitters, [&](const Emitter& emitter) { return !renumbered[emitter.layer]; });
    for (auto& object : objects) {
        if (renumbered[object->layer] != object->layer) {
            Object moved = *object;
            moved.layer = *renumbered[object->layer];
            object = std::make_shared<const Object>(std::move(moved));
        }
    }
    for (Emitter& emitter : emitters)
        emitter.layer = *renumbered[emitter.layer];
    std::erase_if(queries, [&](const SceneQuery& query) {
        const auto* each = std::get_if<EachOfLayer>(&query.carrier);
        return !renumbered[query.layer] || (each && !renumbered[each->layer]);
    });
    for (SceneQuery& query : queries) {
        query.layer = *renumbered[query.layer];
        if (auto* each = std::get_if<EachOfLayer>(&query.carrier))
            each->layer = *renumbered[each->layer];
    }
}

void forEachId(const Scene& scene, const std::function<void(const std::string&)>& visit)
{
    for (const auto& object : scene.objects)
        visit(object->id.text);
    for (const Emitter& emitter : scene.emitters)
        visit(emitter.id.text);
    for (const SceneQuery& query : scene.queries)
        visit(query.id.text);
    for (Id slot = 0; scene.recording && slot < scene.recording->source->slotCount(); ++slot)
        visit(scene.recording->source->nameOf(slot));
}

FreshIds::FreshIds(const Scene& scene)
{
    forEachId(scene, [this](const std::string& id) { avoid(id); });
}

void FreshIds::avoid(const std::string& id)
{
    // Counting up from any id that fits in 63 bits cannot overflow.
    std::int64_t number = 0;
    std::from_chars(id.data(), id.data() + id.size(), number);
    if (number > 0)
        m_next = std::max(m_next, static_cast<std::uint64_t>(number) + 1);
}

} // namespace gridtune
