#include "core/scene/simulation/play_state.hpp"

#include "core/scene/object_motion.hpp"

namespace gridtune {

std::size_t PlayState::bytes() const
{
    std::size_t sum = (barrage ? barrage->bytes() : sizeof(PlayState)) + chasers.size() * sizeof(Placement) +
                      hasVanished.size() / 8 + slotPool.bytes() + vanishing.size() * sizeof(BodyIdentity);
    for (const EmitterState& emitter : emitters)
        sum += sizeof(EmitterState) + emitter.shots.size() * sizeof(Shot) +
               emitter.chasers.size() * sizeof(EmittedChaser);
    return sum;
}

std::optional<Placement> placementOf(const PreparedScene& prepared, const PlayState& state,
                                     std::uint32_t object, int frame, Travel travel)
{
    const Object& own = *prepared.scene->objects[object];
    if (!own.livesIn(frame) || (!state.hasVanished.empty() && state.hasVanished[object]))
        return std::nullopt;
    if (std::holds_alternative<Chase>(own.guidance)) {
        const Placement& now =
            state.chasers[std::ranges::lower_bound(prepared.chasers, object) - prepared.chasers.begin()];
        return travel == Travel::Wanted ? now : Placement{now.at};
    }
    const auto* attachment = std::get_if<Attachment>(&own.guidance);
    if (!attachment)
        return placementIn(own, boundsOf(prepared.shapes[object]), prepared.scene->arena(), frame, travel);

    auto carrier = placementOf(prepared, state, prepared.objectOf(attachment->carrier), frame,
                               frame > own.start ? travel : Travel::Ignored);
    if (carrier)
        carrier->at = carrier->at + own.at;
    return carrier;
}

} // namespace gridtune
