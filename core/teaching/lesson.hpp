#pragma once

#include "core/teaching/facts.hpp"

namespace gridtune {

/// Text with facts in it: "{tests} tests" shows the number as it is now.
class LiveText {
public:
    /// Refuses a name in braces that is no fact.
    static Result<LiveText> parse(std::string_view text);

    bool empty() const { return m_parts.empty(); }
    /// A fact that has no value, as none has without a situation, is shown as an ellipsis.
    std::string in(const Situation* situation) const;

private:
    std::vector<std::variant<std::string, const Fact*>> m_parts;
};

struct Condition {
    const Fact* fact = nullptr;
    std::optional<FactValue> is{};
    std::optional<double> atLeast{};
    std::optional<double> atMost{};

    bool holdsIn(const Situation& situation) const;
};

struct Task {
    LiveText text;
    std::vector<Condition> conditions;
    LiveText done{}; ///< Said once it is met, with the facts of that moment.

    bool isMetIn(const Situation& situation) const;
};

enum class Outlines { None, Volumes, SphereFits };
inline constexpr Names<Outlines, 3> outlinesNames{{"none", "volumes", "sphere_fits"}};

/// How a step sets the editor up. What it leaves out stays as it is, apart from the last two.
struct Staging {
    // These two are among the `EditorNames` that the lesson was read with, or empty.
    std::string tool{};
    std::string tab{};
    std::optional<TargetChoice> grid{};
    std::optional<Volume> volume{};
    std::vector<std::string> query{};                 ///< The layers to make query layers.
    std::optional<std::vector<std::string>> select{}; ///< The ids of objects, emitters or queries.
    std::optional<int> frame{};
    std::optional<bool> play{};
    Outlines outlines = Outlines::None;
    std::optional<TargetChoice> compare{};
};

struct LessonStep {
    LiveText text;
    Staging show{};
    std::optional<Task> task{};
};

struct Lesson {
    std::string title;
    std::string summary;
    Scene scene;
    std::vector<LessonStep> steps; ///< At least one.
    Warnings warnings{};
};

} // namespace gridtune
