#include "core/targets/roster.hpp"

namespace gridtune {

Roster::Roster(const Frame& frame, std::span<const Bounds> boxes) : m_ranks(boxes.size())
{
    const Layers& layers = frame.layers;
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        if (layers.isQuery(layer))
            continue;
        add(frame, boxes, layer);
        for (Layer asker = 0; asker < layers.count() && m_stored < size(); ++asker) {
            if (!layers.collide(asker, layer))
                continue;
            auto& runs = m_partners[asker];
            if (runs.empty() || runs.back().second != m_stored)
                runs.emplace_back(m_stored, m_stored);
            runs.back().second = size();
        }
        m_stored = size();
    }
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        if (layers.isQuery(layer)) {
            m_hasQueryLayer = true;
            add(frame, boxes, layer);
        }
    }
}

void Roster::addAsker(const Bounds& box)
{
    m_ranks.push_back(size());
    m_bodies.push_back(size());
    m_boxes.push_back(box);
}

void Roster::add(const Frame& frame, std::span<const Bounds> boxes, Layer layer)
{
    for (BodyIndex body = 0; body < boxes.size(); ++body) {
        if (frame.bodies[body].layer != layer)
            continue;
        m_ranks[body] = size();
        m_bodies.push_back(body);
        m_boxes.push_back(boxes[body]);
        m_layers.push_back(layer);
    }
}

} // namespace gridtune
