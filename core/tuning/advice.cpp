#include "core/tuning/advice.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {
namespace {

using Rows = std::vector<const Row*>;

bool canBeGiven(const Sweep& sweep, const Row& row)
{
    return row.works() && row.setting.maxDepth >= sweep.target->leastDepth;
}

bool isUnsplit(const Sweep& sweep, const Row& row)
{
    return row.total.cells == static_cast<double>(sweep.sample.frames.size());
}

/// The rows that are allowed, or failing those, the ones that lose least.
Rows candidatesIn(const Sweep& sweep, const Row& current)
{
    Rows rows;
    for (const Row& row : sweep.range())
        rows.push_back(&row);
    if (std::ranges::count(rows, &current) == 0)
        rows.push_back(&current);
    std::erase_if(rows, [&](const Row* row) { return !sweep.isSettled(*row) || !canBeGiven(sweep, *row); });

    double bearable = HUGE_VAL;
    for (const Row* row : rows)
        bearable = std::min(bearable, std::max(sweep.options.maxMissed, row->knownLoss().percent()));
    std::erase_if(rows, [&](const Row* row) { return row->knownLoss().percent() > bearable; });
    return rows;
}

/// In steps of one depth, or of twice the limit.
double distanceBetween(Setting a, Setting b)
{
    return std::hypot(a.maxDepth - b.maxDepth, std::log2(static_cast<double>(a.cellLimit) / b.cellLimit));
}

/// The row that is nearest to all the others, so that a somewhat different scene is still on the
/// plateau. It comes from the better half, so that timing it again does not push it off.
const Row& middleOf(const Rows& plateau, double bestCost)
{
    const auto rankOf = [&](const Row* row) {
        double distance = 0;
        for (const Row* other : plateau)
            distance += distanceBetween(row->setting, other->setting);
        return std::tuple(row->cost > bestCost * std::sqrt(nearTie), distance, row->cost);
    };
    return **std::ranges::min_element(plateau, {}, rankOf);
}

/// Whether nine in ten of the cells that cover the world at the row's max depth are there.
bool isUniform(const Sweep& sweep, const Row& row)
{
    const double columns = std::ldexp(1.0, row.setting.maxDepth);
    const int dimensions = dimensionsOf(sweep.world);
    double covering = 1;
    for (int axis = 0; axis < dimensions; ++axis) {
        // The grid's root is square, and the part of it beyond the world stays coarse.
        const double share =
            sweep.target->isModel ? 1 : sizeOf(sweep.world)[axis] / longestSideOf(sweep.world);
        covering *= std::ceil(columns * share);
    }
    const double cells = row.total.cells / static_cast<double>(sweep.sample.frames.size());
    const double leaves = cells - (cells - 1) / (1 << dimensions);
    return row.setting.maxDepth >= 3 && leaves >= 0.9 * covering;
}

void findRival(const Sweep& sweep, const Rows& plateau, Advice& advice)
{
    const bool scanWins =
        sweep.scanEstimate > 0
            ? sweep.scanEstimate < advice.recommended.estimate
            : std::ranges::any_of(plateau, [&](const Row* row) { return isUnsplit(sweep, *row); });
    if (scanWins) {
        advice.rival = Rival::PlainScan;
        return;
    }
    const auto uniform =
        std::ranges::find_if(plateau, [&](const Row* row) { return isUniform(sweep, *row); });
    if (uniform != plateau.end()) {
        advice.rival = Rival::UniformGrid;
        advice.uniformDepth = (*uniform)->setting.maxDepth;
    }
}

/// Whether some trees split, and none of those is allowed.
bool cannotSplit(const Sweep& sweep)
{
    bool anySplits = false;
    for (const Row& row : sweep.range()) {
        if (!canBeGiven(sweep, row) || isUnsplit(sweep, row))
            continue;
        if (isAllowed(sweep, row))
            return false;
        anySplits = true;
    }
    return anySplits;
}

} // namespace

bool isAllowed(const Sweep& sweep, const Row& row)
{
    return canBeGiven(sweep, row) && row.knownLoss().percent() <= sweep.options.maxMissed;
}

Result<Advice> advise(const Sweep& sweep, Setting current)
{
    const Row& now = *sweep.find(current);
    Rows plateau = candidatesIn(sweep, now);
    if (plateau.empty())
        return fail(fmt::format("{} cannot be given a max depth below {}, and no other setting is left",
                                sweep.target->name, sweep.target->leastDepth));
    const double bestCost = (*std::ranges::min_element(plateau, {}, &Row::cost))->cost;
    std::erase_if(plateau, [&](const Row* row) { return row->cost > bestCost * nearTie; });
    // No change among near-ties is worth making, unless it loses less.
    Rows choices = plateau;
    const bool isNearTie = std::ranges::count(plateau, &now) > 0;
    if (isNearTie)
        std::erase_if(
            choices, [&](const Row* row) { return row->knownLoss().percent() >= now.knownLoss().percent(); });

    Advice advice{.current = now,
                  .recommended = choices.empty() ? now : middleOf(choices, bestCost),
                  .keep = isNearTie && now.knownLoss().missed == 0,
                  .bestCost = bestCost,
                  .cannotSplit = cannotSplit(sweep)};
    for (const Row& row : sweep.range()) {
        if (std::ranges::count(plateau, &row) > 0)
            advice.plateau.push_back(row.setting);
    }
    // The shape of the target's tree says nothing of a program that reports its own cost.
    if (sweep.unit != Unit::Reported && !advice.cannotSplit)
        findRival(sweep, plateau, advice);
    return advice;
}

} // namespace gridtune
