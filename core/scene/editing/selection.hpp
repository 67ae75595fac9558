#pragma once

#include "core/scene/projection.hpp"
#include "core/scene/scene.hpp"

#include <set>

namespace gridtune {

/// Some of a scene's objects and emitters, by index.
struct Selection {
    std::set<std::size_t> objects{};
    std::set<std::size_t> emitters{};

    std::size_t size() const { return objects.size() + emitters.size(); }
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

    bool shows(Layer layer) const { return (hiddenLayers >> layer & 1U) == 0; }
};

/// The object as it is shown, unless it is absent or hidden.
std::optional<Geometry> geometryInSight(const Scene& scene, const Object& object, const Sight& sight);

Selection selectAll(const Scene& scene, const Sight& sight);
/// The objects that have one of a few ids.
Selection selectByIds(const Scene& scene, const std::vector<std::string>& ids);
/// The objects in sight that touch `area`, and the emitters that stand within `emitterReach` of it.
Selection selectTouching(const Scene& scene, const Sight& sight, const Geometry& area, double emitterReach);
/// Of the silhouettes under a click, it means the one for which this is least: the smallest and nearest.
double pickRank(const Geometry& seen, Point click);
/// The one thing that a click there means: an emitter, or else the smallest object.
Selection pick(const Scene& scene, const Sight& sight, const Ball& area, double emitterReach);

void remove(Scene& scene, const Selection& selection);
/// Moving objects get the start that brings them to their new place in `frame`.
void move(Scene& scene, const Selection& selection, Point offset, int frame);
/// A scene with nothing but the selection in it.
Scene extract(const Scene& scene, const Selection& selection);
/// Adds the objects and emitters of `other`, with layers matched by name, and selects them. They get new
/// ids if any of theirs is taken.
Result<Selection> append(Scene& scene, const Scene& other);

} // namespace gridtune
