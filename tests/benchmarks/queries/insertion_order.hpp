#pragma once

#include "tests/benchmarks/queries/index.hpp"

#include <algorithm>

namespace gridtune::benchmark::queries {

/// A structure gets its layout in memory from the order of insertion, and a tree may also get its shape.
enum class Insertion { ById, ZOrder };

/// Interleaves the bits of the coordinates, which lie from 0 to 65,535.
inline std::uint32_t mortonCodeOf(const Vec2& point)
{
    const auto x = static_cast<std::uint32_t>(point.x);
    const auto y = static_cast<std::uint32_t>(point.y);
    std::uint32_t code = 0;
    for (int bit = 0; bit < 16; ++bit)
        code |= (x >> bit & 1U) << 2 * bit | (y >> bit & 1U) << (2 * bit + 1);
    return code;
}

struct Object {
    Box2 box;
    Id id = 0;
};

inline std::vector<Object> objectsInOrder(const Scene& scene, Insertion insertion)
{
    std::vector<std::pair<std::uint32_t, Id>> keys(scene.boxes.size());
    for (Id id = 0; id < keys.size(); ++id)
        keys[id] = {insertion == Insertion::ZOrder ? mortonCodeOf(scene.boxes[id].min) : 0, id};
    std::ranges::sort(keys);
    std::vector<Object> objects;
    objects.reserve(keys.size());
    for (const auto& [code, id] : keys)
        objects.push_back({scene.boxes[id], id});
    return objects;
}

template <class Built>
std::vector<Setup> setupsByInsertion()
{
    const std::vector families{Family::Overlap, Family::Ray, Family::UncutRay};
    return {setupOf<Built>("inserted by id", families, Insertion::ById),
            setupOf<Built>("inserted in Z-order", families, Insertion::ZOrder)};
}

} // namespace gridtune::benchmark::queries
