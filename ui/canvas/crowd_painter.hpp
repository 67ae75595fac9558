#pragma once

#include "ui/canvas/seen_bodies.hpp"
#include "ui/canvas/stamp.hpp"

#include <QHash>

#include <deque>

namespace gridtune::ui {

/// Up to this many bodies, the style paints each of them itself.
inline constexpr std::size_t crowd = 500;

/// How the bodies of a frame are painted.
struct BodyStyle {
    /// Paints one with the context's painter, at the place of its geometry.
    std::function<void(const PaintContext&, const SeenBody&)> paint;
    MarkScale markScale;
    /// Differs between styles that would paint the same body differently, apart from the markScale.
    int kind = 0;
};

/// Paints many bodies as their style would, in a small part of the time.
///
/// The style paints a stamp for each look that a body can have, and bodies that look alike to within a
/// pixel or less share it. In the thickest crowds, the tiniest bodies are a dot each.
class CrowdPainter {
public:
    /// In order, so the last is on top. Off an image, the style paints each.
    void paint(const PaintContext& context, std::span<const SeenBody> bodies, const BodyStyle& style);

private:
    /// What a stamp depends on, apart from its body.
    struct Conditions {
        double ratio = 0;
        QColor hitColor;
        int kind = 0;

        bool operator==(const Conditions&) const = default;
    };

    void dropStampsUnless(const Conditions& conditions);
    /// As one of so many `bodies`. False if there is no room for its stamp.
    bool enqueue(const PaintContext& context, const SeenBody& seen, const BodyStyle& style,
                 std::size_t bodies);

    Conditions m_conditions;
    std::deque<Stamp> m_stamps;
    QHash<quint64, const Stamp*> m_stampOfLook;
    std::size_t m_bytes = 0;
    StampQueue m_queue;
};

} // namespace gridtune::ui
