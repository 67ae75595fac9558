#pragma once

// What a click, a band or an eraser on the picture means.

#include "core/scene/editing/selection.hpp"

namespace gridtune {

/// The searches that the query with this index makes in the frame shown: none while it is hidden or its
/// carrier is absent, and up to `most` if a layer carries it.
std::vector<Query::Form> formsInSight(const Scene& scene, std::size_t query, const Sight& sight,
                                      std::size_t most = 1);

/// The objects in sight that touch `area`, the emitters that stand within `emitterReach` of it, and the
/// queries whose line it meets. A query that a layer carries is everywhere, so no area selects it.
Selection selectTouching(const Scene& scene, const Sight& sight, const Geometry& area, double emitterReach);
/// Of the silhouettes under a click, it means the one for which this is least: the smallest and nearest.
double pickRank(const Geometry& seen, Point click);
/// Each thing that a click there may mean, the likeliest first: emitters, the smallest object, the object
/// that a horde covers, and queries.
std::vector<Selection> thingsAt(const Scene& scene, const Sight& sight, const Ball& area,
                                double emitterReach);
/// The object there that a link is meant for, apart from those `passedOver`. Chasers come last, since they
/// cover the object that they chase.
std::optional<std::size_t> linkTargetAt(const Scene& scene, const Sight& sight, const Ball& area,
                                        const Selection& passedOver = {});

} // namespace gridtune
