#include "core/targets/cell_work.hpp"

#include "core/grid/src/query_table.hpp"
#include "core/grid/src/still_pairs.hpp"
#include "core/grid/src/strips.hpp"

#include <bit>

namespace gridtune {
namespace {

/// A frame in which nothing moves is searched afresh, as `GridDriver` does.
template <int Dim>
void markStill(std::span<CellObject<Dim>> objects, std::size_t stored)
{
    const auto hasChanged = [](const CellObject<Dim>& object) {
        return object.isIn != object.wasIn || object.now != object.before;
    };
    const std::size_t changed = std::ranges::count_if(objects, hasChanged);
    if (changed == 0 || !detail::StillPairs::pays(stored, changed))
        return;
    for (CellObject<Dim>& object : objects)
        object.isStill = !hasChanged(object);
}

/// The queries are those of one layer.
template <int Dim>
void markAnswered(std::span<CellQuery<Dim>> queries, std::span<const CellObject<Dim>> stored,
                  std::uint32_t layers)
{
    const auto forEachObject = [&](const auto& add) {
        for (const CellObject<Dim>& object : stored) {
            if ((layers >> object.layer & 1U) != 0)
                add(0, object.now);
        }
    };
    detail::QueryTable<Dim> table;
    if (!table.make(stored.size(), forEachObject, queries.size(),
                    [&](std::size_t query) { return queries[query].span; }))
        return;
    const auto index = table.index();
    for (CellQuery<Dim>& query : queries)
        query.descends = !index.answers(query.span, index.bucketOf(query.span));
}

/// The objects now in a cell.
struct Census {
    std::array<std::uint32_t, maxLayers> inLayer{};
    std::uint32_t layers = 0; ///< Bit n is set if layer n may have some.
    int still = 0;
    std::int64_t steps = 0; ///< Along x, summed, and for each at most the cell's.

    std::uint64_t countIn(std::uint32_t wanted) const
    {
        std::uint64_t count = 0;
        for (std::uint32_t rest = layers & wanted; rest != 0; rest &= rest - 1)
            count += inLayer[std::countr_zero(rest)];
        return count;
    }

