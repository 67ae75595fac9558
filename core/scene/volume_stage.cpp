#include "core/scene/volume_stage.hpp"

#include "core/scene/bounding_volume.hpp"

namespace gridtune {

VolumeStage::VolumeStage(const Frame& frame, Volume volume)
    : m_frame(frame), m_volume(volume), m_volumes(volume == Volume::Aabb ? 0 : frame.bodies.size())
{
}

VolumeStage::~VolumeStage() = default;

bool VolumeStage::volumesOverlap(BodyPair pair)
{
    return volumeAround(pair.a).overlaps(volumeAround(pair.b));
}

const BoundingVolume& VolumeStage::volumeAround(BodyIndex body)
{
    // The volume's test and the exact one round differently, so shapes that only just touch could
    // pass one and not the other. Both measure from the shapes, so this is a thousand times either error.
    constexpr double slack = 0x1p-40;
    if (!m_volumes[body])
        m_volumes[body] = std::make_unique<const BoundingVolume>(m_frame.bodies[body], m_frame.dimensions(),
                                                                 m_volume, slack);
    return *m_volumes[body];
}

} // namespace gridtune
