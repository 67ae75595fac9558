#include "core/targets/grid_frame.hpp"

#include "core/scene/large_pages.hpp"

namespace gridtune {

template <>
Fixed roundedUp(double value)
{
    return Fixed::ceil(value);
}

AnyGridType gridTypeOf(int dimensions, Numbers numbers)
{
    if (numbers == Numbers::Fixed)
        return dimensions == 3 ? AnyGridType(GridType<3, Fixed>()) : GridType<2, Fixed>();
    return dimensions == 3 ? AnyGridType(GridType<3, float>()) : GridType<2, float>();
}

GridFrame::GridFrame(const Frame& frame, std::span<const Bounds> boxes)
    : type(gridTypeOf(frame.dimensions(), frame.numbers)),
      world(frame.world),
      layers(frame.layers.matrix()),
      queries(frame.layers.count())
{
    reserveForFrame(stored, boxes.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Body& body = frame.bodies[index];
        if (frame.layers.isQuery(body.layer)) {
            queries[body.layer].push_back(boxes[index]);
        } else {
            stored.push_back({body.slot, body.layer, boxes[index]});
            slotCount = std::max(slotCount, body.slot + 1);
        }
    }
}

} // namespace gridtune
