#pragma once

#include "core/scene/guidance.hpp"
#include "core/scene/query.hpp"
#include "core/scene/unknown_keys.hpp"

namespace gridtune {

enum class QueryType { Overlap, Ray, First, Nearest };
inline constexpr Names<QueryType, 4> queryTypeNames{{"overlap", "ray", "first", "nearest"}};

struct OverlapForm {
    Shape shape{ShapeKind::Circle, 100}; ///< A point, a circle or an upright box, about `at`.

    bool operator==(const OverlapForm&) const = default;
};

struct RayForm {
    Point to{200, 0}; ///< Its end, measured from `at`.
    bool stopsAtFirst = false;
    /// It keeps its length and points at this object, while that is there.
    std::optional<Name> aimAt{};

    bool operator==(const RayForm&) const = default;
};

struct NearestForm {
    int count = 1;
    std::optional<double> range{};

    bool operator==(const NearestForm&) const = default;
};

/// Every body of this layer carries the query.
struct EachOfLayer {
    Layer layer = 0;

    bool operator==(const EachOfLayer&) const = default;
};

/// A query that a scene makes in every frame: in one place, from one object, or from each object of a layer.
struct SceneQuery {
    using Form = std::variant<OverlapForm, RayForm, NearestForm>;
    using Carrier = std::variant<std::monostate, Attachment, EachOfLayer>;

    Name id{};
    Form form{};
    Point at{};        ///< Measured from the carrier, if there is one.
    Carrier carrier{}; ///< Which the query never finds.
    Layer layer = 0;   ///< It finds the layers that collide with this one.
    UnknownKeys unknownKeys{};

    QueryType type() const;
    /// The search that it makes from `place`. `aim` is where the object that a ray aims at stands.
    Query::Form formAt(Point place, std::optional<Point> aim = {}) const;

    bool operator==(const SceneQuery&) const = default;
};

} // namespace gridtune
