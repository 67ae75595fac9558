#pragma once

#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

/// On one line, no wider than so many letters, and without the characters that XML cannot hold.
QString labelOf(const PaintContext& context, const QString& text, int letters);

/// The backing of something to be read over the scene.
void paintPlate(const PaintContext& context, const QRectF& box);
/// A few words on a plate, which stands on `foot` but stays on the canvas. Long text is cut short.
void paintTag(const PaintContext& context, QPointF foot, const QString& text, const QColor& color);
QRectF tagBox(const PaintContext& context, QPointF foot, const QString& text);
QSizeF tagSize(const PaintContext& context, const QString& text);
/// A place for a tag next to `subject` that covers none of `taken`, if the canvas has one.
QPointF freeFoot(const PaintContext& context, const QRectF& subject, const QString& text,
                 std::span<const QRectF> taken);

} // namespace gridtune::ui
