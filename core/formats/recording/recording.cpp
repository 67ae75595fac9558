#include "core/formats/recording/recording.hpp"

namespace gridtune {

Recording::Recording(Contents contents)
    : m_contents(std::move(contents)),
      m_bounds(m_contents.order.empty() ? Bounds() : m_contents.rows.boundsOf(m_contents.order.front())),
      m_slotCount(m_contents.ids.size())
{
    for (const std::uint32_t row : m_contents.order)
        m_bounds = united(m_bounds, m_contents.rows.boundsOf(row));
    for (std::size_t frame = 1; frame < m_contents.starts.size(); ++frame)
        m_slotCount = std::max(m_slotCount, m_contents.starts[frame] - m_contents.starts[frame - 1]);
    m_strays = findStrays(m_contents.rows, m_contents.order, m_slotCount, m_bounds);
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
        const bool isPassive = m_contents.hasQueryColumn && label.kind == RowKind::Stored;
        bodies.push_back({m_contents.rows.geometryOf(row), label.slot, label.layer, Origin::Recording,
                          isPassive ? Role::Passive : Role::Active});
    }
    return bodies;
}

} // namespace gridtune
