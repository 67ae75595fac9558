#include "core/scene/volume_stage.hpp"

#include "core/scene/stand_in.hpp"

namespace gridtune {

VolumeStage::VolumeStage(const Frame& frame, Volume volume)
    : m_frame(frame), m_volume(volume), m_standIns(volume == Volume::Aabb ? 0 : frame.bodies.size())
{
}

VolumeStage::~VolumeStage() = default;

bool VolumeStage::volumesOverlap(BodyPair pair)
{
    return standInFor(pair.a).overlaps(standInFor(pair.b));
}

const StandIn& VolumeStage::standInFor(BodyIndex body)
{
    // The volume's test and the exact one round differently, so shapes that only just touch could
    // pass one and not the other. Both measure from the shapes, so this is a thousand times either error.
    constexpr double slack = 0x1p-40;
    if (!m_standIns[body])
        m_standIns[body] = std::make_unique<const StandIn>(m_frame.bodies[body].geometry,
                                                           m_frame.dimensions(), m_volume, slack);
    return *m_standIns[body];
}

} // namespace gridtune
