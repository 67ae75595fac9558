#include "core/formats/json/json_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace gridtune {

std::string jsonString(std::string_view text)
{
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string jsonList(const std::vector<std::string>& items)
{
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string jsonLines(const std::vector<std::string>& items)
{
    return items.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

JsonObject& JsonObject::add(std::string_view key, std::string_view json)
{
    m_members.push_back(fmt::format("\"{}\": {}", key, json));
    return *this;
}

JsonObject& JsonObject::addEscaped(std::string_view key, std::string_view json)
{
    m_members.push_back(fmt::format("{}: {}", jsonString(key), json));
    return *this;
}

bool JsonObject::has(std::string_view key) const
{
    const std::string start = jsonString(key);
    return std::ranges::any_of(m_members,
                               [&](const std::string& member) { return member.starts_with(start); });
}

std::string JsonObject::inlined() const
{
    return fmt::format("{{{}}}", fmt::join(m_members, ", "));
}

std::string JsonObject::document() const
{
    return fmt::format("{{\n  {}\n}}\n", fmt::join(m_members, ",\n  "));
}

} // namespace gridtune
