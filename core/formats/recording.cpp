#include "core/formats/recording.hpp"

namespace gridtune {
namespace {

Geometry geometryOf(const Sample& sample)
{
    return std::visit([](const auto& shape) { return Geometry(shape); }, sample.shape);
}

} // namespace

Recording::Recording(Contents contents)
    : m_contents(std::move(contents)), m_bounds(boundsOf(geometryOf(m_contents.samples.front())))
{
    std::vector<Sample>& samples = m_contents.samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (i == 0 || samples[i].frame != samples[i - 1].frame)
            m_starts.push_back(i);
        if (m_contents.ids.empty())
            samples[i].slot = static_cast<Id>(i - m_starts.back());
        m_slotCount = std::max(m_slotCount, samples[i].slot + 1);
        m_bounds = united(m_bounds, boundsOf(geometryOf(samples[i])));
    }
    m_starts.push_back(samples.size());
}

double Recording::numberOf(int frame) const
{
    return m_contents.numbered ? m_contents.samples[m_starts[frame]].frame : frame;
}

std::string Recording::nameOf(Id slot) const
{
    return m_contents.ids.empty() ? std::to_string(slot) : m_contents.ids[slot];
}

std::vector<Body> Recording::bodiesIn(int frame) const
{
    std::vector<Body> bodies;
    bodies.reserve(m_starts[frame + 1] - m_starts[frame]);
    for (std::size_t i = m_starts[frame]; i < m_starts[frame + 1]; ++i) {
        const Sample& sample = m_contents.samples[i];
        bodies.push_back({geometryOf(sample), sample.slot, sample.layer, Origin::Recording});
    }
    return bodies;
}

} // namespace gridtune
