#include "core/targets/grid_frame.hpp"

#include <bit>

namespace gridtune {
namespace {

/// The least float that is not below `value`, which is within float's range.
float roundedUp(double value)
{
    const auto nearest = static_cast<float>(value);
    // Half of all values need the step, so it is taken without a branch. The bits of a float count
    // up from zero on either side, and a value that was rounded down to zero is positive.
    const auto bits = std::bit_cast<std::int32_t>(nearest);
    return std::bit_cast<float>(bits + static_cast<std::int32_t>(nearest < value) * (bits < 0 ? -1 : 1));
}

} // namespace

Box2 toFloat(const Bounds& bounds)
{
    Box2 box;
    for (int axis = 0; axis < dimensions; ++axis) {
        box.min[axis] = -roundedUp(-bounds.min[axis]);
        box.max[axis] = roundedUp(bounds.max[axis]);
    }
    return box;
}

GridFrame::GridFrame(const Frame& frame, std::span<const Bounds> boxes)
    : world(toFloat(frame.world)), layers(frame.layers.matrix()), queries(frame.layers.count())
{
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Body& body = frame.bodies[index];
        if (frame.layers.isQuery(body.layer)) {
            queries[body.layer].push_back(toFloat(boxes[index]));
        } else {
            stored.push_back({body.slot, body.layer, toFloat(boxes[index])});
            slotCount = std::max(slotCount, body.slot + 1);
        }
    }
}

} // namespace gridtune
