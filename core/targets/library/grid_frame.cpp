#include "core/targets/library/grid_frame.hpp"

#include "core/base/large_pages.hpp"

#include <numeric>

namespace gridtune {
namespace {

/// The grid's layer for the passive bodies of each of the scene's, and which of all those collide.
struct GridLayers {
    std::array<Layer, maxLayers> ofPassive{};
    LayerMatrix matrix;
};

GridLayers gridLayersOf(const Frame& frame)
{
    std::uint32_t querying = 0;
    std::uint32_t passive = 0;
    for (const Body& body : frame.bodies)
        (body.queries() ? querying : passive) |= 1U << body.layer;
    for (const Query& query : frame.queries)
        querying |= query.layer < maxLayers ? 1U << query.layer : 0;

    GridLayers layers{.matrix = frame.layers.matrix()};
    std::iota(layers.ofPassive.begin(), layers.ofPassive.end(), Layer{0});
    std::array<Layer, maxLayers> original = layers.ofPassive;
    Layer count = frame.layers.count();
    for (std::uint32_t mixed = querying & passive; mixed != 0 && count < maxLayers; mixed &= mixed - 1) {
        original[count] = std::countr_zero(mixed);
        layers.ofPassive[original[count]] = count;
        passive |= 1U << count++;
    }
    const std::uint32_t idle = passive & ~querying;
    for (Layer a = 0; a < count; ++a) {
        for (Layer b = a; b < count; ++b) {
            const bool bothAreIdle = (idle >> a & idle >> b & 1U) != 0;
            layers.matrix.set(a, b, !bothAreIdle && frame.layers.matrix().collides(original[a], original[b]));
        }
    }
    return layers;
}

} // namespace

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

GridFrame::GridFrame(const FrameInput& input)
    : type(gridTypeOf(input.frame.dimensions(), input.frame.numbers)),
      world(input.frame.world),
      queries(input.frame.queries)
{
    const GridLayers gridLayers = gridLayersOf(input.frame);
    layers = gridLayers.matrix;
    const auto take = [&]<int Dim, class Scalar>(GridType<Dim, Scalar>) {
        auto& rounded = boxes.emplace<GridBoxes<Dim, Scalar>>();
        rounded.batches.resize(input.frame.layers.count());
        reserveForFrame(rounded.stored, input.boxes.size());
        reserveForFrame(stored, input.boxes.size());
        for (std::size_t index = 0; index < input.boxes.size(); ++index) {
            const Body& body = input.frame.bodies[index];
            const Box<Dim, Scalar> box = GridType<Dim, Scalar>::boxOf(input.boxes[index]);
            if (!body.isStored()) {
                rounded.batches[body.layer].push_back(box);
                continue;
            }
            rounded.stored.push_back(box);
            stored.push_back({body.slot, body.queries() ? body.layer : gridLayers.ofPassive[body.layer]});
            slotCount = std::max(slotCount, body.slot + 1);
            hasActive |= body.queries();
        }
    };
    std::visit(take, type);
}

} // namespace gridtune
