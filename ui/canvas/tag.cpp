#include "ui/canvas/tag.hpp"

namespace gridtune::ui {
namespace {

constexpr int padding = 10;
constexpr int longestTag = 36;

} // namespace

QString labelOf(const PaintContext& context, const QString& text, int letters)
{
    QString label = text.simplified();
    label.removeIf(
        [](QChar letter) { return letter.category() == QChar::Other_Control || letter.unicode() >= 0xFFFE; });
    const QFontMetrics metrics = context.painter.fontMetrics();
    return metrics.elidedText(label, Qt::ElideRight, letters * metrics.horizontalAdvance(u'0'));
}

void paintPlate(const PaintContext& context, const QRectF& box)
{
    context.painter.setRenderHint(QPainter::Antialiasing);
    context.painter.setPen(Qt::NoPen);
    context.painter.setBrush(mixed(context.colors.canvas, context.colors.panel, 0.7));
    context.painter.drawRoundedRect(box, 6, 6);
}

QSizeF tagSize(const PaintContext& context, const QString& text)
{
    return context.painter.fontMetrics().size(Qt::TextSingleLine, labelOf(context, text, longestTag)) +
           QSize(padding, 2);
}

QRectF tagBox(const PaintContext& context, QPointF foot, const QString& text)
{
    const QSizeF size = tagSize(context, text);
    const QSizeF room = (context.view.size() - size).expandedTo({0, 0});
    return {{std::clamp(foot.x() - size.width() / 2, 0.0, room.width()),
             std::clamp(foot.y() - size.height(), 0.0, room.height())},
            size};
}

QPointF freeFoot(const PaintContext& context, const QRectF& subject, const QString& text,
                 std::span<const QRectF> taken)
{
    constexpr double gap = 6;
    const QSizeF size = tagSize(context, text);
    const QPointF beside((subject.width() + size.width()) / 2 + gap, 0);
    const QPointF middle = subject.center() + QPointF(0, size.height() / 2);
    const auto isFree = [&](QPointF foot) {
        return std::ranges::none_of(
            taken, [&](const QRectF& box) { return box.intersects(tagBox(context, foot, text)); });
    };
    QPointF above(middle.x(), subject.top() - gap);
    for (const QPointF foot : {above, middle - beside, middle + beside,
                               QPointF(middle.x(), subject.bottom() + gap + size.height())}) {
        if (isFree(foot))
            return foot;
    }
    while (above.y() > size.height() && !isFree(above))
        above.ry() -= gap;
    return above;
}

void paintTag(const PaintContext& context, QPointF foot, const QString& text, const QColor& color)
{
    const QRectF box = tagBox(context, foot, text);
    paintPlate(context, box);
    context.painter.setPen(color);
    context.painter.drawText(box, Qt::AlignCenter, labelOf(context, text, longestTag));
}

} // namespace gridtune::ui
