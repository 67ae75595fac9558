#pragma once

#include "core/formats/export/config_export.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

namespace gridtune {

/// What a language calls the types of a whole number, a real one and a text. One that never divides as
/// integers needs none.
struct TypeNames {
    std::string_view whole{};
    std::string_view real{};
    std::string_view text{};
};

/// A file's text with named gaps, and the values that all the languages write alike.
class CodeForm {
public:
    using Quote = std::string (*)(std::string_view);

    /// `comment` starts a line of comment. `config` must outlive the form.
    CodeForm(const Config& config, std::string_view comment);

    CodeForm& set(const char* name, const std::string& value);
    /// Sets `name` to a list with an `item` for each axis of the world. That is given the axis as `x`
    /// and `X`, the world's `min`, `max` and `size` along it, and the word for that size as `side`.
    CodeForm& setAxes(const char* name, std::string_view item);
    /// Sets `layers` to a `line` for each, which is given its `word`, its quoted `name` and its `index`.
    CodeForm& setLayers(std::string_view line, Quote quote);
    /// Sets `parameters` to a `line` for each. That is given its `type`, its `value`, and its name as
    /// `snake_name`, `SNAKE_NAME`, `camelName` and `CamelName`.
    CodeForm& setParameters(std::string_view line, Quote quote, TypeNames types = {});

    std::string fill(std::string_view text) const { return fmt::vformat(text, m_values); }

private:
    const Config& m_config;
    const Bounds& m_world;
    const Layers& m_layers;
    fmt::dynamic_format_arg_store<fmt::format_context> m_values;
};

} // namespace gridtune
