#include "tests/dropins/episodes.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune::test::dropins {
namespace {

/// Makes the call, and then asks for all that it could have changed. Ids 0 to 2 are stored, and 3 is not.
void refuse(Script& script, std::string call)
{
    const Bounds& world = script.scene().world;
    script.refused(std::move(call));
    script.has(1);
    script.has(3);
    script.query(world, {});
    script.nearest(world.max, 5, HUGE_VAL, {});
    script.pairs();
    script.cells();
}

void refuseIdsAndLayers(Script& script)
{
    const std::string box = script.wordsOf(script.scene().world);
    const auto refuseId = [&](std::string_view id) {
        refuse(script, fmt::format("insert {} 0 {}", id, box));
        refuse(script, fmt::format("move {} {}", id, box));
        refuse(script, fmt::format("remove {}", id));
    };
    refuse(script, "insert 1 0 " + box);
    for (const int absent : {3, 4, 1000}) {
        refuse(script, fmt::format("move {} {}", absent, box));
        refuse(script, fmt::format("remove {}", absent));
    }
    for (const char* id : {"-1", "4194304", "2147483647"})
        refuseId(id);
    for (const int layer : {-1, static_cast<int>(script.scene().layers.count()), 32, 256})
        refuse(script, fmt::format("insert 3 {} {}", layer, box));
    script.has(-1);
    script.has(4'194'304);

    script.require(Feature::UntypedNumbers);
    for (const char* number : {"0.5", "nan", "inf", "4294967297"}) {
        refuseId(number);
        refuse(script, fmt::format("insert 3 {} {}", number, box));
    }
    script.require(Feature::None);
}

void refuseBoxes(Script& script, int axis)
{
    std::vector<Bounds> boxes(3, script.scene().world);
    boxes[0].min[axis] = NAN;
    boxes[1].max[axis] = NAN;
    std::swap(boxes[2].min[axis], boxes[2].max[axis]);
    for (const Bounds& box : boxes) {
        for (const char* call : {"insert 3 0 ", "move 1 ", "query all "})
            refuse(script, call + script.wordsOf(box));
    }
}

void refusePoints(Script& script, int axis)
{
    const std::string good = script.wordsOf(script.scene().world.min);
    for (const double number : {static_cast<double>(NAN), HUGE_VAL, -HUGE_VAL}) {
        Point point = script.scene().world.max;
        point[axis] = number;
        const std::string bad = script.wordsOf(point);
        refuse(script, fmt::format("ray all {} {}", bad, good));
        refuse(script, fmt::format("ray all {} {}", good, bad));
        refuse(script, "nearest all 1 inf " + bad);
    }
}

} // namespace

void addRefusals(Script& script)
{
    const Bounds& world = script.scene().world;
    script.insert(0, world, 0);
    for (const int id : {1, 2, 4})
        script.insert(id, {world.min, world.min}, 0);
    script.remove(4);

    refuseIdsAndLayers(script);
    for (int axis = 0; axis < script.scene().dimensions(); ++axis) {
        refuseBoxes(script, axis);
        refusePoints(script, axis);
    }
    for (const char* countAndRange : {"-1 inf", "1 -1", "1 -inf", "1 nan"})
        refuse(script, fmt::format("nearest all {} {}", countAndRange, script.wordsOf(world.min)));

    // The id that was refused so often is still free.
    script.insert(3, {world.max, world.max}, 0);
    script.pairs();
    script.clear();
}

} // namespace gridtune::test::dropins
