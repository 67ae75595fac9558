#pragma once

// Boost.Geometry's tests of two shapes, one of which moves straight by `shift` while the other stands. Boost
// knows nothing of time, so it gets the area that the moving shape covers. Like boost_solids.hpp, this is
// only for boost_reference.cpp.

#include "core/reference/boost_solids.hpp"

namespace gridtune::reference {

inline BoostPoint shifted(const BoostPoint& point, Point shift)
{
    return {point.x() + shift.x * magnification, point.y() + shift.y * magnification};
}

inline BoostPoint3 shifted(BoostPoint3 point, Point shift)
{
    bg::add_point(point, magnified(shift));
    return point;
}

/// Around the box both before and after.
template <class Place>
bg::model::box<Place> boxAlong(const bg::model::box<Place>& box, Point shift)
{
    bg::model::box<Place> both = box;
    bg::expand(both, shifted(box.min_corner(), shift));
    bg::expand(both, shifted(box.max_corner(), shift));
    return both;
}

inline Solid shifted(Solid solid, Point shift)
{
    const auto move = [&](BoostPoint& point) { point = shifted(point, shift); };
    std::visit([&](auto& core) { bg::for_each_point(core, move); }, solid.core);
    move(solid.envelope.min_corner());
    move(solid.envelope.max_corner());
    return solid;
}

inline Block shifted(const Block& block, Point shift)
{
    return {{block.core.min + shift, block.core.max + shift}, block.radius};
}

/// The shifts of `a` at which it touches `b`.
inline Block obstacleOf(const Block& a, const Block& b)
{
    return {{b.core.min - a.core.max, b.core.max - a.core.min}, a.radius + b.radius};
}

/// Boost has no distance from a segment to a box in 3D. Along the segment, that distance falls and then
/// rises, so this narrows down on the least.
inline double distanceAlongPath(Point shift, const BoostBox3& box)
{
    const auto distanceAt = [&](double share) { return bg::distance(magnified(shift * share), box); };
    double low = 0;
    double high = 1;
    while (high - low > 4 * std::numeric_limits<double>::epsilon()) {
        const double early = low + (high - low) / 3;
        const double late = high - (high - low) / 3;
        if (distanceAt(early) < distanceAt(late))
            high = late;
        else
            low = early;
    }
    return std::min(distanceAt(low), distanceAt(high));
}

inline double leastGap(const Block& a, Point shift, const Block& b)
{
    const Block obstacle = obstacleOf(a, b);
    const Beam path = beamOf({{}, shift});
    if (obstacle.core.min == obstacle.core.max)
        return gapBetween(path, obstacle);
    const bool coresMeet = collide(path, Block{obstacle.core});
    return (coresMeet ? 0 : distanceAlongPath(shift, obstacle.envelope)) - obstacle.radius;
}

inline bool collideOnPath(const Block& a, Point shift, const Block& b)
{
    const Block obstacle = obstacleOf(a, b);
    const Beam path = beamOf({{}, shift});
    if (obstacle.isBox() || obstacle.core.min == obstacle.core.max)
        return collide(path, obstacle);
    return collide(a, b) ||
           (bg::intersects(path.core, obstacle.grownBy(2 * obstacle.radius)) && leastGap(a, shift, b) <= 0);
}

/// Of an upright solid, which is the same in the plane z = 0.
inline Block blockOf(const Solid& solid)
{
    const auto plain = [](const BoostPoint& point) {
        return Point{point.x() / magnification, point.y() / magnification};
    };
    return {{plain(solid.envelope.min_corner()), plain(solid.envelope.max_corner())}, solid.radius};
}

/// All that a solid covers on its way, in pieces: itself, and the parallelogram that each edge covers.
inline std::vector<Solid> trailOf(const Solid& solid, Point shift)
{
    std::vector<Solid> pieces{solid};
    const auto addEdge = [&](const BoostPoint& from, const BoostPoint& to) {
        const BoostLine corners{from, to, shifted(to, shift), shifted(from, shift)};
        pieces.push_back({simplestCore(corners, true), solid.radius, bg::return_envelope<BoostBox>(corners)});
    };
    BoostLine border;
    const auto addCorner = [&](const BoostPoint& point) { border.push_back(point); };
    std::visit([&](const auto& core) { bg::for_each_point(core, addCorner); }, solid.core);
    if (border.size() == 1)
        addEdge(border.front(), border.front());
    for (std::size_t i = 1; i < border.size(); ++i)
        addEdge(border[i - 1], border[i]);
    return pieces;
}

/// It is all the same which of the two moves, so the one with fewer points leaves the trail. Gives that, and
/// the other solid.
inline std::pair<std::vector<Solid>, const Solid*> shorterTrailOf(const Solid& a, Point shift, const Solid& b)
{
    const auto pointsOf = [](const Solid& solid) {
        return std::visit([](const auto& core) -> std::size_t { return bg::num_points(core); }, solid.core);
    };
    return pointsOf(a) <= pointsOf(b) ? std::pair(trailOf(a, shift), &b) : std::pair(trailOf(b, -shift), &a);
}

inline double leastGap(const Solid& a, Point shift, const Solid& b)
{
    if (a.upright && b.upright)
        return leastGap(blockOf(a), shift, blockOf(b));
    const auto [trail, still] = shorterTrailOf(a, shift, b);
    double least = HUGE_VAL;
    for (const Solid& piece : trail)
        least = std::min(least, gapBetween(piece, *still));
    return least;
}

inline bool collideOnPath(const Solid& a, Point shift, const Solid& b)
{
    if (a.upright && b.upright)
        return collideOnPath(blockOf(a), shift, blockOf(b));
    const auto [trail, still] = shorterTrailOf(a, shift, b);
    const BoostBox near = still->grownBy(a.radius + b.radius + a.slack() + b.slack());
    return std::ranges::any_of(trail, [&near, still = still](const Solid& piece) {
        return bg::intersects(piece.envelope, near) && collide(piece, *still);
    });
}

/// Boost does not measure how deep shapes overlap, so this tries to part those with no radius.
template <class Kind>
bool isWithinSlack(const Kind& a, Point shift, const Kind& b, double slack)
{
    if (a.radius + b.radius > 0 || !collideOnPath(a, shift, b))
        return std::abs(leastGap(a, shift, b)) <= slack;
    const int steepest = std::is_same_v<Kind, Block> ? 1 : 0;
    for (int rise = -steepest; rise <= steepest; ++rise) {
        for (int direction = 0; direction < 16; ++direction) {
            const double radians = direction * std::numbers::pi / 8;
            const Point nudge{std::cos(radians), std::sin(radians), static_cast<double>(rise)};
            if (!collideOnPath(a, shift, shifted(b, nudge * (slack / magnification))))
                return true;
        }
    }
    return false;
}

/// A body: a solid or a block, which has come to its place by `travel`.
template <class Kind>
struct Mover {
    const Kind& shape;
    Point travel;

    double slack() const
    {
        return shape.slack() +
               relativeSlack * magnification * (std::abs(travel.x) + std::abs(travel.y) + std::abs(travel.z));
    }

    /// Around its path.
    auto box(double margin = 0) const { return boxAlong(shape.grownBy(shape.radius + margin), -travel); }
    auto searchBox() const { return box(slack()); }
};

// As `b` sees it, `a` goes back in time by the difference of their travels.

template <class Kind>
bool collide(const Mover<Kind>& a, const Mover<Kind>& b)
{
    return a.travel == b.travel ? collide(a.shape, b.shape)
                                : collideOnPath(a.shape, b.travel - a.travel, b.shape);
}

template <class Kind>
double gapBetween(const Mover<Kind>& a, const Mover<Kind>& b)
{
    return a.travel == b.travel ? gapBetween(a.shape, b.shape)
                                : leastGap(a.shape, b.travel - a.travel, b.shape);
}

template <class Kind>
bool couldTip(const Mover<Kind>& a, const Mover<Kind>& b)
{
    return a.travel == b.travel ? couldTip(a.shape, b.shape)
                                : isWithinSlack(a.shape, b.travel - a.travel, b.shape, a.slack() + b.slack());
}

} // namespace gridtune::reference
