#pragma once

#include "core/scene/prepared_scene.hpp"

namespace gridtune {

/// Adds the queries that the scene itself makes, in their order, to a frame that has its bodies.
Result<> addSceneQueries(const PreparedScene& prepared, Frame& frame);

} // namespace gridtune
