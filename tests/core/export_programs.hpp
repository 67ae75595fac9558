#pragma once

// A program in each language that prints what its config holds. They stand apart from the test,
// because moc cannot read such raw strings.

#include <array>
#include <utility>

namespace gridtune::test {

inline constexpr const char* cppProgram = R"(
#include "config.hpp"
#include <cstdio>
using namespace gridtune_config;
static_assert(layerBullets == 0 && layerBullets_1 == 1 && layerBigBoss == 2 && layerLayer31 == 31);
static_assert(numberOfLayers == 32);
#ifdef WITH_GRID
static_assert(grid.maxDepth == 7 && grid.cellLimit == 23 && grid.world.max.y >= 1e12 && grid.world.min.x == -0.5F);
static_assert(grid.layers.collides(31, 0) && grid.layers.collides(2, 2) && !grid.layers.collides(0, 0));
gridtune::Grid2 make() { return gridtune::Grid2(grid); }
#endif
int main() {
    const bool same = worldMin[0] == -0.5 && worldMin[1] == 1e-7 && worldMax[0] == 1334 && worldMax[1] == 1e12;
    std::printf("%s %d %d %s %u %u %u %u %u\n", target, maxDepth, cellLimit, same ? "world" : "wrong",
                collisionMasks[0], collisionMasks[1], collisionMasks[2], collisionMasks[31], queryLayers);
    for (const char* name : namesOfLayers) std::puts(name);
}
)";

inline constexpr const char* csharpProgram = R"(
using static GridtuneConfig;
class Use { static void Main() {
    bool same = WorldMinX == -0.5 && WorldMinY == 1e-7 && WorldMaxX == 1334 && WorldMaxY == 1e12;
    System.Console.WriteLine(string.Join(" ", Target, MaxDepth, CellLimit, same ? "world" : "wrong",
        CollisionMasks[LayerBullets], CollisionMasks[1], CollisionMasks[LayerBigBoss], CollisionMasks[31], QueryLayers));
    foreach (string name in NamesOfLayers) System.Console.WriteLine(name);
} }
)";

inline constexpr const char* gdscriptProgram = R"(
extends SceneTree
func _init():
    quit()  # Takes effect on return, even after an error.
    var c = load("res://config.gd")
    var same = c.WORLD_MIN == Vector2(-0.5, 0.0000001) and c.WORLD_MAX == Vector2(1334, 1000000000000.0)
    var m = c.COLLISION_MASKS
    var text = "%s %d %d %s %d %d %d %d %d\n" % [c.TARGET, c.MAX_DEPTH, c.CELL_LIMIT, "world" if same else "wrong", m[0], m[1], m[2], m[31], c.QUERY_LAYERS]
    for index in 32:
        text += c.LAYERS.keys()[c.LAYERS.values().find(index)] + "\n"
    var file = File.new()
    file.open("res://out.txt", File.WRITE)
    file.store_string(text)
    file.close()
)";

inline constexpr const char* javascriptProgram = R"(
import * as c from "./config.mjs";
const { x, y, width, height } = c.world;
const same = x === -0.5 && y === 1e-7 && width === 1334.5 && height === 1e12 && !c.createQuadtree;
const m = c.collisionMasks;
console.log([c.target, c.maxDepth, c.cellLimit, same ? "world" : "wrong", m[0], m[1], m[2], m[31], c.queryLayers].join(" "));
for (const [name] of Object.entries(c.layers).sort((a, b) => a[1] - b[1])) console.log(name);
)";

inline constexpr const char* luaProgram = R"(
local c = dofile("config.lua")
local w, m, names = c.world, c.collision_masks, {}
local same = w.min_x == -0.5 and w.min_y == 1e-7 and w.max_x == 1334 and w.max_y == 1e12
print(table.concat({c.target, c.max_depth, c.cell_limit, same and "world" or "wrong", m[0], m[1], m[2], m[31], c.query_layers}, " "))
for name, index in pairs(c.layers) do names[index + 1] = name end
print(table.concat(names, "\n"))
)";

/// By file name. Each checks or prints the number type, and the world's ends along z.
inline constexpr std::array<std::pair<const char*, const char*>, 5> programsIn3d{{
    {"use.cpp", R"(
#include "config.hpp"
using namespace gridtune_config;
static_assert(numbers[1] == 'i' && worldMin[2] == -0.1 && grid.world.min.z.raw() == -6554 && grid.world.max.z == 6);
gridtune::Grid<3, gridtune::Fixed> make() { return gridtune::Grid<3, gridtune::Fixed>(grid); }
)"},
    {"Use.cs", R"(
using static GridtuneConfig;
class Use { static void Main() {
    System.Console.WriteLine(System.FormattableString.Invariant($"{Numbers} {WorldMinZ} {WorldMaxZ}"));
} }
)"},
    {"use.gd", R"(
extends SceneTree
func _init():
    quit()
    var c = load("res://config.gd")
    print("%s %.1f %d" % [c.NUMBERS, c.WORLD_MIN.z, c.WORLD_MAX.z])
)"},
    {"use.mjs", R"(
import { numbers, world } from "./config.mjs";
console.log([numbers, world.z, world.z + world.depth].join(" "));
)"},
    {"use.lua", R"(
local c = dofile("config.lua")
print(string.format("%s %g %g", c.numbers, c.world.min_z, c.world.max_z))
)"},
}};

/// By file name. Each prints 16 divided by the cell size, the upkeep, and the mask of the passive layers.
inline constexpr std::array<std::pair<const char*, const char*>, 5> programsOfAHash{{
    {"use.cpp", R"(
#include "config.hpp"
#include <iostream>
using namespace gridtune_config;
int main() { std::cout << 16 / cellSize << " " << upkeep << " " << passiveLayers << std::endl; }
)"},
    {"Use.cs", R"(
using static GridtuneConfig;
class Use { static void Main() {
    System.Console.WriteLine(System.FormattableString.Invariant($"{16 / CellSize} {Upkeep} {PassiveLayers}"));
} }
)"},
    {"use.gd", R"(
extends SceneTree
func _init():
    quit()
    var c = load("res://config.gd")
    print("%.1f %s %d" % [16 / c.CELL_SIZE, c.UPKEEP, c.PASSIVE_LAYERS])
)"},
    {"use.mjs", R"(
import { cellSize, upkeep, passiveLayers } from "./config.mjs";
console.log([16 / cellSize, upkeep, passiveLayers].join(" "));
)"},
    {"use.lua", R"(
local c = dofile("config.lua")
print(string.format("%g %s %d", 16 / c.cell_size, c.upkeep, c.passive_layers))
)"},
}};

} // namespace gridtune::test
