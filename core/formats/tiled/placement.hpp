#pragma once

// Where Tiled draws a tile or an object, and the shape that it has there.

#include "core/formats/tiled/map.hpp"
#include "core/scene/object.hpp"

namespace gridtune::tiled {

/// An affine map of the plane.
struct Transform {
    Point origin{};
    Point xAxis{1, 0};
    Point yAxis{0, 1};

    Point ofOffset(Point offset) const { return xAxis * offset.x + yAxis * offset.y; }
    Point of(Point point) const { return origin + ofOffset(point); }
    /// `inner` is applied first.
    Transform operator*(const Transform& inner) const
    {
        return {of(inner.origin), ofOffset(inner.xAxis), ofOffset(inner.yAxis)};
    }
};

// Each leads from a tile's own pixels to those of its layer.
/// `cell` is a column and a row.
Transform transformOfCell(const TileUse& use, Point cell, Point cellSize);
Transform transformOfTileObject(const MapObject& object);

/// The shape and the place of `object`, which is neither a text nor a tile. `outer` leads from its layer or
/// its tile to the world. A shape that no kind fits after that, such as an unequal ellipse, is a polygon.
Object placed(const MapObject& object, const Transform& outer);

} // namespace gridtune::tiled
