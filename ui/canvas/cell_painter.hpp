#pragma once

#include "core/targets/pipeline.hpp"
#include "ui/canvas/paint_context.hpp"

#include <deque>

namespace gridtune::ui {

struct RegionsInWorld {
    std::span<const Region> regions{};
    Bounds root;
    Bounds world;
    bool isUnbounded = false; ///< Its regions lie on every side of the root, as those of a hash do.
};

/// The cells that the slice cuts: each leaf tinted by its occupancy, under lines that get fainter with
/// depth. In 3D they end at the world's walls.
void paintCells(const PaintContext& context, const RegionsInWorld& cells);
/// The corners, in order and in pixels, of a box that has no extent along `axis`.
QPolygonF faceOf(const Bounds& face, int axis, const ViewTransform& view);
/// Dims all that lies outside a 2D world, or `hides` it, and outlines the world.
void paintWorldEdge(const PaintContext& context, const Bounds& world, bool hides = false);

/// The lines of recent splits and merges, fading. Dashes tell a merge from a split without the help of
/// colour. Times are in milliseconds on any steady clock.
class Flashes {
public:
    static constexpr qint64 duration = 500;

    void add(const TreeChanges& changes, const Bounds& root, qint64 now);
    /// The time of the last `advance`, which is the moment that is painted.
    qint64 now() const { return m_now; }
    void clear() { m_flashes.clear(); }
    /// Drops those that have faded, and says whether any are left.
    bool advance(qint64 now);
    void paint(const PaintContext& context) const;

private:
    struct Flash {
        Region cell;
        Bounds root;
        bool split;
        qint64 start;

        QColor colorAt(qint64 now, const Colors& colors) const;
    };

    void paintFlat(const PaintContext& context) const;
    void paintSliced(const PaintContext& context) const;

    std::deque<Flash> m_flashes;
    qint64 m_now = 0;
};

} // namespace gridtune::ui
