// It only has to compile: a game may include the library's headers after <windows.h>.

// The standard library may undefine these macros, so it comes first.
#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char

#include <gridtune/fit.hpp>
#include <gridtune/grid.hpp>
#include <gridtune/volumes.hpp>

static_assert(toCentered(gridtune::Box2{{0, 0}, {2, 4}}).halfSize == gridtune::Vec2{1, 2});

// The exported config is a constant, which a game compares with the settings in use.
static_assert(gridtune::Grid2::Settings{} == gridtune::Grid2::Settings{.maxDepth = 10});
static_assert(gridtune::Grid2::Settings{} != gridtune::Grid2::Settings{.maxPairs = 1});
