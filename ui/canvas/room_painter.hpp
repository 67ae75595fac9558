#pragma once

// What a 3D scene's objects stand in: the world's walls, the cells and the slice.

#include "ui/canvas/cell_painter.hpp"

namespace gridtune::ui {

struct Room {
    Bounds world;
    int upAxis = 2;
};

/// All twelve, in pixels.
void addEdges(QList<QLineF>& lines, const Bounds& box, const ViewTransform& view);
/// The side of `box` across `axis` that faces the viewer, or the one that faces away.
Bounds sideOf(Bounds box, int axis, const ViewTransform& view, bool facing);

/// The three far sides of the world, and its edges.
void paintWalls(const PaintContext& context, const Room& room);
/// The edges of the leaves that hold objects, unless they are too many to tell apart.
void paintLeafBoxes(const PaintContext& context, const RegionsInWorld& cells);
/// A see-through pane, with what `paintCells` draws cut to it.
void paintSlice(const PaintContext& context, const Room& room, const std::function<void()>& paintCells);
/// The way that each axis points, in the top left corner.
void paintCompass(const PaintContext& context);

} // namespace gridtune::ui
