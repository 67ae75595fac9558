#pragma once

#include "core/scene/frame.hpp"

#include <span>

namespace gridtune {

/// A body's place in a `BodiesByLayer`.
using Rank = std::uint32_t;

/// A frame's bodies in the order that models take them: the passive ones, the active ones and then the
/// query-only ones, each by layer. So the partners of a layer are a few runs of any sorted list, and a pair
/// is tested once if the later body tests the earlier.
class BodiesByLayer {
public:
    /// `frame` must outlive it. `boxes[i]` is around `frame.bodies[i]`.
    BodiesByLayer(const Frame& frame, std::span<const Bounds> boxes);

    const Frame& frame() const { return m_frame; }
    Rank size() const { return static_cast<Rank>(m_bodies.size()); }
    /// The ranks below this are passive.
    Rank passive() const { return m_passive; }
    /// The ranks below this are stored.
    Rank stored() const { return m_stored; }
    const Bounds& box(Rank rank) const { return m_boxes[rank]; }
    Layer layer(Rank rank) const { return m_layers[rank]; }
    BodyIndex body(Rank rank) const { return m_bodies[rank]; }
    Rank rankOf(BodyIndex body) const { return m_ranks[body]; }
    /// Whether the layer collides with that of any stored body.
    bool hasPartners(Layer layer) const { return !runsOf(layer).empty(); }

    /// Calls `visit` with each run of the sorted `ranks` that is below `end` and collides with `layer`.
    template <class Visit>
    void forEachPartnerRun(Layer layer, std::span<const Rank> ranks, Rank end, const Visit& visit) const
    {
        if (ranks.empty())
            return;
        for (const auto& [from, to] : runsOf(layer)) {
            if (from < end)
                visit(std::span(std::ranges::lower_bound(ranks, from),
                                std::ranges::lower_bound(ranks, std::min(to, end))));
        }
    }

private:
    /// Half-open runs of ranks.
    using Runs = std::vector<std::pair<Rank, Rank>>;

    const Runs& runsOf(Layer layer) const { return m_partners[std::min(layer, maxLayers)]; }
    void addPartners(Layer layer, Rank from, Rank to);

    const Frame& m_frame;
    std::vector<BodyIndex> m_bodies;
    std::vector<Bounds> m_boxes;
    std::vector<Layer> m_layers;
    std::vector<Rank> m_ranks; ///< By body.
    Rank m_passive = 0;
    Rank m_stored = 0;
    std::array<Runs, maxLayers + 1> m_partners; ///< The last is for a query of any layer.
};

} // namespace gridtune
