#pragma once

#include "core/scene/editing/selection.hpp"
#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

/// The frame's queries, with their results. Of too many to tell apart, it draws an even sample of each kind.
void paintQueries(const PaintContext& context, const Frame& frame, const QueryResults& results,
                  const Sight& sight);
/// One query in bold, with a mark on each of `hits`.
void paintQuery(const PaintContext& context, const Frame& frame, const Query& query,
                std::span<const QueryHit> hits, const QColor& color);
/// Of the queries that `paintQueries` draws, the one whose line is nearest to `pixel`, if any is within reach
/// of a click.
std::optional<std::size_t> queryAt(const Frame& frame, const ViewTransform& view, QPointF pixel,
                                   const Sight& sight = {});

} // namespace gridtune::ui
