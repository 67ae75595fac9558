#pragma once

#include "core/scene/frame.hpp"
#include "core/scene/import_options.hpp"
#include "core/scene/setting.hpp"

namespace gridtune {

/// What a recording says of the tree that its game runs.
struct RecordedTree {
    TargetChoice grid{};
    Setting parameters{}; ///< All that it sets, even those that the target lacks: an adapter may have them.
    std::optional<Bounds> world{};
    std::vector<std::string> queryLayers{};
    std::vector<std::string> passiveLayers{};
    /// The pairs of layers that collide. If it is empty, the recording does not say.
    std::vector<std::pair<std::string, std::string>> collisions{};

    bool operator==(const RecordedTree&) const = default;
};

/// Frames that come from a file of their own, such as a recording. It never changes once read.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    virtual RecordedTree tree() const { return {}; }
    /// The options that were not given, and that the rows settled.
    virtual ImportOptions inferredOptions() const { return {}; }
    virtual int frameCount() const = 0;
    virtual double numberOf(int frame) const = 0;
    /// Around every object of every frame.
    virtual Bounds bounds() const = 0;
    /// The same without strays, such as pooled objects that are parked far away.
    virtual Bounds boundsWithoutStrays() const { return bounds(); }
    virtual const std::vector<std::string>& layerNames() const = 0;
    /// Slots lie below this.
    virtual Id slotCount() const = 0;
    virtual std::string nameOf(Id slot) const = 0;
    /// Their layers are indices into `layerNames`.
    virtual std::vector<Body> bodiesIn(int frame) const = 0;
    /// Whether it says who queries. If not, every object does, and it has no other queries.
    virtual bool hasQueryColumn() const { return false; }
    /// Their layers are indices into `layerNames`, and their owners into `bodiesIn(frame)`.
    virtual std::vector<Query> queriesIn(int /*frame*/) const { return {}; }
};

} // namespace gridtune
