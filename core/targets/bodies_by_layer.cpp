#include "core/targets/bodies_by_layer.hpp"

#include <numeric>

namespace gridtune {

BodiesByLayer::BodiesByLayer(const Frame& frame, std::span<const Bounds> boxes)
    : m_frame(frame),
      m_bodies(boxes.size()),
      m_boxes(boxes.size()),
      m_layers(boxes.size()),
      m_ranks(boxes.size())
{
    constexpr Layer storedGroups = 2 * maxLayers;
    const auto groupOf = [](const Body& body) {
        return body.layer + (body.queries() ? maxLayers : 0) + (body.isStored() ? 0 : maxLayers);
    };
    std::array<Rank, storedGroups + maxLayers + 1> starts{};
    for (const Body& body : frame.bodies)
        ++starts[groupOf(body) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    m_passive = starts[maxLayers];
    m_stored = starts[storedGroups];
    for (Layer group = 0; group < storedGroups; ++group) {
        if (starts[group] < starts[group + 1])
            addPartners(group % maxLayers, starts[group], starts[group + 1]);
    }
    for (BodyIndex body = 0; body < boxes.size(); ++body) {
        const Rank rank = starts[groupOf(frame.bodies[body])]++;
        m_ranks[body] = rank;
        m_bodies[rank] = body;
        m_boxes[rank] = boxes[body];
        m_layers[rank] = frame.bodies[body].layer;
    }
}

void BodiesByLayer::addPartners(Layer layer, Rank from, Rank to)
{
    for (Layer querying = 0; querying <= maxLayers; ++querying) {
        if (querying < maxLayers && !m_frame.layers.matrix().collides(querying, layer))
            continue;
        Runs& runs = m_partners[querying];
        if (runs.empty() || runs.back().second != from)
            runs.emplace_back(from, from);
        runs.back().second = to;
    }
}

} // namespace gridtune
