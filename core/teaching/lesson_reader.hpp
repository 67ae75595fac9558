#pragma once

#include "core/teaching/lesson.hpp"

namespace gridtune {

/// What a step may name of the editor that shows it.
struct EditorNames {
    std::vector<std::string_view> tabs{};
    std::vector<std::string_view> tools{};
    std::vector<std::string_view> toolsOnlyIn3d{}; ///< They are among `tools` too.
};

/// Reads and checks a lesson file's decoded text. A key that it does not know is a warning.
Result<Lesson> readLesson(std::string_view text, const EditorNames& editor);

} // namespace gridtune
