#include "core/formats/export/drop_in_language.hpp"

#include "core/formats/export/code_text.hpp"
#include "core/targets/library/grid_frame.hpp"

namespace gridtune {
namespace {

std::string csharpConstants(CodeForm& form, const Config& /*config*/)
{
    return form
        .setParameters("public const {type} Default{CamelName} = {value};", utf16String,
                       {"int", "double", "string"})
        .setLayers("public const int Layer{word} = {index};", utf16String)
        .fill(R"({parameters}public static readonly Box World = new Box({min}, {max});
{layers}
public static readonly string[] NamesOfLayers = {{ {names} }};
// {onMasks}
public static readonly uint[] CollisionMasks = {{ {masks} }};
// {onPassives}
const uint PassiveLayers = {passives};
)");
}

constexpr GameLoop csharpLoop{.start = R"(var grid = new Broadphase();
var found = new System.Collections.Generic.List<int>();
// An item's Id is a small whole number, and its Box is a Broadphase.Box.
)",
                              .update =
                                  R"(foreach (var item in objects) grid.Insert(item.Id, item.Box, {layer});

// In each frame:
foreach (var item in objects) grid.Move(item.Id, item.Box);
)",
                              .rebuild = R"(
// In each frame:
grid.Clear();
foreach (var item in objects) grid.Insert(item.Id, item.Box, {layer});
)",
                              .pairs = R"(int pairCount = grid.FindPairs(found);
for (int i = 0; i < pairCount; i++) Collide(found[2 * i], found[2 * i + 1]);
)",
                              .query = R"(grid.Query(area, found, Broadphase.CollisionMasks[{queryLayer}]);
foreach (int id in found) Hit(id);
)"};

/// A Rect2 holds a corner and a size in float. They are taken from the world as the library rounds it, so
/// that the root is the square that the editor draws, as nearly as a float can give its side.
std::string gdscriptWorld(const Bounds& world)
{
    const auto [min, max] = GridType<2, float>::boxOf(world);
    const auto literal = [](float number) {
        std::string text = floatLiteral(number);
        text.pop_back();
        return text;
    };
    return fmt::format("Rect2({}, {}, {}, {})", literal(min.x), literal(min.y), literal(max.x - min.x),
                       literal(max.y - min.y));
}

std::string gdscriptConstants(CodeForm& form, const Config& config)
{
    return form.setParameters("const {SNAKE_NAME} = {value}", gdscriptString, {"int", "float", "String"})
        .setLayers("\t{name}: {index},", gdscriptString)
        .set("world", gdscriptWorld(config.world))
        .fill(R"({parameters}const WORLD = {world}
const LAYERS = {{
{layers}
}}
# {onMasks}
const COLLISION_MASKS = [{masks}]
# {onPassives}
const PASSIVE_LAYERS = {passives}
)");
}

constexpr GameLoop gdscriptLoop{
    .start = "var Broadphase = preload({module})\n"
             "var grid = Broadphase.new()\n"
             "var found = []\n",
    .update = "for item in objects:  # An item's id is a small whole number, and its box is a Rect2.\n"
              "\tgrid.insert(item.id, item.box, {layer})\n"
              "\n"
              "# In each frame:\n"
              "for item in objects:\n"
              "\tgrid.move(item.id, item.box)\n",
    .rebuild = "\n"
               "# In each frame:\n"
               "grid.clear()\n"
               "for item in objects:  # An item's id is a small whole number, and its box is a Rect2.\n"
               "\tgrid.insert(item.id, item.box, {layer})\n",
    .pairs = "for i in grid.find_pairs(found):\n"
             "\tcollide(found[2 * i], found[2 * i + 1])\n",
    .query = "for i in grid.query(area, found, Broadphase.COLLISION_MASKS[{queryLayer}]):\n"
             "\thit(found[i])\n"};

std::string javascriptConstants(CodeForm& form, const Config& /*config*/)
{
    return form.setParameters("  {camelName}: {value},", utf16String)
        .setLayers("  {name}: {index},", javascriptKey)
        .setAxes("worldMin", "min{X}: {min}")
        .setAxes("worldMax", "max{X}: {max}")
        .fill(R"(export const defaults = {{
{parameters}}};
export const world = {{ {worldMin}, {worldMax} }};
export const layers = {{
{layers}
}};
// {onMasks}
export const collisionMasks = [{masks}];
// {onPassives}
const passiveLayers = {passives};
)");
}

