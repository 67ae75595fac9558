#pragma once

#include "ui/canvas/paint_context.hpp"
#include "ui/simulation/inquiry.hpp"

namespace gridtune::ui {

/// Lights the cells of an answer, and outlines its objects. With a `step`, only those of that step of its
/// trace.
void paintFindings(const PaintContext& context, const Findings& findings, std::optional<std::size_t> step);

} // namespace gridtune::ui
