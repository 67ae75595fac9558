#include "ui/simulation/viewpoint.hpp"

#include <cmath>

namespace gridtune::ui {

Point Slice::along(Point offset) const
{
    Point laid;
    laid[(axis + 1) % axisCount] = offset.x;
    laid[(axis + 2) % axisCount] = offset.y;
    return laid;
}

Point Slice::onto(Point point) const
{
    point[axis] = at;
    return point;
}

Viewpoint::Viewpoint(const Document& document) : m_document(document)
{
    connect(&document, &Document::replaced, this, [this] {
        m_sliceShares = diagonal(0.5, 3);
        setPreset(Preset::Orbit);
    });
}

Projection Viewpoint::projection() const
{
    if (!is3d())
        return {};
    const auto upright = [&](Point point) { return m_yUp ? Point{point.x, point.z, -point.y} : point; };
    return {upright(heading(m_yaw)), upright(heading(m_yaw + 90, 90 - m_pitch) * -1.0)};
}

void Viewpoint::setYUp(bool up)
{
    m_yUp = up;
    if (is3d())
        setPreset(m_preset);
    else
        emit changed();
}

void Viewpoint::setPreset(Preset preset)
{
    // In the order of Preset.
    constexpr std::array<std::pair<double, double>, 4> angles{{{32, 28}, {0, 90}, {0, 0}, {90, 0}}};
    const std::array facingAxes{upAxis(), upAxis(), m_yUp ? 2 : 1, 0};
    m_preset = preset;
    std::tie(m_yaw, m_pitch) = angles[static_cast<std::size_t>(preset)];
    m_sliceAxis = facingAxes[static_cast<std::size_t>(preset)];
    emit changed();
    emit jumped();
}

void Viewpoint::turn(double yaw, double pitch)
{
    m_preset = Preset::Orbit;
    m_yaw = std::fmod(m_yaw + yaw, 360);
    m_pitch = std::clamp(m_pitch + pitch, -90.0, 90.0);
    emit changed();
}

Slice Viewpoint::slice() const
{
    if (!is3d())
        return {};
    // Objects are painted at this coordinate, so it keeps only the digits that the slider can tell apart.
    const Bounds& world = m_document.scene().world;
    const double size = sizeOf(world)[m_sliceAxis];
    const double steps = std::pow(10, std::clamp(std::ceil(3 - std::log10(size)), 0.0, 15.0));
    const double at = std::round((world.min[m_sliceAxis] + size * sliceShare()) * steps) / steps;
    return {m_sliceAxis, std::clamp(at, world.min[m_sliceAxis], world.max[m_sliceAxis])};
}

void Viewpoint::setSliceShare(double share)
{
    m_sliceShares[m_sliceAxis] = std::clamp(share, 0.0, 1.0);
    emit changed();
}

void Viewpoint::setSliceAxis(int axis)
{
    m_sliceAxis = axis;
    emit changed();
}

void Viewpoint::setShowsVolumes(bool shown)
{
    m_showsVolumes = shown;
    emit changed();
}

void Viewpoint::setShowsSphereFits(bool shown)
{
    m_showsSphereFits = shown;
    emit changed();
}

void Viewpoint::setShowsQueries(bool shown)
{
    m_showsQueries = shown;
    emit changed();
}

void Viewpoint::setShowsLegend(bool shown)
{
    m_showsLegend = shown;
    emit changed();
}

void Viewpoint::setPresenting(bool presenting)
{
    m_isPresenting = presenting;
    emit changed();
    emit jumped();
}

} // namespace gridtune::ui
