#pragma once

#include "core/grid/src/tree/spatial_index.hpp"
#include "still_pairs.hpp"

namespace gridtune::detail {

/// Reports the pairs that began and ended since its last report.
///
/// No pair is looked up. An old pair has ended if its objects do not collide now, and a new pair has begun
/// if they did not collide then. So this keeps the boxes and the layers as they were at the last report.
template <int Dim, class Scalar>
class Contacts {
public:
    using Box = gridtune::Box<Dim, Scalar>;
    using Index = SpatialIndex<Dim, Scalar>;

    /// For an object that is inserted or removed.
    void noteReplaced(Id id)
    {
        if (!m_isAllReplaced)
            editOf(id) = replaced;
    }

    void noteAllReplaced() { m_isAllReplaced = true; }

    void noteLayerChange(Id id, Layer before)
    {
        if (m_isAllReplaced)
            return;
        if (Edit& edit = editOf(id); edit == unedited)
            edit = static_cast<Edit>(firstLayer + before);
    }

    /// Call it before a search that makes no report, since `still` then drops the pairs of the last one.
    void holdPairs(const StillPairs& still)
    {
        if (!std::exchange(m_holdsPairs, true))
            m_heldPairs.assign(still.last().begin(), still.last().end());
    }

    /// Call it after a whole search, and have `still` keep the pairs, of which those recalled come first.
    template <class Kernel>
    void report(Kernel kernel, const Index& index, const LayerMatrix& layers, const StillPairs& still,
                std::span<const Pair> pairs, PairChanges& changes)
    {
        const std::size_t recalled = still.last().size() - still.stale().size();
        const std::span<const Pair> before = m_holdsPairs ? m_heldPairs : still.stale();
        const std::span<const Pair> after = m_holdsPairs ? pairs : pairs.subspan(recalled);
        if (m_isAllReplaced) {
            changes.ended.assign(before.begin(), before.end());
            changes.began.assign(after.begin(), after.end());
            m_boxes.reserve(index.boxes().size());
        } else {
            extend(m_boxes, index.boxes().size());
            compare(kernel, index, layers, before, after, changes);
        }
        copyBoxes(index.boxes(), still);
        startAfresh(layers);
    }

private:
    /// What has become of an object since the last report. `firstLayer + n` means that it was in layer n.
    using Edit = std::uint8_t;
    static constexpr Edit unedited = 0;
    static constexpr Edit replaced = 1;
    static constexpr Edit firstLayer = 2;

    Edit& editOf(Id id)
    {
        extend(m_edits, id + 1);
        if (m_edits[id] == unedited)
            m_edited.push_back(id);
        return m_edits[id];
    }

    template <class Kernel>
    void compare(Kernel kernel, const Index& index, const LayerMatrix& layers, std::span<const Pair> before,
                 std::span<const Pair> after, PairChanges& changes)
    {
        const auto isApartNow = apartIn(kernel, index.boxes().data());
        const auto wasApart = apartIn(kernel, m_boxes.data());
        const bool isSameMatrix = layers == m_layers;
        if (isSameMatrix && m_edited.empty()) {
            select(kernel, before, isApartNow, changes.ended);
            select(kernel, after, wasApart, changes.began);
            return;
        }
        extend(m_edits, m_boxes.size());
        const auto layerNow = [&](Id id) { return index.layerOf(id); };
        const auto layerThen = [&](Id id) {
            return m_edits[id] == unedited ? layerNow(id) : static_cast<Layer>(m_edits[id] - firstLayer);
        };
        select(kernel, before, orBarred(isApartNow, layers, layerNow, isSameMatrix), changes.ended);
        select(kernel, after, orBarred(wasApart, m_layers, layerThen, isSameMatrix), changes.began);
    }

    template <class Kernel>
    static auto apartIn(Kernel /*kernel*/, const Box* boxes)
    {
        return [boxes](Pair pair) { return Kernel::areApart(boxes[pair.a], boxes[pair.b]); };
    }

    /// Widens `isApart` to the pairs that have a replaced object, or whose layers do not collide.
    template <class IsApart, class LayerOf>
    auto orBarred(IsApart isApart, const LayerMatrix& layers, LayerOf layerOf, bool isSameMatrix) const
    {
        return [=, &layers, edits = m_edits.data()](Pair pair) {
            if (isSameMatrix && (edits[pair.a] | edits[pair.b]) == unedited)
                return isApart(pair);
            return edits[pair.a] == replaced || edits[pair.b] == replaced ||
                   !layers.collides(layerOf(pair.a), layerOf(pair.b)) || isApart(pair);
        };
    }

    /// Takes no branch on `isWanted`, which no processor could predict.
    template <class Kernel, class IsWanted>
    static void select(Kernel kernel, std::span<const Pair> pairs, IsWanted isWanted,
                       std::vector<Pair>& wanted)
    {
        std::array<Pair, 128> batch;
        wanted.clear();
        for (std::size_t first = 0; first < pairs.size(); first += batch.size()) {
            const std::span<const Pair> part =
                pairs.subspan(first, std::min(batch.size(), pairs.size() - first));
            const std::size_t count = kernel.run([part, isWanted, places = batch.data()] {
                std::size_t size = 0;
                for (const Pair pair : part) {
                    places[size] = pair;
                    size += static_cast<std::size_t>(isWanted(pair));
                }
                return size;
            });
            wanted.insert(wanted.end(), batch.begin(), batch.begin() + count);
        }
    }

    void copyBoxes(std::span<const Box> boxes, const StillPairs& still)
    {
        if (m_holdsPairs || still.isAllAwake()) {
            m_boxes.assign(boxes.begin(), boxes.end());
            return;
        }
        for (const Id id : still.changed().list())
            m_boxes[id] = boxes[id];
    }

    void startAfresh(const LayerMatrix& layers)
    {
        for (const Id id : m_edited)
            m_edits[id] = unedited;
        m_edited.clear();
        m_layers = layers;
        m_isAllReplaced = false;
        m_holdsPairs = false;
    }

    std::vector<Box> m_boxes; ///< By id.
    LayerMatrix m_layers;
    std::vector<Edit> m_edits; ///< By id.
    std::vector<Id> m_edited;
    std::vector<Pair> m_heldPairs;
    bool m_holdsPairs = true; ///< If not, the pairs of the last report are those that `StillPairs` keeps.
    bool m_isAllReplaced = true;
};

} // namespace gridtune::detail
