#include "core/tuning/sweep_table.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

std::string figuresOf(const Tuning& tuning, const SweepRow& row)
{
    const auto& [sweep, recommendation] = tuning;
    if (!row.works())
        return ",,,,,,,,0";
    const double best = recommendation.bestCost;
    const std::string counts = row.totals
                                   ? fmt::format("{},{},{},{}", row.totals->cells, row.totals->entries,
                                                 row.totals->tests, row.sampledMisses.missed)
                                   : ",,," + (sweep.code ? std::to_string(row.sampledMisses.missed) : "");
    return fmt::format("{:.6g},{},{:d},{},{},{:d}", row.cost, unitNames.of(sweep.costUnit()), row.measured,
                       best > 0 ? fmt::format("{:.4g}", row.cost / best) : "", counts,
                       row.setting == recommendation.recommended.setting);
}

} // namespace

std::string sweepCsv(const Tuning& tuning)
{
    const Sweep& sweep = tuning.sweep;
    std::string text;
    for (const SweepAxis& axis : sweep.axes)
        text += csvField(axis.parameter.name) + ',';
    text += "cost,unit,measured,ratio,nodes,entries,tests,missed,advised\n";
    for (const SweepRow& row : sweep.range()) {
        for (const SweepAxis& axis : sweep.axes)
            text += csvField(valueOf(axis.parameter, row.setting).text()) + ',';
        text += figuresOf(tuning, row) + '\n';
    }
    return text;
}

} // namespace gridtune
