#pragma once

#include "core/scene/frame.hpp"

#include <span>

namespace gridtune {

/// An object's place in a roster.
using Rank = std::uint32_t;

/// A frame's objects in the order that models take them: the stored ones by layer, and then the
/// query objects. So the partners of a layer are a few runs of any sorted list, and a pair is
/// tested once if the later object tests the earlier.
class Roster {
public:
    Roster(const Frame& frame, std::span<const Bounds> boxes);
    /// One that is no object of the frame. It takes the next rank and the next index, and has no layer.
    void addAsker(const Bounds& box);

    Rank size() const { return static_cast<Rank>(m_bodies.size()); }
    /// The ranks below this are stored.
    Rank stored() const { return m_stored; }
    const Bounds& box(Rank rank) const { return m_boxes[rank]; }
    BodyIndex body(Rank rank) const { return m_bodies[rank]; }
    Rank rankOf(BodyIndex body) const { return m_ranks[body]; }
    bool hasQueryLayer() const { return m_hasQueryLayer; }
    /// Whether its layer collides with any stored object's.
    bool hasPartners(Rank rank) const { return !m_partners[m_layers[rank]].empty(); }

    /// Calls `visit` with each run of the sorted `ranks` that is below `end` and collides with `asker`.
    template <class Visit>
    void forEachPartnerRun(Rank asker, std::span<const Rank> ranks, Rank end, const Visit& visit) const
    {
        for (const auto& [from, to] : m_partners[m_layers[asker]]) {
            if (from < end)
                visit(std::span(std::ranges::lower_bound(ranks, from),
                                std::ranges::lower_bound(ranks, std::min(to, end))));
        }
    }

private:
    void add(const Frame& frame, std::span<const Bounds> boxes, Layer layer);

    std::vector<BodyIndex> m_bodies;
    std::vector<Bounds> m_boxes;
    std::vector<Layer> m_layers;
    std::vector<Rank> m_ranks; ///< By body.
    Rank m_stored = 0;
    bool m_hasQueryLayer = false;
    std::array<std::vector<std::pair<Rank, Rank>>, maxLayers> m_partners; ///< Half-open runs of ranks.
};

} // namespace gridtune
