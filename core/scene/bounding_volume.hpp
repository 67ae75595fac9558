#pragma once

#include "core/scene/frame.hpp"
#include "core/scene/projection.hpp"
#include "core/scene/volume.hpp"

#include <gridtune/convex.hpp>

namespace gridtune {

/// One of the library's bounding volumes, fitted to a shape of a scene.
class BoundingVolume {
public:
    /// The volume must exist in that dimension. It is wider by `slack` times the shape's own size.
    BoundingVolume(const Geometry& shape, int dimensions, Volume volume, double slack = 0);
    /// Around the body's whole path, if it is swept.
    BoundingVolume(const Body& body, int dimensions, Volume volume, double slack = 0);

    /// `other` must be of the same volume and dimension.
    bool overlaps(const BoundingVolume& other) const;
    /// Its area or volume.
    double measure() const;
    /// As a game would store it, in float.
    std::size_t bytes() const;
    Geometry silhouette(const Projection& projection) const;

    /// Calls `visit` with the library's own type, which is measured from a point of the shape.
    template <class Visit>
    auto visit(const Visit& visit) const
    {
        return std::visit(visit, m_fitted);
    }

    using Fitted =
        std::variant<Box<2, double>, Sphere<2, double>, OrientedBox<2, double>, Dop<2, double>, Hull<double>,
                     Box<3, double>, Sphere<3, double>, OrientedBox<3, double>, Dop<3, double>>;

private:
    /// Volumes are fitted and tested about this, so that shapes far from zero keep their digits.
    Point m_at;
    Fitted m_fitted;
};

enum class SphereFit { BoxCenter, Ritter, Minimal };

/// Around the shape's points, and then grown by its radius.
Ball ballAround(const Geometry& shape, SphereFit fit);

} // namespace gridtune
