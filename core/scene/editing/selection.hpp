#pragma once

#include "core/scene/editing/locator.hpp"
#include "core/scene/projection.hpp"

#include <set>

namespace gridtune {

/// Some of a scene's objects, emitters and queries, by index.
struct Selection {
    std::set<std::size_t> objects{};
    std::set<std::size_t> emitters{};
    std::set<std::size_t> queries{};

    std::size_t size() const { return objects.size() + emitters.size() + queries.size(); }
    bool empty() const { return size() == 0; }
    void add(const Selection& other);
    /// Adds what it lacks of `other`, and drops what it has.
    void toggle(const Selection& other);
    bool includes(const Selection& other) const;
    bool operator==(const Selection&) const = default;
};

/// What is on show: a frame, without the layers whose bit is set in `hiddenLayers`.
struct Sight {
    int frame = 0;
    std::uint32_t hiddenLayers = 0;
    Projection projection{}; ///< Areas to select by are in its picture.
    PlayedFrame played{};
    bool showsQueries = true;

    bool shows(Layer layer) const { return (hiddenLayers >> layer & 1U) == 0; }
    bool shows(const SceneQuery& query) const { return showsQueries && shows(query.layer); }
    /// `scene` must outlive it.
    Locator locatorIn(const Scene& scene) const { return {scene, frame, played}; }
};

/// Calls `visit` with each selected object, emitter and query.
template <class Visit>
void forEachSelected(const Scene& scene, const Selection& selection, const Visit& visit)
{
    for (const std::size_t index : selection.objects)
        visit(*scene.objects[index]);
    for (const std::size_t index : selection.emitters)
        visit(scene.emitters[index]);
    for (const std::size_t index : selection.queries)
        visit(scene.queries[index]);
}

/// The same, to change them. An object that stays as it was is still shared with the scene's copies.
template <class Change>
void changeSelected(Scene& scene, const Selection& selection, const Change& change)
{
    for (const std::size_t index : selection.objects) {
        Object object = *scene.objects[index];
        change(object);
        if (object != *scene.objects[index])
            scene.objects[index] = std::make_shared<const Object>(std::move(object));
    }
    for (const std::size_t index : selection.emitters)
        change(scene.emitters[index]);
    for (const std::size_t index : selection.queries)
        change(scene.queries[index]);
}

/// The objects, emitters and queries for which `isWanted` holds.
template <class Predicate>
Selection selectWhere(const Scene& scene, const Predicate& isWanted)
{
    Selection selection;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        if (isWanted(*scene.objects[i]))
            selection.objects.insert(selection.objects.end(), i);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        if (isWanted(scene.emitters[i]))
            selection.emitters.insert(i);
    }
    for (std::size_t i = 0; i < scene.queries.size(); ++i) {
        if (isWanted(scene.queries[i]))
            selection.queries.insert(i);
    }
    return selection;
}

Selection selectAll(const Scene& scene, const Sight& sight);
/// The things that have one of a few ids.
Selection selectByIds(const Scene& scene, const std::vector<std::string>& ids);
Selection selectLayer(const Scene& scene, Layer layer);

} // namespace gridtune
