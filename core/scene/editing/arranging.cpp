#include "core/scene/editing/arranging.hpp"

#include "core/scene/editing/linking.hpp"
#include "core/scene/object_motion.hpp"

namespace gridtune {
namespace {

template <class Item>
void eraseAt(std::vector<Item>& items, const std::set<std::size_t>& indices)
{
    std::vector<Item> kept;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!indices.contains(i))
            kept.push_back(std::move(items[i]));
    }
    items = std::move(kept);
}

/// Without the riders that another selected object carries along.
Selection withoutCarried(const Scene& scene, Selection selection)
{
    const Locator locator(scene, 0);
    const auto isCarried = [&, moved = selection.objects](const auto& thing) {
        const Name* name = linkOf(thing, LinkKind::Attach);
        std::optional<std::size_t> carrier = name ? locator.indexOf(*name) : std::nullopt;
        while (carrier && !moved.contains(*carrier))
            carrier = locator.carrierOf(*carrier);
        return carrier.has_value();
    };
    std::erase_if(selection.objects, [&](std::size_t i) { return isCarried(*scene.objects[i]); });
    std::erase_if(selection.emitters, [&](std::size_t i) { return isCarried(scene.emitters[i]); });
    std::erase_if(selection.queries, [&](std::size_t i) { return isCarried(scene.queries[i]); });
    return selection;
}

bool hasRiders(const Scene& scene, const Selection& selection)
{
    bool found = false;
    forEachSelected(scene, selection,
                    [&](const auto& thing) { found = found || linkOf(thing, LinkKind::Attach); });
    return found;
}

void moveEach(Scene& scene, const Selection& selection, Point offset, int frame)
{
    changeSelected(scene, selection, [&]<class Thing>(Thing& thing) {
        if constexpr (std::is_same_v<Thing, Object>) {
            thing = asIn(scene, std::move(thing), frame);
            thing.at = thing.at + offset;
            thing = arrivingIn(scene, std::move(thing), frame);
        } else {
            thing.at = thing.at + offset;
        }
    });
}

} // namespace

bool isAnyMoving(const Scene& scene, const Selection& selection)
{
    const auto moves = [&](std::size_t index) {
        const Object& object = *scene.objects[index];
        return object.velocity != Point{} || !std::holds_alternative<std::monostate>(object.guidance);
    };
    return std::ranges::any_of(selection.objects, moves) || hasRiders(scene, selection);
}

void move(Scene& scene, const Selection& selection, Point offset, int frame)
{
    if (offset == Point{})
        return;
    if (hasRiders(scene, selection))
        moveEach(scene, withoutCarried(scene, selection), offset, frame);
    else
        moveEach(scene, selection, offset, frame);
}

void remove(Scene& scene, const Selection& selection, const Sight& sight)
{
    clearLinksTo(scene, selection.objects, sight);
    eraseAt(scene.objects, selection.objects);
    eraseAt(scene.emitters, selection.emitters);
    eraseAt(scene.queries, selection.queries);
}

void removeLayer(Scene& scene, Layer layer, const Sight& sight)
{
    remove(scene, selectLayer(scene, layer), sight);
    scene.setLayers(scene.layers.without(layer));
}

} // namespace gridtune
