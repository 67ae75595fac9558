#pragma once

#include "core/teaching/lesson.hpp"

namespace gridtune {

/// Reads and checks a lesson file's decoded text. A key that it does not know is a warning.
Result<Lesson> readLesson(std::string_view text);

} // namespace gridtune
