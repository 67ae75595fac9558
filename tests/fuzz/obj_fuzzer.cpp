#include "core/base/number_checks.hpp"
#include "core/formats/points/obj_vertices.hpp"
#include "core/formats/points/point_list.hpp"
#include "core/formats/text/text_file.hpp"
#include "tests/fuzz/harness.hpp"

#include <algorithm>

namespace gridtune::test {
namespace {

void check(const Result<PointSet>& set)
{
    const auto isSound = [](const auto& points) {
        return !points.empty() && std::ranges::all_of(points, [](const auto& point) {
            return checkCoordinate(point.x) && checkCoordinate(point.y);
        });
    };
    require(!set || std::visit(isSound, *set), "there are points, and they are within the limit");
}

} // namespace

/// `fit` takes a file for a mesh or for a list of points, so both readers get it.
void fuzz(std::string_view bytes)
{
    const auto text = decodeText(bytes);
    if (!text)
        return;
    check(parseObjVertices(*text));
    if (Warnings notes; !hasObjVertex(*text))
        check(parsePointList(*text, notes));
}

} // namespace gridtune::test
