#include "core/tuning/sweep.hpp"

namespace gridtune {

std::span<const SweepRow> Sweep::range() const
{
    std::size_t size = 1;
    for (const SweepAxis& axis : axes)
        size *= axis.values.size();
    return std::span(rows).first(size);
}

const SweepRow* Sweep::find(const Setting& setting) const
{
    const auto found = std::ranges::find(rows, setting, &SweepRow::setting);
    return found == rows.end() ? nullptr : &*found;
}

SweepRow* Sweep::find(const Setting& setting)
{
    const auto found = std::ranges::find(rows, setting, &SweepRow::setting);
    return found == rows.end() ? nullptr : &*found;
}

bool Sweep::canBeGiven(const SweepRow& row) const
{
    return row.works() && (!target || target->asRead(row.setting) == row.setting);
}

bool Sweep::isAllowed(const SweepRow& row) const
{
    return canBeGiven(row) && row.misses().percent() <= options.maxMissed;
}

std::vector<std::size_t> Sweep::eligibleRows(const Setting& current) const
{
    std::vector<std::size_t> eligible;
    double bearable = HUGE_VAL;
    const std::size_t inRange = range().size();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (canBeGiven(rows[index]) && (index < inRange || rows[index].setting == current)) {
            eligible.push_back(index);
            bearable = std::min(bearable, std::max(options.maxMissed, rows[index].misses().percent()));
        }
    }
    std::erase_if(eligible, [&](std::size_t index) { return rows[index].misses().percent() > bearable; });
    std::ranges::stable_sort(eligible, {}, [&](std::size_t index) { return rows[index].cost; });
    return eligible;
}

} // namespace gridtune
