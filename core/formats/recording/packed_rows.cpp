#include "core/formats/recording/packed_rows.hpp"

#include <numbers>

namespace gridtune {

PackedRows::Extent PackedRows::extentOf(const RecordedShape& shape, int axis)
{
    if (const Ball* ball = std::get_if<Ball>(&shape))
        return {ball->center[axis], ball->radius};
    return {std::get<Bounds>(shape).min[axis], std::get<Bounds>(shape).max[axis]};
}

void PackedRows::add(const RecordedShape& shape, double angle, Label label)
{
    label.isBox = std::holds_alternative<Bounds>(shape);
    if (angle != 0) {
        m_angles.resize(m_rows.size());
        m_angles.push_back(angle);
    }
    m_rows.push_back({extentOf(shape, 0), extentOf(shape, 1), label});
    if (m_is3d)
        m_z.push_back(extentOf(shape, 2));
}

RecordedShape PackedRows::shapeOf(std::uint32_t row) const
{
    const auto& [x, y, label] = m_rows[row];
    const Extent z = m_is3d ? m_z[row] : Extent{};
    if (label.isBox)
        return Bounds{{x[0], y[0], z[0]}, {x[1], y[1], z[1]}};
    return Ball{{x[0], y[0], z[0]}, x[1]};
}

Geometry PackedRows::geometryOf(std::uint32_t row) const
{
    const RecordedShape shape = shapeOf(row);
    if (const Ball* ball = std::get_if<Ball>(&shape))
        return *ball;
    const auto& box = std::get<Bounds>(shape);
    if (angleOf(row) == 0)
        return box;
    return gridtune::geometryOf({.kind = ShapeKind::Box, .size = sizeOf(box), .angle = angleOf(row)},
                                centerOf(box));
}

Bounds PackedRows::boundsOf(std::uint32_t row) const
{
    const RecordedShape shape = shapeOf(row);
    if (const Ball* ball = std::get_if<Ball>(&shape))
        return grown({ball->center, ball->center}, ball->radius);
    const auto& box = std::get<Bounds>(shape);
    if (angleOf(row) == 0)
        return box;
    const Point half = sizeOf(box) * 0.5;
    const Point corner = rotated(half, angleOf(row));
    const Point next = rotated({-half.x, half.y}, angleOf(row));
    return translated(united(spanning(corner, corner * -1.0), spanning(next, next * -1.0)), centerOf(box));
}

void PackedRows::replaceY(const std::deque<Extent>& extents)
{
    for (std::size_t row = 0; row < m_rows.size(); ++row)
        m_rows[row].y = extents[row];
}

void PackedRows::convertAnglesFromRadians()
{
    for (double& angle : m_angles)
        angle = angle / std::numbers::pi * 180;
}

} // namespace gridtune
