#pragma once

#include "core/base/error.hpp"
#include "core/formats/points/point_set.hpp"

namespace gridtune {

/// Whether some line starts as a vertex of a Wavefront OBJ mesh does.
bool hasObjVertex(std::string_view text);

/// The positions of the `v` statements. Weights, colours and all other statements are passed over.
Result<PointSet> parseObjVertices(std::string_view text);

} // namespace gridtune
