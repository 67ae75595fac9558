#pragma once

#include "core/scene/playback.hpp"

#include <map>

namespace gridtune::test {

/// The bodies of a frame, by their ids.
inline std::map<std::string, Body> bodiesIn(const Playback& playback, int index)
{
    std::map<std::string, Body> bodies;
    const Frame frame = playback.frame(index).value();
    for (const Body& body : frame.bodies)
        bodies.emplace(nameOf(playback.scene(), body), body);
    return bodies;
}

inline Point placeIn(const Playback& playback, int index, const std::string& id)
{
    return anchorOf(bodiesIn(playback, index).at(id).geometry);
}

inline bool isNear(Point a, Point b, double tolerance = 1e-9)
{
    return lengthOf(a - b) <= tolerance;
}

} // namespace gridtune::test
