#pragma once

#include "core/teaching/lesson_reader.hpp"

namespace gridtune::ui {

/// In the order of the side panel.
enum class Tab { Tune, Layers, Inspector, Explain, Lessons };
/// As lesson files have them.
inline constexpr Names<Tab, 5> tabNames{{"tuning", "layers", "inspector", "why", "lessons"}};

/// The tabs, and the tools that a lesson can hand to the student, each by the name of its action.
inline EditorNames editorNames()
{
    return {.tabs = {tabNames.all.begin(), tabNames.all.end()},
            .tools = {"select", "explain", "query", "brush", "point", "circle", "box", "path", "link",
                      "eraser", "orbit", "probe"},
            .toolsOnlyIn3d = {"orbit"}};
}

/// Empty if the step leaves the tool as it is. Lessons for version 0.1 call the query tool "probe".
inline std::string_view toolOf(const Staging& staging)
{
    return staging.tool == "probe" ? std::string_view("query") : staging.tool;
}

/// None if the step leaves the tab as it is.
inline std::optional<Tab> tabOf(const Staging& staging)
{
    return staging.tab.empty() ? std::nullopt : std::optional(tabNames.parse(staging.tab).value());
}

} // namespace gridtune::ui
