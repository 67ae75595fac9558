#include "core/formats/recording/query_rows.hpp"

#include "core/base/limits.hpp"

#include <numeric>

namespace gridtune {
namespace {

constexpr Id noOwner = UINT32_MAX;
static_assert(limits::nearestCount <= UINT16_MAX);

tl::unexpected<Error> tooManyQueries(std::size_t line)
{
    return fail("the recording is " + overLimit(limits::queries, "queries in one frame"), {}, line);
}

} // namespace

Result<> QueryRows::add(const RowValues& values, std::uint16_t layer, std::size_t line)
{
    if (m_runs.empty() || m_runs.back().time != values.frame)
        m_runs.push_back({values.frame});
    if (++m_runs.back().rows > limits::queries)
        return tooManyQueries(line);
    m_rows.add(values.shape, values.angle,
               {static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(m_runs.size() - 1),
                values.id.empty() ? noOwner : m_ownerNames.numberOf(values.id), layer, values.kind});
    m_nearestCounts.push_back(values.nearestCount);
    return {};
}

std::vector<double> QueryRows::times() const
{
    std::vector<double> times(m_runs.size());
    std::ranges::transform(m_runs, times.begin(), &Run::time);
    return times;
}

Result<> QueryRows::sortIntoFrames(std::span<const std::uint32_t> frames, std::size_t frameCount)
{
    if (size() == 0)
        return {};
    m_starts.assign(frameCount + 1, 0);
    for (std::uint32_t row = 0; row < size(); ++row) {
        if (const PackedRows::Label& label = m_rows.labelOf(row);
            ++m_starts[frames[label.frame] + 1] > limits::queries)
            return tooManyQueries(label.line);
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    std::vector<std::uint32_t> nextPlace = m_starts;
    m_order.resize(size());
    for (std::uint32_t row = 0; row < size(); ++row)
        m_order[nextPlace[frames[m_rows.labelOf(row).frame]]++] = row;
    m_runs = {};
    return {};
}

void QueryRows::findOwners(const NameTable& ids, const PackedRows& objects,
                           std::span<const std::uint32_t> order, std::span<const std::uint32_t> starts)
{
    if (m_ownerNames.size() == 0)
        return;
    std::vector<Id> slotOf(m_ownerNames.size());
    for (std::uint32_t name = 0; name < slotOf.size(); ++name)
        slotOf[name] = ids.find(m_ownerNames.nameOf(name)).value_or(noOwner);
    std::vector<std::uint32_t> placeAfterLatest(ids.size());
    for (std::size_t frame = 0; frame + 1 < starts.size(); ++frame) {
        for (std::uint32_t place = starts[frame]; ids.size() > 0 && place < starts[frame + 1]; ++place)
            placeAfterLatest[objects.labelOf(order[place]).slot] = place + 1;
        for (std::uint32_t place = m_starts[frame]; place < m_starts[frame + 1]; ++place) {
            Id& owner = m_rows.labelOf(m_order[place]).slot;
            const std::uint32_t after =
                owner == noOwner || slotOf[owner] == noOwner ? 0 : placeAfterLatest[slotOf[owner]];
            owner = after > starts[frame] ? after - 1 - starts[frame] : noOwner;
        }
    }
    m_ownerNames = {};
}

std::vector<Query> QueryRows::queriesIn(int frame) const
{
    std::vector<Query> queries;
    if (size() == 0)
        return queries;
    queries.reserve(m_starts[frame + 1] - m_starts[frame]);
    for (std::uint32_t place = m_starts[frame]; place < m_starts[frame + 1]; ++place)
        queries.push_back(queryAt(m_order[place]));
    return queries;
}

Query QueryRows::queryAt(std::uint32_t row) const
{
    const PackedRows::Label& label = m_rows.labelOf(row);
    const std::optional<BodyIndex> owner = label.slot == noOwner ? std::nullopt : std::optional(label.slot);
    Geometry shape = m_rows.geometryOf(row);
    if (label.kind == RowKind::Overlap)
        return {OverlapQuery{std::move(shape)}, label.layer, owner};
    if (const auto* range = std::get_if<Ball>(&shape))
        return {NearestQuery{range->center, m_nearestCounts[row], range->radius}, label.layer, owner};
    const auto& [from, to] = std::get<Bounds>(shape);
    return {RayQuery{{from, to}, label.kind == RowKind::First}, label.layer, owner};
}

} // namespace gridtune
