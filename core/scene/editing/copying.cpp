#include "core/scene/editing/copying.hpp"

#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/linking.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace gridtune {
namespace {

constexpr std::string_view placeholderPrefix = "original:";

/// New ids, by the text of the old.
using NewIds = std::unordered_map<std::string, Name>;

template <class Thing>
void followIds(Thing& thing, const NewIds& ids)
{
    forEachLink(thing, [&](std::string_view /*key*/, Name& name) {
        if (const auto found = ids.find(name.text); found != ids.end())
            name = found->second;
    });
}

void addTo(Scene& scene, Selection& added, Object object)
{
    added.objects.insert(added.objects.end(), scene.objects.size());
    scene.add(std::move(object));
}

void addTo(Scene& scene, Selection& added, Emitter emitter)
{
    added.emitters.insert(scene.emitters.size());
    scene.emitters.push_back(std::move(emitter));
}

void addTo(Scene& scene, Selection& added, SceneQuery query)
{
    added.queries.insert(scene.queries.size());
    scene.queries.push_back(std::move(query));
}

bool sharesAnId(const Scene& scene, const Scene& other)
{
    std::unordered_set<std::string> ids;
    forEachId(other, [&](const std::string& id) { ids.insert(id); });
    bool shares = false;
    forEachId(scene, [&](const std::string& id) { shares = shares || ids.contains(id); });
    return shares;
}

/// Any scene may have an object 1, so one that is only numbered must also be of the same kind and layer.
bool isOriginalOf(const Object& placeholder, const Layers& itsLayers, const Object& object,
                  const Layers& layers)
{
    return !object.id.isNumber || (object.shape.kind == placeholder.shape.kind &&
                                   layers.name(object.layer) == itsLayers.name(placeholder.layer));
}

/// Takes the placeholders out of `things`, and ends the links to those whose originals `scene` lacks. Returns
/// the ids of the originals that it has.
NewIds takePlaceholders(Scene& things, const Scene& scene)
{
    std::unordered_map<std::string_view, std::size_t> placeholders;
    const Scene before = things;
    const LinkedObjects linked(before);
    Selection unmatched;
    for (std::size_t i = 0; i < before.objects.size(); ++i) {
        if (const Name& id = before.objects[i]->id;
            id.text.starts_with(placeholderPrefix) && linked.find(id)) {
            placeholders.emplace(std::string_view(id.text).substr(placeholderPrefix.size()), i);
            unmatched.objects.insert(i);
        }
    }
    NewIds originals;
    if (placeholders.empty())
        return originals;
    for (const auto& object : scene.objects) {
        const auto found = placeholders.find(object->id.text);
        if (found != placeholders.end() &&
            isOriginalOf(*before.objects[found->second], before.layers, *object, scene.layers)) {
            originals.emplace(before.objects[found->second]->id.text, object->id);
            unmatched.objects.erase(found->second);
        }
    }
    remove(things, unmatched, {});
    std::erase_if(things.objects, [&](const auto& object) { return originals.contains(object->id.text); });
    return originals;
}

/// For each layer that `other` uses, the one of that name in `layers`, which it adds if need be.
Result<std::vector<Layer>> matchLayers(Layers& layers, const Scene& other)
{
    const Layer firstNew = layers.count();
    std::vector<Layer> matches(other.layers.count());
    std::vector<Layer> brought;
    for (Layer layer = 0; layer < matches.size(); ++layer) {
        if (!other.uses(layer))
            continue;
        const auto own = layers.findOrAdd(other.layers.name(layer));
        if (!own)
            return fail(own.error());
        matches[layer] = *own;
        if (*own >= firstNew)
            brought.push_back(layer);
    }
    for (const Layer layer : brought) {
        layers.setQuery(matches[layer], other.layers.isQuery(layer));
        layers.setPassive(matches[layer], other.layers.isPassive(layer));
        layers.setSwept(matches[layer], other.layers.isSwept(layer));
        layers.vanishLike(matches[layer], other.layers, layer);
        layers.setUnknownKeys(matches[layer], other.layers.unknownKeys(layer));
    }
    return matches;
}

} // namespace

Scene extract(const Scene& scene, const Selection& selection, const Sight& sight)
{
    const Locator locator = sight.locatorIn(scene);
    Scene copy{.world = scene.world, .layers = scene.layers};
    NewIds placeholders;
    Selection added;
    forEachSelected(scene, selection, [&](auto thing) {
        forEachLink(thing, [&](std::string_view /*key*/, Name& name) {
            const std::size_t target = locator.indexOf(name).value();
            if (selection.objects.contains(target))
                return;
            const auto [place, isNew] =
                placeholders.try_emplace(name.text, Name{std::string(placeholderPrefix) + name.text});
            name = place->second;
            if (const Object& original = *scene.objects[target]; isNew)
                copy.add({.id = name,
                          .shape = original.shape,
                          .at = locator.placeOrStartOf(target),
                          .layer = original.layer});
        });
        addTo(copy, added, std::move(thing));
    });
    return copy;
}

Result<Selection> append(Scene& scene, const Scene& other)
{
    if (other.dimensions() != scene.dimensions())
        return fail(fmt::format("these objects are {}D, and the scene is {}D", other.dimensions(),
                                scene.dimensions()));
    Scene things = other;
    NewIds ids = takePlaceholders(things, scene);
    const auto layers = matchLayers(scene.layers, things);
    if (!layers)
        return fail(layers.error());

    const Selection all = selectAll(things, {});
    if (sharesAnId(scene, things)) {
        FreshIds fresh(scene);
        forEachSelected(things, all, [&](const auto& thing) { ids.emplace(thing.id.text, fresh.next()); });
    }
    Selection added;
    forEachSelected(things, all, [&]<class Thing>(Thing thing) {
        if (const auto found = ids.find(thing.id.text); found != ids.end())
            thing.id = found->second;
        followIds(thing, ids);
        thing.layer = (*layers)[thing.layer];
        if constexpr (std::is_same_v<Thing, SceneQuery>) {
            if (auto* each = std::get_if<EachOfLayer>(&thing.carrier))
                each->layer = (*layers)[each->layer];
        }
        addTo(scene, added, std::move(thing));
    });
    return added;
}

} // namespace gridtune
