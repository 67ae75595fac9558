#pragma once

#include "core/replay/language.hpp"

namespace gridtune {

Language javascriptLanguage();
Language luaLanguage();
Language csharpLanguage();
Language gdscriptLanguage();
Language cppLanguage();

} // namespace gridtune