constexpr GameLoop javascriptLoop{
    .start = R"(import {{ Broadphase, collisionMasks, layers }} from {module};

const grid = new Broadphase();
const found = [];
// An item's id is a small whole number, and its box is {{ minX, minY, maxX, maxY }}.
)",
    .update = R"(for (const item of objects) grid.insert(item.id, item.box, {layer});

// In each frame:
for (const item of objects) grid.move(item.id, item.box);
)",
    .rebuild = R"(
// In each frame:
grid.clear();
for (const item of objects) grid.insert(item.id, item.box, {layer});
)",
    .pairs = R"(const pairCount = grid.findPairs(found);
for (let i = 0; i < pairCount; i++) collide(found[2 * i], found[2 * i + 1]);
)",
    .query = R"(const count = grid.query(area, found, collisionMasks[{queryLayer}]);
for (let i = 0; i < count; i++) hit(found[i]);
)"};

std::string luaConstants(CodeForm& form, const Config& /*config*/)
{
    return form.setParameters("  {snake_name} = {value},", luaString)
        .setLayers("  [{name}] = {index},", luaString)
        .setAxes("worldMin", "min_{x} = {min}")
        .setAxes("worldMax", "max_{x} = {max}")
        .fill(R"(Broadphase.defaults = {{
{parameters}}}
Broadphase.world = {{ {worldMin}, {worldMax} }}
-- These count from 0, and so do the masks.
Broadphase.layers = {{
{layers}
}}
-- {onMasks}
Broadphase.collision_masks = {{ [0] = {masks} }}
-- {onPassives}
Broadphase.passive_layers = {passives}
)");
}

constexpr GameLoop luaLoop{
    .start = R"(local Broadphase = require({module})

local grid = Broadphase.new()
local found = {{}}
-- An item's id is a small whole number, and its box has min_x, min_y, max_x and max_y.
)",
    .update = R"(for _, item in ipairs(objects) do grid:insert(item.id, item.box, {layer}) end

-- In each frame:
for _, item in ipairs(objects) do grid:move(item.id, item.box) end
)",
    .rebuild = R"(
-- In each frame:
grid:clear()
for _, item in ipairs(objects) do grid:insert(item.id, item.box, {layer}) end
)",
    .pairs = "for i = 1, grid:find_pairs(found) do collide(found[2 * i - 1], found[2 * i]) end\n",
    .query = R"(local mask = Broadphase.collision_masks[{queryLayer}]
for i = 1, grid:query(area, found, mask) do hit(found[i]) end
)"};

} // namespace

std::span<const DropInLanguage> dropInLanguageTable()
{
    static constexpr auto table = std::to_array<DropInLanguage>({
        {.name = "csharp",
         .stem = "Broadphase", // A C# file is named after its class.
         .comment = "//",
         .mostDimensions = 3,
         .constants = csharpConstants,
         .layerOf = [](const Layers& layers, Layer n) { return "Broadphase.Layer" + layerWords(layers)[n]; },
         .loop = csharpLoop},
        {.name = "gdscript",
         .comment = "#",
         .sampleIndent = "\t",
         .constants = gdscriptConstants,
         .layerOf = [](const Layers& layers,
                       Layer n) { return "Broadphase.LAYERS[" + gdscriptString(layers.name(n)) + ']'; },
         .moduleOf = [](const auto& file) { return gdscriptString("res://" + file.filename().string()); },
         .loop = gdscriptLoop},
        {.name = "javascript",
         .comment = "//",
         .constants = javascriptConstants,
         .layerOf = [](const Layers& layers,
                       Layer n) { return "layers[" + utf16String(layers.name(n)) + ']'; },
         .moduleOf = [](const auto& file) { return utf16String("./" + file.filename().string()); },
         .loop = javascriptLoop},
        {.name = "lua",
         .comment = "--",
         .constants = luaConstants,
         .layerOf = [](const Layers& layers,
                       Layer n) { return "Broadphase.layers[" + luaString(layers.name(n)) + ']'; },
         .moduleOf = [](const auto& file) { return luaString(file.stem().string()); },
         .loop = luaLoop},
    });
    return table;
}

} // namespace gridtune
