#include "core/scene/frame_queries.hpp"

#include "core/base/limits.hpp"
#include "core/scene/playback.hpp"

namespace gridtune {
namespace {

void addSceneQuery(const PreparedScene& prepared, std::uint32_t index, Frame& frame)
{
    const SceneQuery& query = prepared.scene->queries[index];
    const auto bodyOf = [&](const Name& link) { return bodyOfObject(frame, prepared.objectOf(link)); };
    const auto placeOfBody = [&](BodyIndex body) { return anchorOf(frame.bodies[body].geometry); };

    const auto* ray = std::get_if<RayForm>(&query.form);
    const auto target = ray && ray->aimAt ? bodyOf(*ray->aimAt) : std::nullopt;
    const auto aim = target ? std::optional(placeOfBody(*target)) : std::nullopt;
    const auto addFrom = [&](std::optional<BodyIndex> owner) {
        const Point place = owner ? placeOfBody(*owner) + query.at : query.at;
        Query made{query.formAt(place, aim), query.layer, owner, index};
        frame.queries.push_back(frame.numbers == Numbers::Fixed ? roundedToFixed(std::move(made))
                                                                : std::move(made));
    };

    if (const auto* each = std::get_if<EachOfLayer>(&query.carrier)) {
        for (BodyIndex body = 0; body < frame.bodies.size(); ++body) {
            if (frame.bodies[body].layer == each->layer)
                addFrom(body);
        }
    } else if (const auto* attachment = std::get_if<Attachment>(&query.carrier)) {
        if (const auto carrier = bodyOf(attachment->carrier))
            addFrom(carrier);
    } else {
        addFrom(std::nullopt);
    }
}

} // namespace

Result<> addSceneQueries(const PreparedScene& prepared, Frame& frame)
{
    for (std::uint32_t i = 0; i < prepared.scene->queries.size(); ++i) {
        addSceneQuery(prepared, i, frame);
        if (frame.queries.size() > limits::queries)
            return fail(overLimit(limits::queries, "queries in one frame"), placeOf(frame));
    }
    return {};
}

} // namespace gridtune
