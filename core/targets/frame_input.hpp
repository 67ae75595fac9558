#pragma once

#include "core/scene/frame.hpp"

namespace gridtune {

/// The box around each body, or around its path if it is swept.
std::vector<Bounds> boxesOf(const Frame& frame);

/// Where a frame's stored bodies are: all that the next frame needs to know of it.
class Placements {
public:
    explicit Placements(const Frame& frame);

    std::size_t size() const { return m_boxes.size(); }
    /// Null if no stored body has that slot.
    const Bounds* boxOf(Id slot) const;

private:
    std::vector<std::pair<Id, Bounds>> m_boxes; ///< Sorted by slot.
};

/// What a game that updates its structure has to do for a frame. A body that moved is in both counts.
struct Upkeep {
    std::size_t removals = 0;
    std::size_t insertions = 0;
};

/// A frame as a target takes it.
struct FrameInput {
    /// `source` must outlive it. With no frame `before`, every stored body has just appeared.
    explicit FrameInput(const Frame& source, const Placements* before = nullptr);

    const Frame& frame;
    std::vector<Bounds> boxes; ///< `boxes[i]` is around `frame.bodies[i]`.
    Upkeep upkeep;
};

} // namespace gridtune
