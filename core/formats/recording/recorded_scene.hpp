#pragma once

// Scenes around a recording. Each link has been read.

#include "core/scene/scene.hpp"

namespace gridtune {

/// Makes it the scene's recording, and gives the scene its layers. Those that only the old recording used go.
Result<> linkRecording(Scene& scene, RecordingLink link);
/// With the tree that it names, and otherwise in a world that just holds it.
Scene sceneOfRecording(RecordingLink link);
/// The same, but with the first frame as objects that can be edited, in place of the recording.
Scene withObjectsOf(const RecordingLink& link);
/// The world follows, unless it was set or painted in. Only a scene with nothing painted may change its
/// dimension, and it then loses a target or a volume that is 2D only.
Result<> replaceRecording(Scene& scene, RecordingLink link);

struct OutsideCount {
    std::size_t outside = 0; ///< That do not even touch the world.
    std::size_t all = 0;
};

/// Of the objects in each of the first `frames`.
OutsideCount countOutside(const FrameSource& source, int frames, const Bounds& world);
Warnings outsideWorldWarnings(const Scene& scene);

} // namespace gridtune