    std::uint64_t collidingPairs(const LayerMatrix& matrix) const
    {
        std::uint64_t twice = 0;
        for (std::uint32_t rest = layers; rest != 0; rest &= rest - 1) {
            const Layer layer = std::countr_zero(rest);
            twice += inLayer[layer] *
                     (countIn(matrix.maskOf(layer)) - static_cast<unsigned>(matrix.collides(layer, layer)));
        }
        return twice / 2;
    }
};

/// The search for pairs in a leaf. A row is always compared with a whole block of columns.
template <int Dim>
Work searchOf(const Census& census, const detail::Place<Dim>& place)
{
    const std::size_t count = census.countIn(~0U);
    const auto entries = static_cast<double>(count);
    if (census.still > 0 || !detail::Strips<Dim>::suit(count)) {
        const double rows = entries - census.still;
        return {.compared = rows * (census.still + rows / 2 + detail::blockSize / 2.0)};
    }
    const double inStrip = entries / static_cast<double>(detail::Strips<Dim>(place, count).count());
    const double inReach =
        static_cast<double>(census.steps) / (detail::latticeSteps >> place.depth) + inStrip;
    return {.moved = entries, .compared = entries * (std::min(inReach, entries / 2) + detail::blockSize)};
}

} // namespace

template <int Dim, class Scalar>
CellContents<Dim> rootContents(GridType<Dim, Scalar> /*type*/, const GridFrame& frame,
                               const GridFrame* before)
{
    const detail::Lattice lattice(GridType<Dim, Scalar>::boxOf(frame.world));
    const auto& boxes = std::get<GridBoxes<Dim, Scalar>>(frame.boxes);
    const std::size_t stored = frame.stored.size();
    CellContents<Dim> root;
    root.objects.reserve(stored);
    std::vector<std::size_t> objectOfSlot(frame.slotCount, stored);
    for (std::size_t index = 0; index < stored; ++index) {
        const auto [slot, layer] = frame.stored[index];
        objectOfSlot[slot] = index;
        root.objects.push_back(
            {lattice.spanOf(boxes.stored[index]), {}, static_cast<std::uint8_t>(layer), true});
    }
    for (std::size_t index = 0; before && index < before->stored.size(); ++index) {
        const Id slot = before->stored[index].slot;
        const bool stays = slot < frame.slotCount && objectOfSlot[slot] < stored;
        CellObject<Dim>& object = stays ? root.objects[objectOfSlot[slot]] : root.objects.emplace_back();
        object.before = lattice.spanOf(std::get<GridBoxes<Dim, Scalar>>(before->boxes).stored[index]);
        object.wasIn = true;
    }
    markStill<Dim>(root.objects, stored);
    for (Layer layer = 0; layer < boxes.queries.size(); ++layer) {
        for (const Box<Dim, Scalar>& box : boxes.queries[layer])
            root.queries.push_back({lattice.spanOf(box), static_cast<std::uint8_t>(layer)});
        markAnswered<Dim>(std::span(root.queries).last(boxes.queries[layer].size()),
                          std::span(root.objects).first(stored), frame.layers.maskOf(layer));
    }
    return root;
}

template <int Dim>
CellShare shareOf(const CellContents<Dim>& contents, const detail::Place<Dim>& place,
                  const LayerMatrix& layers)
{
    CellShare share;
    Census census;
    int crossings = 0;
    for (const CellObject<Dim>& object : contents.objects) {
        census.inLayer[object.layer] += static_cast<unsigned>(object.isIn);
        census.layers |= 1U << object.layer;
        census.still += static_cast<int>(object.isStill);
        census.steps +=
            object.isIn ? std::min(object.now.max[0] - object.now.min[0], detail::latticeSteps >> place.depth)
                        : 0;
        crossings += static_cast<int>(object.isIn != object.wasIn);
        share.count += static_cast<int>(object.isIn && object.now.countsAt(place.depth));
        share.countBefore += static_cast<int>(object.wasIn && object.before.countsAt(place.depth));
    }
    std::uint64_t queryTests = 0;
    int descending = 0;
    for (const CellQuery<Dim>& query : contents.queries) {
        queryTests += census.countIn(layers.maskOf(query.layer));
        descending += static_cast<int>(query.descends);
    }

    const std::uint64_t pairs = census.collidingPairs(layers);
    const std::uint64_t entries = census.countIn(~0U);
    const std::uint64_t blocks = (entries + detail::blockSize - 1) / detail::blockSize;
    share.always = {
        .cells = 1, .placements = static_cast<double>(crossings), .visits = static_cast<double>(descending)};
    if (pairs > 0) {
        share.asLeaf = searchOf(census, place);
        share.asLeaf.compared = std::round(share.asLeaf.compared);
    }
    share.asLeaf.entries = static_cast<double>(entries);
    share.asLeaf.tests = static_cast<double>(pairs + queryTests);
    share.asLeaf.scanned = static_cast<double>(descending * blocks * detail::blockSize);
    // An entry that leaves is looked for about a block at a time.
    share.asLeaf.moved += static_cast<double>(crossings * blocks);
    return share;
}

template CellContents<2> rootContents(GridType<2, float>, const GridFrame&, const GridFrame*);
template CellContents<3> rootContents(GridType<3, float>, const GridFrame&, const GridFrame*);
template CellContents<2> rootContents(GridType<2, Fixed>, const GridFrame&, const GridFrame*);
template CellContents<3> rootContents(GridType<3, Fixed>, const GridFrame&, const GridFrame*);
template CellShare shareOf(const CellContents<2>&, const detail::Place<2>&, const LayerMatrix&);
template CellShare shareOf(const CellContents<3>&, const detail::Place<3>&, const LayerMatrix&);

} // namespace gridtune
