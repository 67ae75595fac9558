#pragma once

#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/room_painter.hpp"

namespace gridtune::ui {

/// That of a 3D frame: bodies are lit from above, and have a bright border if they collide.
BodyStyle solidStyle(const MarkScale& markScale, int upAxis);

/// Draws the bodies of a 3D frame from back to front: shaded, fading with distance, and over their shadows.
class Solids {
public:
    /// The context and the result must outlive it.
    Solids(const PaintContext& context, const Room& room, const FrameResult& result, const Sight& sight);

    /// On the floor. A few bodies are also joined to theirs by a line, and a crowd has none.
    void paintShadows() const;
    void paintBehindSlice(CrowdPainter& crowdPainter) const;
    void paintBeforeSlice(CrowdPainter& crowdPainter) const;

private:
    /// 0 at the world's nearest corner, and 1 at its farthest.
    double distanceOf(Point point) const
    {
        return 0.5 + dot(point - centerOf(m_room.world), m_forward) / m_depthOfWorld;
    }
    void arrange();

    const PaintContext& m_context;
    Room m_room;
    Point m_forward;
    double m_depthOfWorld;
    std::vector<SeenBody> m_bodies; ///< Those behind the slice first, and in each part the farthest.
    std::size_t m_behindSlice = 0;
    BodyStyle m_style;
};

} // namespace gridtune::ui
