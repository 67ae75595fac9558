#pragma once

#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/room_painter.hpp"

namespace gridtune::ui {

/// Draws the bodies of a 3D frame from back to front: shaded, fading with distance, and over their shadows.
class Solids {
public:
    /// The easel and the result must outlive it.
    Solids(const Easel& easel, const Room& room, const FrameResult& result, const Sight& sight);

    /// On the floor. A few bodies are also joined to theirs by a line.
    void paintShadows() const;
    void paintBehindSlice() const { paint(std::span(m_bodies).first(m_behindSlice)); }
    void paintBeforeSlice() const { paint(std::span(m_bodies).subspan(m_behindSlice)); }

private:
    void paint(std::span<const SeenBody> bodies) const;
    void paintBall(const Ball& ball, const QColor& color) const;
    void paintBox(const Bounds& box, const QColor& color) const;
    QColor colorOf(const SeenBody& seen) const;

    const Easel& m_easel;
    Room m_room;
    Point m_forward;
    std::vector<SeenBody> m_bodies; ///< Those behind the slice first, and in each part the farthest.
    std::size_t m_behindSlice = 0;
};

} // namespace gridtune::ui
