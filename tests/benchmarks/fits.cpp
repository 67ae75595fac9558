// Times every fit at two sizes, and fails if one grows faster than n log n.

#include "tests/support/point_clouds.hpp"

#include <fmt/format.h>
#include <gridtune/fit.hpp>

#include <ctime>
#include <functional>

using namespace gridtune;
using namespace gridtune::test;

namespace {

constexpr std::size_t fewer = 100'000;
constexpr std::size_t more = 1'000'000;
constexpr int repeats = 7;
/// For the caches, which the larger input outgrows, and for noise. n^1.2 would be past it.
constexpr double allowance = 1.25;

template <int Dim>
struct NamedFit {
    std::string_view name;
    std::function<bool(const Cloud<Dim>&)> run;
};

template <int Dim>
struct Input {
    std::string_view name;
    WideVec<Dim> (*draw)(Random&);
    bool sorted = false;
};

template <int Dim>
std::vector<NamedFit<Dim>> allFits()
{
    std::vector<NamedFit<Dim>> fits{
        {"fitBox", [](const auto& cloud) { return fitBox(cloud).has_value(); }},
        {"fitBoxSphere", [](const auto& cloud) { return fitBoxSphere(cloud).has_value(); }},
        {"fitRitterSphere", [](const auto& cloud) { return fitRitterSphere(cloud).has_value(); }},
        {"fitMinimalSphere", [](const auto& cloud) { return fitMinimalSphere(cloud).has_value(); }},
        {"fitOrientedBox", [](const auto& cloud) { return fitOrientedBox(cloud).has_value(); }},
        {"fitDop", [](const auto& cloud) { return fitDop(cloud).has_value(); }},
    };
    if constexpr (Dim == 2)
        fits.push_back({"fitHull", [](const auto& cloud) { return fitHull(cloud).has_value(); }});
    return fits;
}

template <int Dim>
Cloud<Dim> cloudFor(const Input<Dim>& input, std::size_t count, std::uint64_t seed)
{
    Random random(seed);
    Cloud<Dim> cloud = cloudOf<Dim>(count, input.draw, random);
    if (input.sorted)
        std::ranges::sort(cloud, {}, &WideVec<Dim>::x);
    return cloud;
}

double threadMilliseconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// The mean over `clouds`.
template <int Dim>
double millisecondsOf(const NamedFit<Dim>& fit, const std::vector<Cloud<Dim>>& clouds)
{
    const double start = threadMilliseconds();
    const auto fitted = std::ranges::count_if(clouds, fit.run);
    return (threadMilliseconds() - start) / static_cast<double>(fitted);
}

double nLogN(std::size_t count)
{
    return static_cast<double>(count) * std::log(count);
}

/// Both sizes go through as many points in all, so that neither starts with its input in the cache.
template <int Dim>
std::vector<Cloud<Dim>> cloudsFor(const Input<Dim>& input, std::size_t count)
{
    std::vector<Cloud<Dim>> clouds;
    while (clouds.size() * count < more)
        clouds.push_back(cloudFor(input, count, clouds.size()));
    return clouds;
}

/// Prints a row for each fit, and returns the worst growth over that of n log n.
template <int Dim>
double timeFits(const Input<Dim>& input)
{
    const auto small = cloudsFor(input, fewer);
    const auto large = cloudsFor(input, more);
    double worst = 0;
    for (const NamedFit<Dim>& fit : allFits<Dim>()) {
        double smallTime = std::numeric_limits<double>::infinity();
        double largeTime = smallTime;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            smallTime = std::min(smallTime, millisecondsOf(fit, small));
            largeTime = std::min(largeTime, millisecondsOf(fit, large));
        }
        const double growth = (largeTime / smallTime) / (nLogN(more) / nLogN(fewer));
        fmt::print("| {}D | {} | {} | {:.2f} | {:.1f} | {:.2f} |\n", Dim, input.name, fit.name, smallTime,
                   largeTime, growth);
        worst = std::max(worst, growth);
    }
    return worst;
}

template <int Dim>
double timeInputs()
{
    return std::max({timeFits<Dim>({"in a cube", inCube<Dim>}), timeFits<Dim>({"on a sphere", onSphere<Dim>}),
                     timeFits<Dim>({"on a sphere, sorted", onSphere<Dim>, true})});
}

} // namespace

int main()
{
    fmt::print(
        "| | Points | Fit | 100,000, ms | 1,000,000, ms | Growth / n log n |\n|---|---|---|---|---|---|\n");
    const double worst = std::max({timeInputs<2>(), timeInputs<3>()});
    fmt::print("\nThe worst growth is {:.2f} times that of n log n, and the bound is {}.\n", worst,
               allowance);
    return worst <= allowance ? 0 : 1;
}
