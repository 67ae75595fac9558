#pragma once

#include <gridtune/geometry.hpp>

#include <cstdint>
#include <vector>

namespace gridtune::benchmark::queries {

/// Where the objects are. They are equally dense in all of these.
enum class Layout {
    Ordinary,   ///< They fill the world.
    PastCorner, ///< Beyond the world on both axes.
    NoWorld,    ///< The grid is not told of a world.
    Towns,      ///< Groups of 2,000 in a world 1,000,000 wide.
};

struct Recipe {
    int objects = 0;
    std::uint64_t seed = 0;
    bool holdsPoints = false; ///< Boxes of no size, in place of those of side 0.5 to 1.5.
    Layout layout = Layout::Ordinary;
};

/// A random place among the objects, and the ends of two rays from there. Neither is parallel to an axis.
struct Probe {
    Vec2 point;
    Vec2 shortEnd; ///< 10 away.
    Vec2 longEnd;  ///< Half the crowd's width away, and still in the crowd.
};

struct Scene {
    Recipe recipe;
    Box2 world;
    std::vector<Box2> boxes;   ///< By id, which says nothing of the place.
    std::vector<Probe> probes; ///< Too many for a branch predictor to learn.
};

Scene sceneOf(const Recipe& recipe);

inline Box2 boxAround(const Vec2& center, const Vec2& halfSize)
{
    return {center - halfSize, center + halfSize};
}

} // namespace gridtune::benchmark::queries
