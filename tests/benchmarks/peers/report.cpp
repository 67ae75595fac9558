#include "tests/benchmarks/peers/report.hpp"

#include "tests/benchmarks/peers/entrants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <fstream>

namespace gridtune::benchmark {
namespace {

constexpr double bytesBound = 64;

using Columns = std::vector<std::string_view>;

Columns sceneColumns()
{
    Columns names{gridtuneName};
    std::ranges::transform(peers<2>(), std::back_inserter(names), &Entrant<2>::name);
    return names;
}

Columns allColumns()
{
    Columns names = sceneColumns();
    names.push_back(uniformGridName);
    return names;
}

std::string headingsOf(const Columns& columns)
{
    return fmt::format(" {} |", fmt::join(columns, " | "));
}

std::string ratioText(double ratio)
{
    return fmt::format("{:.{}f}", ratio, ratio < 2 ? 2 : 1);
}

/// Three significant digits, and no exponent.
std::string timeOf(const Score& score)
{
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(score.milliseconds)));
    return fmt::format("{:.{}f}", score.milliseconds, std::max(decimals, 0));
}

std::string bytesOf(const Score& score)
{
    return fmt::format("{:.1f}", score.bytesPerObject);
}

std::string settingOf(const Score& score)
{
    return score.setting;
}

std::string rowStart(const Heat& heat)
{
    return fmt::format("| {} | {} |", heat.name, withCommas(heat.objects));
}

/// A contender that did not run gets an empty cell.
std::string rowOf(const Heat& heat, std::string (*cellOf)(const Score&), const Columns& columns)
{
    std::string row = rowStart(heat);
    for (const std::string_view name : columns) {
        const auto score = std::ranges::find(heat.scores, name, &Score::name);
        row += score == heat.scores.end() ? " |" : " " + cellOf(*score) + " |";
    }
    return row;
}

std::optional<double> timesFasterThanPeers(const Heat& heat)
{
    std::optional<double> least;
    for (const Score& score : heat.scores) {
        const double ratio = score.milliseconds / heat.scores.front().milliseconds;
        if (isPeer(score.name))
            least = std::min(ratio, least.value_or(ratio));
    }
    return least;
}

void printTable(std::string_view caption, const std::string& headings, const std::string& rows)
{
    if (rows.empty())
        return;
    std::string rule = "|---|---|";
    for (auto count = std::ranges::count(headings, '|'); count > 0; --count)
        rule += "---|";
    fmt::print("\n{}\n\n| Workload | Objects |{}\n{}\n{}", caption, headings, rule, rows);
}

std::string processorName()
{
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("model name"))
            return line.substr(line.find(':') + 2);
    }
    return "unknown";
}

#ifdef __clang__
constexpr std::string_view compilerName = __VERSION__;
#else
constexpr std::string_view compilerName = "g++ " __VERSION__;
#endif

} // namespace

void Report::addRace(const Heat& heat, std::optional<double> required)
{
    m_times += rowOf(heat, timeOf, allColumns()) + judge(heat, required);
}

void Report::addScene(const Heat& heat, std::optional<double> required)
{
    m_scenes += rowOf(heat, timeOf, sceneColumns()) + judge(heat, required);
}

void Report::addVariant(const Heat& heat, std::string_view baseline, double allowed)
{
    const Score& variant = heat.scores[0];
    const Score& plain = heat.scores[1];
    const double ratio = variant.milliseconds / plain.milliseconds;
    m_variants += fmt::format("{} {} | {} | {} | {:.2f} | {} | {} | {} |\n", rowStart(heat), timeOf(variant),
                              baseline, timeOf(plain), ratio, allowed, bytesOf(variant), variant.setting);
    if (ratio > allowed)
        miss(heat, fmt::format("{:.2f} times the time of {}, over {}", ratio, baseline, allowed));
    checkHeap(heat);
}

void Report::print() const
{
    const std::string names = headingsOf(allColumns());
    fmt::print("Processor: {}. Compiler: {}.\n", processorName(), compilerName);
    printTable("Milliseconds a frame. The ratio is the fastest peer's time over gridtune's.",
               names + " Ratio | Required |", m_times);
    printTable("Scenes that games have, in milliseconds a frame. gridtune is at its default setting.",
               headingsOf(sceneColumns()) + " Ratio | Required |", m_scenes);
    printTable("gridtune against itself.",
               " ms | Against | Its ms | Ratio | Allowed | Bytes an object | Setting |", m_variants);
    printTable("Bytes of heap an object, between frames.", names, m_bytes);
    printTable("The settings.", names, m_settings);
    fmt::print("\n{}", holds() ? "No bound is missed.\n" : "MISSED:\n\n" + m_misses);
}

std::string Report::judge(const Heat& heat, std::optional<double> required)
{
    m_bytes += rowOf(heat, bytesOf, allColumns()) + '\n';
    m_settings += rowOf(heat, settingOf, allColumns()) + '\n';
    const std::optional<double> ratio = timesFasterThanPeers(heat);
    if (ratio && required && *ratio < *required)
        miss(heat, fmt::format("{:.2f} times as fast as the fastest peer, not {}", *ratio, *required));
    checkHeap(heat);
    return fmt::format(" {} | {} |\n", ratio ? ratioText(*ratio) : "",
                       required ? fmt::format("{}", *required) : "");
}

void Report::checkHeap(const Heat& heat)
{
    const Score& score = heat.scores.front();
    if (heat.boundsMemory && score.bytesPerObject >= bytesBound)
        miss(heat, fmt::format("{} bytes an object, not under {}", bytesOf(score), bytesBound));
    if (score.allocations > 0)
        miss(heat, fmt::format("allocations in steady frames: {}", score.allocations));
}

void Report::miss(const Heat& heat, const std::string& what)
{
    m_misses += fmt::format("- {}, {}: {}\n", heat.name, withCommas(heat.objects), what);
}

} // namespace gridtune::benchmark
