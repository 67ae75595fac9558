#pragma once

#include "core/scene/emitter.hpp"
#include "core/scene/frame.hpp"
#include "core/scene/recording_link.hpp"
#include "core/scene/scene_query.hpp"
#include "core/scene/setting.hpp"
#include "core/scene/volume.hpp"

#include <filesystem>
#include <functional>

namespace gridtune {

/// A second target and setting, against which the editor shows the scene's own.
struct Comparison {
    TargetChoice pinned{};
    bool isSideBySide = true; ///< Otherwise only the differences of the counts are shown.

    bool operator==(const Comparison&) const = default;
};

/// Those at the top of a scene file, and those within each of its parts that is not a list.
struct UnknownSceneKeys {
    UnknownKeys top{};
    UnknownKeys world{};
    UnknownKeys grid{};
    UnknownKeys comparison{};
    UnknownKeys recording{};

    bool operator==(const UnknownSceneKeys&) const = default;
};

/// What a scene file holds. Copies share their objects, so a snapshot for undo or a worker is cheap.
struct Scene {
    Bounds world{};
    TargetChoice grid{};
    Layers layers{};
    std::vector<std::shared_ptr<const Object>> objects{};
    std::vector<Emitter> emitters{};
    std::optional<RecordingLink> recording{};
    std::optional<int> frames{};
    Edge edge = Edge::Bounce;
    int seed = 0;
    Numbers numbers = Numbers::Float;
    Volume volume = Volume::Aabb;
    std::optional<Comparison> comparison{};
    std::vector<SceneQuery> queries{};
    /// The files of other scenes that must run well with the same setting. The paths are absolute.
    std::vector<std::filesystem::path> otherScenes{};
    UnknownSceneKeys unknownKeys{};

    int dimensions() const { return dimensionsOf(world); }
    bool isEmpty() const { return objects.empty() && emitters.empty() && queries.empty() && !recording; }
    Arena arena() const { return {world, edge}; }
    std::optional<TargetChoice> pinned() const
    {
        return comparison ? std::optional(comparison->pinned) : std::nullopt;
    }
    bool isSideBySide() const { return comparison && comparison->isSideBySide; }
    /// Empty unless a recording comes from a file.
    std::filesystem::path recordingPath() const
    {
        return recording ? recording->path : std::filesystem::path();
    }
    /// `frames`; or else the recording's length; or else 1 if nothing changes, and 600 if anything does.
    int frameCount() const;
    /// A recording's own number for the frame at `index`, and otherwise the index.
    double frameNumber(int index) const { return recording ? recording->source->numberOf(index) : index; }
    /// Whether an object, an emitter, a query or the recording uses `layer`.
    bool uses(Layer layer) const;
    /// A recording names its layers itself, so they cannot be renamed or removed.
    bool isRecorded(Layer layer) const;
    /// Objects, emitters and queries keep their layers by name, and go if no layer has that name any more.
    /// A layer keeps its unknown keys in the same way.
    void setLayers(Layers newLayers);
    void add(Object object) { objects.push_back(std::make_shared<const Object>(std::move(object))); }

    /// Objects compare by identity, which is enough to tell whether an edit did anything.
    bool operator==(const Scene&) const = default;
};

using SceneSnapshot = std::shared_ptr<const Scene>;

/// Those of its objects, its emitters, its queries and its recording.
void forEachId(const Scene& scene, const std::function<void(const std::string&)>& visit);

/// Hands out whole-number ids that nothing in a scene has.
class FreshIds {
public:
    explicit FreshIds(const Scene& scene);
    Name next() { return {std::to_string(m_next++), true}; }

private:
    void avoid(const std::string& id);

    std::uint64_t m_next = 1;
};

} // namespace gridtune
