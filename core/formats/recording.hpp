#pragma once

#include "core/scene/frame.hpp"

namespace gridtune {

/// One row of a recording.
struct Sample {
    std::variant<Ball, Bounds> shape;
    double frame = 0;
    std::uint32_t line = 0;
    Id slot = 0;
    Layer layer = 0;
};

/// A recording held in memory.
class Recording final : public FrameSource {
public:
    struct Contents {
        std::vector<Sample> samples; ///< By frame, and not empty.
        /// By slot. Without ids, an object's slot and name are its place in its frame.
        std::vector<std::string> ids;
        std::vector<std::string> layers;
        bool numbered = true; ///< The samples' frames are frame numbers, and not times.
    };

    explicit Recording(Contents contents);

    int frameCount() const override { return static_cast<int>(m_starts.size()) - 1; }
    double numberOf(int frame) const override;
    Bounds bounds() const override { return m_bounds; }
    const std::vector<std::string>& layerNames() const override { return m_contents.layers; }
    Id slotCount() const override { return m_slotCount; }
    std::string nameOf(Id slot) const override;
    std::vector<Body> bodiesIn(int frame) const override;

private:
    Contents m_contents;
    std::vector<std::size_t> m_starts; ///< Of each frame's samples, and then their end.
    Bounds m_bounds;
    Id m_slotCount = 0;
};

} // namespace gridtune
