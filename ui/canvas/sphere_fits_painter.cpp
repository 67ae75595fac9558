#include "ui/canvas/sphere_fits_painter.hpp"

#include "core/scene/bounding_volume.hpp"
#include "ui/canvas/tag.hpp"
#include "ui/theme/text.hpp"

#include <QObject>

namespace gridtune::ui {

void paintSphereFits(const PaintContext& context, const Geometry& shape)
{
    const auto& [painter, view, colors] = context;
    // In the order of SphereFit.
    const std::array titles{QObject::tr("Box centre, radius %1"), QObject::tr("Ritter, radius %1"),
                            QObject::tr("Minimal, radius %1")};
    const std::array pens{QPen(colors.bad, 1.5, Qt::DashLine), QPen(colors.lit, 3, Qt::DotLine),
                          QPen(colors.good, 1.5)};
    painter.setRenderHint(QPainter::Antialiasing);
    std::array<QPointF, 3> feet;
    std::array<QString, 3> names;
    painter.setBrush(Qt::NoBrush);
    for (int index = 2; index >= 0; --index) {
        const Ball ball = ballAround(shape, static_cast<SphereFit>(index));
        const double radius = ball.radius * view.scale();
        painter.setPen(pens[index]);
        painter.drawEllipse(view.toScreen(ball.center), radius, radius);
        // Each name stands outside its circle at another angle, since the circles may coincide.
        names[index] = titles[index].arg(roughText(ball.radius));
        const QPointF outward = QLineF::fromPolar(radius, std::array{160, 20, -20}[index]).p2();
        const QSizeF size = tagSize(context, names[index]);
        feet[index] =
            view.toScreen(ball.center) + outward +
            QPointF(std::copysign(size.width() / 2, outward.x()), outward.y() > 0 ? size.height() : 0);
    }
    for (std::size_t index = 0; index < feet.size(); ++index)
        paintTag(context, feet[index], names[index], pens[index].color());
}

} // namespace gridtune::ui
