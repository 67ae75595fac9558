#pragma once

#include "core/scene/editing/selection.hpp"
#include "core/targets/pipeline.hpp"
#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

/// A body that is on the canvas. It holds all that a ball is painted from, since a crowd's bodies are too
/// large for the processor's cache.
struct SeenBody {
    const Body* body = nullptr;
    float x = 0; ///< Of its middle, in pixels.
    float y = 0;
    float width = 0; ///< In pixels.
    QRgb color = 0;
    std::uint16_t turn = 0; ///< In 3D, the lowest is painted first.
    bool hit = false;
    bool isBall = false;
};

/// In the order of the frame, and in their layers' colours.
std::vector<SeenBody> bodiesSeen(const PaintContext& context, const FrameResult& result, const Sight& sight);

/// The sizes, in pixels, that keep a tiny body visible. They shrink as a crowd thickens, or it would be a
/// blot.
class MarkScale {
public:
    /// The full sizes.
    MarkScale() = default;
    MarkScale(std::size_t bodies, QSizeF canvas);

    /// Of the full sizes, in a few steps.
    double share() const { return m_share; }
    /// Whether the least circle is down to the area of a pixel.
    bool isDots() const;
    /// Dots cannot shrink, so they fade, and their sum shows where the crowd is thickest.
    double dotOpacity() const { return m_dotOpacity; }

    double leastRadius() const { return fullRadius * m_share; }
    double pointRadius() const { return leastRadius() + m_share * m_share * m_share; }
    double leastSide() const { return 2 * m_share; }
    /// Of the border of a body that is so wide.
    double penWidth(double width) const { return std::clamp(width / 6, m_share, 1.0); }

private:
    static constexpr double fullRadius = 1.5;

    double m_share = 1;
    double m_dotOpacity = 1;
};

} // namespace gridtune::ui
