#include "core/targets/frame_input.hpp"

#include "core/base/large_pages.hpp"

namespace gridtune {

std::vector<Bounds> boxesOf(const Frame& frame)
{
    std::vector<Bounds> boxes;
    reserveForFrame(boxes, frame.bodies.size());
    for (const Body& body : frame.bodies)
        boxes.push_back(boundsOf(body));
    return boxes;
}

Placements::Placements(const Frame& frame)
{
    for (const Body& body : frame.bodies) {
        if (body.isStored())
            m_boxes.emplace_back(body.slot, boundsOf(body));
    }
    std::ranges::sort(m_boxes, {}, &std::pair<Id, Bounds>::first);
}

const Bounds* Placements::boxOf(Id slot) const
{
    const auto found = std::ranges::lower_bound(m_boxes, slot, {}, &std::pair<Id, Bounds>::first);
    return found != m_boxes.end() && found->first == slot ? &found->second : nullptr;
}

FrameInput::FrameInput(const Frame& source, const Placements* before) : frame(source), boxes(boxesOf(source))
{
    std::size_t stored = 0;
    std::size_t still = 0;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Body& body = frame.bodies[index];
        if (!body.isStored())
            continue;
        const Bounds* was = before ? before->boxOf(body.slot) : nullptr;
        ++stored;
        still += static_cast<std::size_t>(was && *was == boxes[index]);
    }
    upkeep = {.removals = before ? before->size() - still : 0, .insertions = stored - still};
}

} // namespace gridtune
