#pragma once

#include "core/scene/shape.hpp"
#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

/// The three spheres that can be fitted around a shape, each with its name and radius.
void paintSphereFits(const PaintContext& context, const Geometry& shape);

} // namespace gridtune::ui
