#include "core/tuning/sweep_table.hpp"

#include <fmt/format.h>

namespace gridtune {

std::string sweepCsv(const Tuning& tuning)
{
    const auto& [sweep, advice] = tuning;
    std::string text = "max_depth,cell_limit,cost,unit,measured,ratio,nodes,entries,tests,missed,advised\n";
    for (const Row& row : sweep.range()) {
        text += fmt::format("{},{},", row.setting.maxDepth, row.setting.cellLimit);
        if (!row.works()) {
            text += ",,,,,,,,0\n";
            continue;
        }
        text += fmt::format("{:.6g},{},{:d},{},{:.0f},{:.0f},{:.0f},{},{:d}\n", row.cost,
                            unitNames.of(sweep.unit), row.measured,
                            advice.bestCost > 0 ? fmt::format("{:.4g}", row.cost / advice.bestCost) : "",
                            row.total.cells, row.total.entries, row.total.tests, row.loss.missed,
                            row.setting == advice.recommended.setting);
    }
    return text;
}

} // namespace gridtune
