#include "core/targets/grid_frame.hpp"

#include "core/base/large_pages.hpp"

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

GridFrame::GridFrame(const Frame& frame, std::span<const Bounds> exact)
    : type(gridTypeOf(frame.dimensions(), frame.numbers)), world(frame.world), layers(frame.layers.matrix())
{
    const auto take = [&]<int Dim, class Scalar>(GridType<Dim, Scalar>) {
        auto& rounded = boxes.emplace<GridBoxes<Dim, Scalar>>();
        rounded.queries.resize(frame.layers.count());
        reserveForFrame(rounded.stored, exact.size());
        reserveForFrame(stored, exact.size());
        for (std::size_t index = 0; index < exact.size(); ++index) {
            const Body& body = frame.bodies[index];
            const Box<Dim, Scalar> box = GridType<Dim, Scalar>::boxOf(exact[index]);
            if (frame.layers.isQuery(body.layer)) {
                rounded.queries[body.layer].push_back(box);
            } else {
                rounded.stored.push_back(box);
                stored.push_back({body.slot, body.layer});
                slotCount = std::max(slotCount, body.slot + 1);
            }
        }
    };
    std::visit(take, type);
}

} // namespace gridtune
