#pragma once

// For each language, a game around the lines that an export shows. It has two boxes that touch, and a third
// in its area. It writes what it finds to out.txt, and then the name of each layer.

#include <array>

namespace gridtune::test {

struct DropInGame {
    const char* language;
    const char* file;
    const char* command;
    const char* text; ///< The lines go in the place of @usage@, with its indentation.
};

inline constexpr std::array dropInGames{
    DropInGame{"csharp", "game.cs", "mcs -langversion:6 -warnaserror game.cs broadphase.cs && mono game.exe",
               R"(
class Game {
    struct Item { public int Id; public Broadphase.Box Box; }
    static string text = "";
    static void Collide(int a, int b) { text += "collide " + (a + b) + "\n"; }
    static void Hit(int id) { text += "hit " + id + "\n"; }
    static Item At(int id, double x) { return new Item { Id = id, Box = new Broadphase.Box(x, 1, x + 2, 3) }; }
    static void Main() {
        Item[] objects = { At(1, 1), At(2, 2), At(7, 50) };
        var area = At(0, 51).Box;
        @usage@
        foreach (string name in Broadphase.NamesOfLayers) text += name + "\n";
        System.IO.File.WriteAllText("out.txt", text);
    }
})"},
    DropInGame{"gdscript", "game.gd", "godot3-server -s game.gd",
               "extends SceneTree\n"
               "var text = ''\n"
               "func collide(a, b):\n\ttext += 'collide %d\\n' % (a + b)\n"
               "func hit(id):\n\ttext += 'hit %d\\n' % id\n"
               "func at(id, x):\n\treturn {'id': id, 'box': Rect2(x, 1, 2, 2)}\n"
               "func _init():\n"
               "\tquit()\n"
               "\tvar objects = [at(1, 1), at(2, 2), at(7, 50)]\n"
               "\tvar area = at(0, 51).box\n"
               "\t@usage@\n"
               "\tfor index in Broadphase.LAYERS.size():\n"
               "\t\ttext += Broadphase.LAYERS.keys()[Broadphase.LAYERS.values().find(index)] + '\\n'\n"
               "\tvar file = File.new()\n"
               "\tfile.open('res://out.txt', File.WRITE)\n"
               "\tfile.store_string(text)\n"
               "\tfile.close()\n"},
    DropInGame{"javascript", "game.mjs", "node game.mjs", R"(
import { writeFileSync } from "node:fs";
let text = "";
const collide = (a, b) => (text += `collide ${a + b}\n`);
const hit = (id) => (text += `hit ${id}\n`);
const at = (id, x) => ({ id, box: { minX: x, minY: 1, maxX: x + 2, maxY: 3 } });
const objects = [at(1, 1), at(2, 2), at(7, 50)];
const area = at(0, 51).box;
@usage@
for (const [name] of Object.entries(layers).sort((a, b) => a[1] - b[1])) text += name + "\n";
writeFileSync("out.txt", text);
)"},
    DropInGame{"lua", "game.lua", "luajit game.lua", R"(
local out = io.open("out.txt", "wb")
local function collide(a, b) out:write("collide ", a + b, "\n") end
local function hit(id) out:write("hit ", id, "\n") end
local function at(id, x) return { id = id, box = { min_x = x, min_y = 1, max_x = x + 2, max_y = 3 } } end
local objects = { at(1, 1), at(2, 2), at(7, 50) }
local area = at(0, 51).box
@usage@
local names = {}
for name, index in pairs(Broadphase.layers) do names[index + 1] = name end
out:write(table.concat(names, "\n"), "\n")
out:close()
)"},
};

} // namespace gridtune::test
