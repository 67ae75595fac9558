#include "core/replay/languages/languages.hpp"

namespace gridtune {
namespace {

Result<ProgramCall> buildLua(const BuildContext& context)
{
    return ProgramCall{{context.runtime.string(), context.harness.string()}};
}

} // namespace

Language luaLanguage()
{
    // LuaJIT is first because LÖVE and Defold run on it.
    return {.name = "lua",
            .title = "Lua",
            .extension = ".lua",
            .programs = {"luajit", "lua", "lua5.4", "lua54", "lua5.3", "lua53", "lua5.2", "lua52", "lua5.1",
                         "lua51"},
            .toInstall = "LuaJIT or Lua 5.1 to 5.4 (on Debian, luajit)",
            .build = buildLua};
}

} // namespace gridtune
