#include "core/scene/recorded_travel.hpp"

#include <unordered_map>

namespace gridtune {
namespace {

/// Where each object of one recorded frame is. The frame is read when it is first needed.
class RecordedPlaces {
public:
    RecordedPlaces(const FrameSource& source, int frame) : m_source(source), m_frame(frame) {}

    /// `hint` is the object's index in a later frame, which most games keep.
    std::optional<Point> of(Id slot, std::size_t hint)
    {
        if (m_frame < 0)
            return std::nullopt;
        if (!m_bodies)
            m_bodies = m_source.bodiesIn(m_frame);
        const std::vector<Body>& bodies = *m_bodies;
        if (hint < bodies.size() && bodies[hint].slot == slot)
            return anchorOf(bodies[hint].geometry);
        for (std::size_t i = m_indices.size(); i < bodies.size(); ++i)
            m_indices.emplace(bodies[i].slot, i);
        const auto found = m_indices.find(slot);
        return found == m_indices.end() ? std::nullopt
                                        : std::optional(anchorOf(bodies[found->second].geometry));
    }

private:
    const FrameSource& m_source;
    int m_frame;
    std::optional<std::vector<Body>> m_bodies;
    std::unordered_map<Id, std::size_t> m_indices;
};

/// The axis along which a body has jumped across most of the world, if there is one.
std::optional<int> axisOfJump(Point travel, const Bounds& world)
{
    for (int axis = 0; axis < dimensionsOf(world); ++axis) {
        if (std::abs(travel[axis]) > 0.75 * sizeOf(world)[axis])
            return axis;
    }
    return std::nullopt;
}

} // namespace

void addRecordedTravel(Frame& frame, const FrameSource& source, std::uint32_t layers)
{
    RecordedPlaces before(source, frame.index - 1);
    RecordedPlaces earlier(source, frame.index - 2);
    // Only a stray can come further, as one does that a game has parked in a pool far away.
    const double longest = 2 * lengthOf(sizeOf(source.boundsWithoutStrays()));
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        Body& body = frame.bodies[i];
        const auto from = (layers >> body.layer & 1U) != 0 ? before.of(body.slot, i) : std::nullopt;
        if (!from || lengthOf(anchorOf(body.geometry) - *from) > longest)
            continue;
        body.travel = anchorOf(body.geometry) - *from;
        // A recording does not say what has wrapped. Such an object was heading the other way, and slowly.
        if (const auto axis = axisOfJump(body.travel, frame.world)) {
            const double jump = body.travel[*axis];
            const double step = (*from - earlier.of(body.slot, i).value_or(*from))[*axis];
            if (step * jump < 0 && std::abs(step) < std::abs(jump) / 4)
                body.travel = {};
        }
    }
}

} // namespace gridtune
