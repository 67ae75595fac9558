#include "tests/benchmarks/queries/tables.hpp"

#include "core/base/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace gridtune::benchmark::queries {
namespace {

constexpr double allowedSlowdown = 20;

bool hasFloor(const Query& query, int objects)
{
    return query.floor > 0 && (objects == 10'000 || objects == 100'000);
}

template <class Column>
std::vector<std::string> headingsOf(std::span<const Column> columns, std::initializer_list<std::string> last)
{
    std::vector<std::string> headings{"Query", "Objects"};
    for (const Column& column : columns)
        headings.emplace_back(column.name);
    headings.insert(headings.end(), last);
    return headings;
}

void printRows(std::string_view caption, std::span<const std::vector<std::string>> rows)
{
    if (rows.size() == 1)
        return;
    const std::vector<std::string_view> rule(rows.front().size(), "---");
    fmt::print("{}\n\n| {} |\n|{}|\n", caption, fmt::join(rows.front(), " | "), fmt::join(rule, "|"));
    for (const auto& row : rows.subspan(1))
        fmt::print("| {} |\n", fmt::join(row, " | "));
    fmt::print("\n");
}

} // namespace

Tables::Tables(std::span<const Library> libraries, std::span<const Cliff> cliffs)
    : m_libraries(libraries),
      m_cliffs(cliffs),
      m_times{headingsOf(libraries, {"Ratio", "Floor"})},
      m_slowdowns{headingsOf(cliffs, {"Allowed"})},
      m_setups{headingsOf(libraries, {})}
{
}

void Tables::addRace(const Query& query, int objects, std::span<const Timing> timings)
{
    Row times{std::string(query.name), withCommas(objects)};
    Row setups = times;
    for (const Library& library : m_libraries) {
        const auto timing = std::ranges::find(timings, library.name, &Timing::library);
        const bool ran = timing != timings.end();
        times.push_back(ran ? withCommas(std::llround(timing->nanoseconds)) : "");
        setups.push_back(ran ? timing->setup->name : "");
    }
    if (const auto peers = timings.subspan(1); peers.empty()) {
        times.emplace_back();
    } else {
        const double fastest = std::ranges::min(peers, {}, &Timing::nanoseconds).nanoseconds;
        const double ratio = fastest / timings.front().nanoseconds;
        times.push_back(fmt::format("{:.2f}", ratio));
        m_setups.push_back(setups);
        if (hasFloor(query, objects) && ratio < query.floor)
            miss(query, objects,
                 fmt::format("{:.2f} times the fastest peer's speed, not {}", ratio, query.floor));
    }
    times.push_back(hasFloor(query, objects) ? fmt::format("{}", query.floor) : "");
    m_times.push_back(times);
    checkAllocations(query, objects, timings.front());
}

void Tables::addCliffs(const Query& query, int objects, std::span<const std::vector<Timing>> races)
{
    Row row{std::string(query.name), withCommas(objects)};
    for (std::size_t cliff = 0; cliff < races.size(); ++cliff) {
        const double slowdown = races[cliff][0].nanoseconds / races[cliff][1].nanoseconds;
        row.push_back(fmt::format("{:.1f}", slowdown));
        if (slowdown > allowedSlowdown) {
            miss(query, objects,
                 fmt::format("{}: {:.1f} times the ordinary time, over {}", m_cliffs[cliff].name, slowdown,
                             allowedSlowdown));
        }
        checkAllocations(query, objects, races[cliff][0]);
    }
    row.push_back(fmt::format("{}", allowedSlowdown));
    m_slowdowns.push_back(row);
}

void Tables::print() const
{
    printRows("Nanoseconds a query. The ratio is the fastest peer's time over gridtune's.", m_times);
    printRows("gridtune's time over its own time when the objects fill the world.", m_slowdowns);
    printRows("The setups that were fastest on another seed.", m_setups);
    fmt::print("{}", holds() ? "No bound is missed.\n" : "MISSED:\n\n" + m_misses);
}

void Tables::checkAllocations(const Query& query, int objects, const Timing& timing)
{
    if (timing.allocations > 0)
        miss(query, objects, fmt::format("allocations in timed laps: {}", timing.allocations));
}

void Tables::miss(const Query& query, int objects, const std::string& what)
{
    m_misses += fmt::format("- {}, {}: {}\n", query.name, withCommas(objects), what);
}

} // namespace gridtune::benchmark::queries
