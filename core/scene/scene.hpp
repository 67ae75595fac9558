#pragma once

#include "core/scene/emitter.hpp"
#include "core/scene/frame.hpp"
#include "core/scene/volume.hpp"

#include <filesystem>
#include <functional>

namespace gridtune {

inline constexpr std::string_view defaultTargetName = "gridtune";

/// The two numbers that gridtune tunes.
struct Setting {
    int maxDepth = 0;
    int cellLimit = 1;

    bool operator==(const Setting&) const = default;
};

/// What a scene asks for. The target's defaults fill in what it leaves out.
struct GridChoice {
    std::string target{defaultTargetName};
    std::optional<int> maxDepth{};
    std::optional<int> cellLimit{};

    bool operator==(const GridChoice&) const = default;
};

enum class Anchor { Center, Corner };
inline constexpr Names<Anchor, 2> anchorNames{{"center", "corner"}};

enum class DecimalMark { Point, Comma };
inline constexpr Names<DecimalMark, 2> decimalMarkNames{{"point", "comma"}};

/// How to read a recording.
struct ImportOptions {
    std::string columns{}; ///< Such as "frame,id,x,_,y". If it is empty, the header says.
    std::optional<double> radius{};
    std::optional<Anchor> origin{}; ///< Without it, the centre.
    bool skipBadRows = false;
    bool is3d = false; ///< Whether z counts. It is not saved, since a scene's world says so.
    /// The other mark then groups thousands. Without it, the file's own numbers must make it plain.
    std::optional<DecimalMark> decimal{};

    bool operator==(const ImportOptions&) const = default;
};

struct RecordingLink {
    std::filesystem::path path; ///< Absolute, or empty if there are `rows`.
    ImportOptions options{};
    std::shared_ptr<const FrameSource> source{};
    /// The text of a recording that has no file, such as a pasted one. It is saved in the scene.
    std::shared_ptr<const std::string> rows{};

    bool operator==(const RecordingLink&) const = default;
};

/// What a scene file holds. Copies share their objects, so a snapshot for undo or a worker is cheap.
struct Scene {
    Bounds world{};
    GridChoice grid{};
    Layers layers{};
    std::vector<std::shared_ptr<const Object>> objects{};
    std::vector<Emitter> emitters{};
    std::optional<RecordingLink> recording{};
    std::optional<int> frames{};
    Edge edge = Edge::Bounce;
    int seed = 0;
    Numbers numbers = Numbers::Float;
    Volume volume = Volume::Aabb;

    int dimensions() const { return dimensionsOf(world); }
    bool isEmpty() const { return objects.empty() && emitters.empty() && !recording; }
    Arena arena() const { return {world, edge}; }
    /// Empty unless a recording comes from a file.
    std::filesystem::path recordingPath() const
    {
        return recording ? recording->path : std::filesystem::path();
    }
    /// `frames`; or else the recording's length; or else 1 if nothing changes, and 600 if anything does.
    int frameCount() const;
    /// Whether an object, an emitter or the recording uses `layer`.
    bool uses(Layer layer) const;
    /// A recording names its layers itself, so they cannot be renamed or removed.
    bool isRecorded(Layer layer) const;
    /// Objects and emitters keep their layer by its name, and go if no layer has that name any more.
    void setLayers(Layers newLayers);
    void add(Object object) { objects.push_back(std::make_shared<const Object>(std::move(object))); }

    /// Objects compare by identity, which is enough to tell whether an edit did anything.
    bool operator==(const Scene&) const = default;
};

using SceneSnapshot = std::shared_ptr<const Scene>;

/// An empty scene whose setting is small enough for the first stroke to split cells.
Scene newScene(int dimensions = 2);

/// Those of its objects, its emitters and its recording.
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
