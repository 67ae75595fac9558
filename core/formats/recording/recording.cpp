#include "core/formats/recording/recording.hpp"

namespace gridtune {

void PackedRows::add(const RecordedShape& shape, Label label)
{
    const Ball* ball = std::get_if<Ball>(&shape);
    const Bounds packed = ball ? Bounds{ball->center, diagonal(ball->radius, 3)} : std::get<Bounds>(shape);
    label.isBox = ball == nullptr;
    m_rows.push_back({{packed.min.x, packed.max.x}, {packed.min.y, packed.max.y}, label});
    if (m_is3d)
        m_z.push_back({packed.min.z, packed.max.z});
}

Geometry PackedRows::geometryOf(std::uint32_t row) const
{
    const auto& [x, y, label] = m_rows[row];
    const Span z = m_is3d ? m_z[row] : Span{};
    if (label.isBox)
        return Bounds{{x[0], y[0], z[0]}, {x[1], y[1], z[1]}};
    return Ball{{x[0], y[0], z[0]}, x[1]};
}

Recording::Recording(Contents contents)
    : m_contents(std::move(contents)),
      m_bounds(boundsOf(m_contents.rows.geometryOf(m_contents.order.front()))),
      m_slotCount(m_contents.ids.size())
{
    for (const std::uint32_t row : m_contents.order)
        m_bounds = united(m_bounds, boundsOf(m_contents.rows.geometryOf(row)));
    for (std::size_t frame = 1; frame < m_contents.starts.size(); ++frame)
        m_slotCount = std::max(m_slotCount, m_contents.starts[frame] - m_contents.starts[frame - 1]);
}

double Recording::numberOf(int frame) const
{
    return m_contents.numbers.empty() ? frame : m_contents.numbers[frame];
}

std::string Recording::nameOf(Id slot) const
{
    return m_contents.ids.size() == 0 ? std::to_string(slot) : std::string(m_contents.ids.nameOf(slot));
}

std::vector<Body> Recording::bodiesIn(int frame) const
{
    const std::uint32_t first = m_contents.starts[frame];
    const std::uint32_t count = m_contents.starts[frame + 1] - first;
    std::vector<Body> bodies;
    bodies.reserve(count);
    for (std::uint32_t place = 0; place < count; ++place) {
        const std::uint32_t row = m_contents.order[first + place];
        const PackedRows::Label& label = m_contents.rows.labelOf(row);
        bodies.push_back({m_contents.rows.geometryOf(row), m_contents.ids.size() == 0 ? place : label.slot,
                          label.layer, Origin::Recording});
    }
    return bodies;
}

} // namespace gridtune
