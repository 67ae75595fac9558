#pragma once

#include "core/scene/editing/selection.hpp"
#include "ui/canvas/paint_context.hpp"
#include "ui/simulation/tunnel_watch.hpp"

namespace gridtune::ui {

/// Lightly, all that each swept body has covered since the frame before. In a crowd, lines stand for that.
void paintSweptPaths(const PaintContext& context, const Frame& frame, const Sight& sight);

/// The dashed path of each body that has tunnelled, with a cross where it touched the other.
void paintTunnels(const PaintContext& context, std::span<const TunnelMark> marks, const Sight& sight);

/// The two lines of that cross.
QList<QLineF> crossAt(QPointF center, double size);

} // namespace gridtune::ui
