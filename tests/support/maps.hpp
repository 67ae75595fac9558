#pragma once

#include <string>

namespace gridtune::test {

/// Of 16 by 16. Tile 0 collides in the rectangle from (2, 4) to (10, 6), and tile 1 has no shape.
inline std::string tilesetXml(const std::string& attributes = {}, const std::string& elements = {})
{
    return "<tileset name='t' tilewidth='16' tileheight='16' " + attributes + ">" + elements +
           "<tile id='0'><objectgroup><object x='2' y='4' width='8' "
           "height='2'/></objectgroup></tile></tileset>";
}

/// Of 4 by 2 cells of 16, with its layers on line 3.
inline std::string mapXml(const std::string& layers, const std::string& attributes = {},
                          const std::string& tileset = tilesetXml("firstgid='1'"))
{
    return "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16' " + attributes +
           ">\n" + tileset + "\n" + layers + "\n</map>";
}

inline std::string csvLayer(const std::string& name, const std::string& gids)
{
    return "<layer name='" + name + "' width='4' height='2'><data encoding='csv'>" + gids + "</data></layer>";
}

inline std::string objectLayer(const std::string& objects)
{
    return "<objectgroup name='things'>" + objects + "</objectgroup>";
}

} // namespace gridtune::test
