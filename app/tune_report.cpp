#include "app/tune_report.hpp"

#include "core/formats/json/json_writer.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune::app {
namespace {

std::string rowJson(const Sweep& sweep, const Row& row)
{
    const auto orNull = [&](const std::string& json) { return row.works() ? json : "null"; };
    const auto count = [&](double total) { return orNull(fmt::format("{:.0f}", total)); };
    JsonObject json;
    json.add("max_depth", std::to_string(row.setting.maxDepth));
    json.add("cell_limit", std::to_string(row.setting.cellLimit));
    json.add("cost", orNull(sweep.unit == Unit::Reported ? fmt::format("{}", row.cost)
                                                         : fmt::format("{:.6g}", row.cost)));
    json.add("measured", row.works() && row.measured ? "true" : "false");
    json.add("nodes", count(row.total.cells)).add("entries", count(row.total.entries));
    json.add("tests", count(row.total.tests)).add("missed", orNull(std::to_string(row.loss.missed)));
    if (row.works() && row.fullLoss)
        json.add("missed_in_all_frames", std::to_string(row.fullLoss->missed));
    if (!row.works())
        json.add("problem", jsonString(row.problem));
    return json.inlined();
}

/// Near the edge of the plateau, one decimal would show the same figure on both sides.
std::string multipleText(double ratio)
{
    return std::abs(ratio - nearTie) < 0.05 ? fmt::format("{:.2f}", ratio) : ratioText(ratio);
}

/// A figure, and then a mark or a blank, so that the digits of a column line up.
std::string cellText(const Tuning& tuning, const Row& row)
{
    const auto& [sweep, advice] = tuning;
    if (!row.works())
        return "- ";
    std::string figure =
        advice.bestCost == 0 ? fmt::format("{:.3g}", row.cost) : multipleText(row.cost / advice.bestCost);
    if (sweep.unit == Unit::Milliseconds && !row.measured)
        figure = fmt::format("~{}", figure);
    char mark = ' ';
    if (row.setting == advice.recommended.setting)
        mark = '*';
    else if (!isAllowed(sweep, row))
        mark = '!';
    else if (std::ranges::count(advice.plateau, row.setting) > 0)
        mark = '+';
    return figure + mark;
}

std::string tableText(const Tuning& tuning)
{
    const TuneOptions& options = tuning.sweep.options;
    std::vector<std::string> cells;
    cells.reserve(options.limits.size() + tuning.sweep.range().size());
    for (const int limit : options.limits)
        cells.push_back(fmt::format("{} ", limit));
    for (const Row& row : tuning.sweep.range())
        cells.push_back(cellText(tuning, row));
    const std::size_t width =
        std::max<std::size_t>(7, std::ranges::max(cells, {}, &std::string::size).size() + 1);

    auto cell = cells.begin();
    const auto line = [&](const auto& label) {
        std::string text = fmt::format("{:>5}", label);
        for (std::size_t column = 0; column < options.limits.size(); ++column)
            text += fmt::format("{:>{}}", *cell++, width);
        return text.erase(text.find_last_not_of(' ') + 1) + '\n';
    };
    std::string text = line("limit") + "depth\n";
    for (const int depth : options.depths)
        text += line(depth);
    return text;
}

/// A line for each mark that the table has.
std::string keyText(const Tuning& tuning, std::string_view table)
{
    const auto has = [&](char mark) { return table.find(mark) != std::string_view::npos; };
    std::string text;
    for (const auto& [mark, meaning] :
         {std::pair('*', "recommended"),
          {'+', "within 10% of the best"},
          {'~', "estimated, not timed"},
          {'!', "never advised: it loses collisions, or the target cannot be given it"}}) {
        if (has(mark))
            text += fmt::format("    {} {}\n", mark, meaning);
    }
    const auto rows = tuning.sweep.range();
    if (const auto failed = std::ranges::find(rows, false, &Row::works); failed != rows.end())
        text += fmt::format("    - no result; at {}: {}\n", settingText(failed->setting), failed->problem);
    return text;
}

std::string summaryLine(std::string_view label, const Sweep& sweep, const Row& row)
{
    const std::string figure = row.works() ? measuredText(sweep, row) : row.problem;
    return fmt::format("{:<13}{}{}{}\n", label, settingText(row.setting), figure.empty() ? "" : ": ", figure);
}

} // namespace

std::string tuningJson(const Tuning& tuning)
{
    const auto& [sweep, advice] = tuning;
    std::vector<std::string> notes;
    std::ranges::transform(notesOn(sweep, advice), std::back_inserter(notes), jsonString);
    std::vector<std::string> rows;
    for (const Row& row : sweep.range())
        rows.push_back(rowJson(sweep, row));

    JsonObject json;
    json.add("target", jsonString(sweep.target->name))
        .add("frames", std::to_string(sweep.sample.frames.size()));
    json.add("unit", jsonString(unitNames.of(sweep.unit)));
    json.add("verdict", jsonString(advice.keep ? "keep" : "change"));
    json.add("advice", jsonString(headlineOf(sweep, advice))).add("notes", jsonList(notes));
    json.add("current", rowJson(sweep, advice.current))
        .add("recommended", rowJson(sweep, advice.recommended));
    return json.add("table", jsonLines(rows)).document();
}

std::string tuningText(const Tuning& tuning)
{
    const auto& [sweep, advice] = tuning;
    std::string subject = "Cost";
    if (sweep.unit != Unit::Reported)
        subject += fmt::format(" of the {} frame in {}",
                               sweep.options.objective == Objective::Mean ? "mean" : "95th percentile",
                               sweep.target->name);
    const std::string table = tableText(tuning);
    std::string text = fmt::format("{}{},\n{}.\n\n{}\n{}\n", subject,
                                   advice.bestCost == 0 ? "" : ", as a multiple of the best", methodOf(sweep),
                                   table, keyText(tuning, table));
    text += summaryLine("Current:", sweep, advice.current);
    text += summaryLine("Recommended:", sweep, advice.recommended);
    text += '\n' + headlineOf(sweep, advice) + '\n';
    for (const std::string& note : notesOn(sweep, advice))
        text += note + '\n';
    return text;
}

} // namespace gridtune::app
