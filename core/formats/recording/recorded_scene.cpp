#include "core/formats/recording/recorded_scene.hpp"

#include "core/base/limits.hpp"
#include "core/formats/layer_names.hpp"
#include "core/targets/target_kind.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// Its bounds without its strays, widened where they have no extent.
Bounds worldAround(const RecordingLink& link)
{
    Bounds bounds = link.source->boundsWithoutStrays();
    const int dimensions = link.options.is3d ? 3 : 2;
    if (dimensions == 2)
        bounds.min.z = bounds.max.z = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
        bounds.min[axis] = std::clamp(bounds.min[axis], -limits::coordinate, limits::coordinate - 1);
        bounds.max[axis] = std::clamp(bounds.max[axis], -limits::coordinate + 1, limits::coordinate);
        if (bounds.min[axis] >= bounds.max[axis]) {
            bounds.min[axis] = std::max(bounds.min[axis] - 0.5, -limits::coordinate);
            bounds.max[axis] += 0.5;
        }
    }
    return bounds;
}

Bounds worldOf(const RecordingLink& link)
{
    return link.source->tree().world.value_or(worldAround(link));
}

/// The game may have layers that no row of this recording is in, so their names are passed over.
void applyRecordedLayers(Layers& layers, const RecordedTree& tree)
{
    for (const std::string& name : tree.passiveLayers) {
        if (const auto layer = layers.find(layerSpelling(layers, name)))
            layers.setPassive(*layer, true);
    }
    for (const std::string& name : tree.queryLayers) {
        if (const auto layer = layers.find(layerSpelling(layers, name)))
            layers.setQuery(*layer, true);
    }
    if (!tree.collisions.empty())
        layers.clearCollisions();
    for (const auto& [a, b] : tree.collisions)
        std::ignore = addCollisionByName(layers, a, b);
}

} // namespace

Result<> linkRecording(Scene& scene, RecordingLink link)
{
    link.layers.clear();
    for (const std::string& name : link.source->layerNames())
        link.layers.push_back(layerSpelling(scene.layers, name));
    const Scene before = scene;
    scene.recording = std::move(link);
    for (Layer layer = before.layers.count(); layer-- > 0;) {
        if (before.isRecorded(layer) && !scene.uses(layer))
            scene.setLayers(scene.layers.without(layer));
    }
    for (const std::string& name : scene.recording->layers) {
        if (const auto added = scene.layers.findOrAdd(name); !added)
            return fail(added.error());
    }
    return {};
}

Scene sceneOfRecording(RecordingLink link)
{
    const RecordedTree tree = link.source->tree();
    Scene scene{.world = worldOf(link), .grid = tree.grid};
    // A recording is held to the limit on layers as it is read.
    std::ignore = linkRecording(scene, std::move(link));
    applyRecordedLayers(scene.layers, tree);
    return scene;
}

Result<> replaceRecording(Scene& scene, RecordingLink link)
{
    if (link.options.is3d != scene.recording->options.is3d) {
        scene.world = worldOf(link);
        scene.volume = existsIn(scene.volume, scene.dimensions()) ? scene.volume : Volume::Aabb;
        scene.comparison.reset();
        if (!checkTarget(scene))
            scene.grid = {.setting = withTarget(scene.grid, kindOf({})).setting};
    } else if (scene.world == worldOf(*scene.recording) && scene.objects.empty() && scene.emitters.empty()) {
        scene.world = worldOf(link);
    }
    return linkRecording(scene, std::move(link));
}

Scene withObjectsOf(const RecordingLink& link)
{
    Scene scene = sceneOfRecording(link);
    scene.recording.reset();
    for (const Body& body : link.source->bodiesIn(0)) {
        Object object{.id = {link.source->nameOf(body.slot)}, .layer = body.layer};
        if (const Ball* ball = std::get_if<Ball>(&body.geometry)) {
            object.shape = {ball->radius > 0 ? ShapeKind::Circle : ShapeKind::Point, ball->radius};
            object.at = ball->center;
        } else if (const Figure* turned = std::get_if<Figure>(&body.geometry)) {
            object.shape = turned->outline->shape;
            object.at = turned->at;
        } else {
            object.shape = {.kind = ShapeKind::Box, .size = sizeOf(boundsOf(body.geometry))};
            object.at = centerOf(boundsOf(body.geometry));
        }
        scene.add(std::move(object));
    }
    return scene;
}

OutsideCount countOutside(const FrameSource& source, int frames, const Bounds& world)
{
    OutsideCount count;
    for (int frame = 0; frame < frames; ++frame) {
        for (const Body& body : source.bodiesIn(frame)) {
            ++count.all;
            count.outside += static_cast<std::size_t>(!overlaps(boundsOf(body.geometry), world));
        }
    }
    return count;
}

Warnings outsideWorldWarnings(const Scene& scene)
{
    if (!scene.recording)
        return {};
    Bounds bounds = scene.recording->source->bounds();
    if (scene.dimensions() == 2)
        bounds.min.z = bounds.max.z = 0;
    // The default world leaves out only strays, which have a note of their own.
    if (united(scene.world, bounds) == scene.world || scene.world == worldAround(*scene.recording))
        return {};
    const auto [outside, all] = countOutside(*scene.recording->source, scene.frameCount(), scene.world);
    if (outside == 0)
        return {};
    return {
        fmt::format("objects outside the world: {} of {}, summed over the frames; they can slow a tree down",
                    withCommas(outside), withCommas(all))};
}

} // namespace gridtune
