#include "core/scene/editing/selection.hpp"

#include "core/scene/contact.hpp"
#include "core/scene/object_motion.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace gridtune {
namespace {

void toggleIn(std::set<std::size_t>& set, const std::set<std::size_t>& indices)
{
    for (const std::size_t index : indices) {
        if (!set.insert(index).second)
            set.erase(index);
    }
}

template <class Item>
std::vector<Item> filtered(const std::vector<Item>& items, const std::set<std::size_t>& indices,
                           bool selected)
{
    std::vector<Item> kept;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (indices.contains(i) == selected)
            kept.push_back(items[i]);
    }
    return kept;
}

bool sharesAnId(const Scene& scene, const Scene& other)
{
    std::unordered_set<std::string> ids;
    forEachId(other, [&](const std::string& id) { ids.insert(id); });
    bool shares = false;
    forEachId(scene, [&](const std::string& id) { shares = shares || ids.contains(id); });
    return shares;
}

} // namespace

void Selection::add(const Selection& other)
{
    objects.insert(other.objects.begin(), other.objects.end());
    emitters.insert(other.emitters.begin(), other.emitters.end());
}

void Selection::toggle(const Selection& other)
{
    toggleIn(objects, other.objects);
    toggleIn(emitters, other.emitters);
}

bool Selection::includes(const Selection& other) const
{
    return std::ranges::includes(objects, other.objects) && std::ranges::includes(emitters, other.emitters);
}

std::optional<Geometry> geometryInSight(const Scene& scene, const Object& object, const Sight& sight)
{
    return sight.shows(object.layer) ? geometryIn(scene, object, sight.frame) : std::nullopt;
}

Selection selectAll(const Scene& scene, const Sight& sight)
{
    Selection selection;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        if (sight.shows(scene.objects[i]->layer))
            selection.objects.insert(selection.objects.end(), i);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        if (sight.shows(scene.emitters[i].layer))
            selection.emitters.insert(i);
    }
    return selection;
}

Selection selectByIds(const Scene& scene, const std::vector<std::string>& ids)
{
    Selection selection;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        if (std::ranges::count(ids, scene.objects[i]->id.text) > 0)
            selection.objects.insert(i);
    }
    return selection;
}

Selection selectTouching(const Scene& scene, const Sight& sight, const Geometry& area, double emitterReach)
{
    Selection selection;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const auto shown = geometryInSight(scene, *scene.objects[i], sight);
        if (shown && touches(area, sight.projection.flat(*shown)))
            selection.objects.insert(selection.objects.end(), i);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        if (sight.shows(scene.emitters[i].layer) &&
            touches(area, Ball{sight.projection.flat(scene.emitters[i].at), emitterReach}))
            selection.emitters.insert(i);
    }
    return selection;
}

double pickRank(const Geometry& seen, Point click)
{
    const Bounds bounds = boundsOf(seen);
    return lengthOf(Projection().flat(sizeOf(bounds))) + lengthOf(centerOf(bounds) - click);
}

Selection pick(const Scene& scene, const Sight& sight, const Ball& area, double emitterReach)
{
    const Selection near = selectTouching(scene, sight, area, emitterReach);
    if (!near.emitters.empty())
        return {.emitters = {*near.emitters.rbegin()}};
    if (near.objects.empty())
        return {};
    const auto rank = [&](std::size_t index) {
        return pickRank(sight.projection.flat(*geometryInSight(scene, *scene.objects[index], sight)),
                        area.center);
    };
    return {.objects = {std::ranges::min(near.objects, {}, rank)}};
}

void remove(Scene& scene, const Selection& selection)
{
    scene.objects = filtered(scene.objects, selection.objects, false);
    scene.emitters = filtered(scene.emitters, selection.emitters, false);
}

void move(Scene& scene, const Selection& selection, Point offset, int frame)
{
    if (offset == Point{})
        return;
    for (const std::size_t index : selection.objects) {
        Object shown = asIn(scene, *scene.objects[index], frame);
        shown.at = shown.at + offset;
        scene.objects[index] = std::make_shared<const Object>(arrivingIn(scene, std::move(shown), frame));
    }
    for (const std::size_t index : selection.emitters)
        scene.emitters[index].at = scene.emitters[index].at + offset;
}

Scene extract(const Scene& scene, const Selection& selection)
{
    return {.world = scene.world,
            .layers = scene.layers,
            .objects = filtered(scene.objects, selection.objects, true),
            .emitters = filtered(scene.emitters, selection.emitters, true)};
}

Result<Selection> append(Scene& scene, const Scene& other)
{
    if (other.dimensions() != scene.dimensions())
        return fail(fmt::format("these objects are {}D, and the scene is {}D", other.dimensions(),
                                scene.dimensions()));
    std::vector<Layer> layers(other.layers.count());
    for (Layer layer = 0; layer < layers.size(); ++layer) {
        if (!other.uses(layer))
            continue;
        const Layer next = scene.layers.count();
        const auto own = scene.layers.findOrAdd(other.layers.name(layer));
        if (!own)
            return fail(own.error());
        if (*own == next) {
            scene.layers.setQuery(next, other.layers.isQuery(layer));
            scene.layers.setPassive(next, other.layers.isPassive(layer));
            scene.layers.setUnknownKeys(next, other.layers.unknownKeys(layer));
        }
        layers[layer] = *own;
    }

    const bool keepsIds = !sharesAnId(scene, other);
    FreshIds ids(scene);
    const auto adopted = [&](auto item) {
        if (!keepsIds)
            item.id = ids.next();
        item.layer = layers[item.layer];
        return item;
    };
    Selection added;
    for (const auto& object : other.objects) {
        added.objects.insert(scene.objects.size());
        scene.add(adopted(*object));
    }
    for (const Emitter& emitter : other.emitters) {
        added.emitters.insert(scene.emitters.size());
        scene.emitters.push_back(adopted(emitter));
    }
    return added;
}

} // namespace gridtune
