#include "core/scene/editing/picking.hpp"

#include "core/scene/contact.hpp"

#include <ranges>

namespace gridtune {
namespace {

/// Whether `area` meets the edge of a convex silhouette.
bool touchesBorder(const Geometry& area, const Geometry& seen)
{
    const Bounds around = boundsOf(area);
    return touches(area, seen) && std::ranges::any_of(std::views::iota(0U, 4U), [&](unsigned corner) {
               return !touches(Ball{Projection().flat(cornerOf(around, corner))}, seen);
           });
}

bool touchesLineOf(const Query::Form& form, const Geometry& area, const Projection& projection)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&form))
        return touchesBorder(area, projection.flat(overlap->shape));
    if (const auto* ray = std::get_if<RayQuery>(&form))
        return touches(
            area, geometryOf({.kind = ShapeKind::Polyline,
                              .points = {projection.flat(ray->ray.from), projection.flat(ray->ray.to)}}));
    const auto& nearest = std::get<NearestQuery>(form);
    const Point at = projection.flat(nearest.at);
    return touches(area, Ball{at}) ||
           (std::isfinite(nearest.range) && touchesBorder(area, Ball{at, nearest.range}));
}

std::optional<std::size_t> smallestOf(const std::set<std::size_t>& objects, const Scene& scene,
                                      const Sight& sight, Point click)
{
    if (objects.empty())
        return std::nullopt;
    const Locator locator = sight.locatorIn(scene);
    return std::ranges::min(objects, {}, [&](std::size_t index) {
        return pickRank(sight.projection.flat(locator.geometryOf(index).value()), click);
    });
}

std::optional<std::size_t> smallestNonChaserOf(std::set<std::size_t> objects, const Scene& scene,
                                               const Sight& sight, Point click)
{
    std::erase_if(objects,
                  [&](std::size_t i) { return std::holds_alternative<Chase>(scene.objects[i]->guidance); });
    return smallestOf(objects, scene, sight, click);
}

} // namespace

std::vector<Query::Form> formsInSight(const Scene& scene, std::size_t query, const Sight& sight,
                                      std::size_t most)
{
    const SceneQuery& own = scene.queries[query];
    std::vector<Query::Form> forms;
    if (!sight.shows(own))
        return forms;
    if (const auto form = sight.locatorIn(scene).formOf(own))
        forms.push_back(*form);
    if (!std::holds_alternative<EachOfLayer>(own.carrier) || !sight.played.frame)
        return forms;
    for (const Query& played : sight.played.frame->queries) {
        if (forms.size() < most && played.source && sight.played.scene->queries[*played.source].id == own.id)
            forms.push_back(played.form);
    }
    return forms;
}

Selection selectTouching(const Scene& scene, const Sight& sight, const Geometry& area, double emitterReach)
{
    const Locator locator = sight.locatorIn(scene);
    Selection selection;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const auto shown = sight.shows(scene.objects[i]->layer) ? locator.geometryOf(i) : std::nullopt;
        if (shown && touches(area, sight.projection.flat(*shown)))
            selection.objects.insert(selection.objects.end(), i);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        const auto place =
            sight.shows(scene.emitters[i].layer) ? locator.placeOf(scene.emitters[i]) : std::nullopt;
        if (place && touches(area, Ball{sight.projection.flat(*place), emitterReach}))
            selection.emitters.insert(i);
    }
    for (std::size_t i = 0; i < scene.queries.size(); ++i) {
        const auto form = sight.shows(scene.queries[i]) ? locator.formOf(scene.queries[i]) : std::nullopt;
        if (form && touchesLineOf(*form, area, sight.projection))
            selection.queries.insert(i);
    }
    return selection;
}

double pickRank(const Geometry& seen, Point click)
{
    const Bounds bounds = boundsOf(seen);
    return lengthOf(Projection().flat(sizeOf(bounds))) + lengthOf(centerOf(bounds) - click);
}

std::vector<Selection> thingsAt(const Scene& scene, const Sight& sight, const Ball& area, double emitterReach)
{
    const Selection near = selectTouching(scene, sight, area, emitterReach);
    const auto smallest = smallestOf(near.objects, scene, sight, area.center);
    const auto covered = smallestNonChaserOf(near.objects, scene, sight, area.center);
    std::vector<Selection> things;
    things.reserve(near.emitters.size() + near.queries.size() + 2);
    for (const std::size_t index : std::views::reverse(near.emitters))
        things.push_back({.emitters = {index}});
    if (smallest)
        things.push_back({.objects = {*smallest}});
    if (covered && covered != smallest)
        things.push_back({.objects = {*covered}});
    for (const std::size_t index : std::views::reverse(near.queries))
        things.push_back({.queries = {index}});
    return things;
}

std::optional<std::size_t> linkTargetAt(const Scene& scene, const Sight& sight, const Ball& area,
                                        const Selection& passedOver)
{
    std::set<std::size_t> near = selectTouching(scene, sight, area, 0).objects;
    std::erase_if(near, [&](std::size_t index) { return passedOver.objects.contains(index); });
    const auto covered = smallestNonChaserOf(near, scene, sight, area.center);
    return covered ? covered : smallestOf(near, scene, sight, area.center);
}

} // namespace gridtune
