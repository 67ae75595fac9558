#include "core/scene/volume_stage.hpp"

#include "core/scene/stand_in.hpp"

namespace gridtune {

std::vector<BodyPair> passingVolume(const Frame& frame, Volume volume, std::span<const BodyPair> boxPairs)
{
    if (volume == Volume::Aabb)
        return {boxPairs.begin(), boxPairs.end()};

    // The volume's test and the exact one round differently, so shapes that only just touch could
    // pass one and not the other. Both measure from the shapes, so this is a thousand times either error.
    constexpr double slack = 0x1p-40;
    std::vector<std::unique_ptr<const StandIn>> standIns(frame.bodies.size());
    const auto standInFor = [&](std::uint32_t body) -> const StandIn& {
        if (!standIns[body])
            standIns[body] = std::make_unique<const StandIn>(frame.bodies[body].geometry, frame.dimensions(),
                                                             volume, slack);
        return *standIns[body];
    };
    std::vector<BodyPair> passing;
    std::ranges::copy_if(boxPairs, std::back_inserter(passing),
                         [&](BodyPair pair) { return standInFor(pair.a).overlaps(standInFor(pair.b)); });
    return passing;
}

} // namespace gridtune
