#pragma once

#include "core/scene/frame.hpp"
#include "core/scene/volume.hpp"

namespace gridtune {

class BoundingVolume;

/// The test between a frame's boxes and its shapes. A body's volume is fitted when it is first needed.
class VolumeStage {
public:
    /// `frame` must outlive it.
    VolumeStage(const Frame& frame, Volume volume);
    ~VolumeStage();

    /// Whether the volumes of a box pair overlap too. Those of every pair that passes the exact test do.
    bool passes(BodyPair pair) { return m_volume == Volume::Aabb || volumesOverlap(pair); }

private:
    bool volumesOverlap(BodyPair pair);
    const BoundingVolume& volumeAround(BodyIndex body);

    const Frame& m_frame;
    Volume m_volume;
    std::vector<std::unique_ptr<const BoundingVolume>> m_volumes;
};

} // namespace gridtune
