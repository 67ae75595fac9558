#include "core/scene/setting.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridtune {

std::string ParameterValue::text() const
{
    return std::visit([](const auto& value) { return fmt::format("{}", value); }, m_value);
}

const ParameterValue* Setting::find(std::string_view name) const
{
    const auto found = std::ranges::find(m_entries, name, &Entry::name);
    return found == m_entries.end() ? nullptr : &found->value;
}

bool Setting::has(std::string_view name, const ParameterValue& value) const
{
    const ParameterValue* own = find(name);
    return own && *own == value;
}

void Setting::set(std::string_view name, ParameterValue value)
{
    if (const auto found = std::ranges::find(m_entries, name, &Entry::name); found != m_entries.end())
        found->value = std::move(value);
    else
        m_entries.push_back({std::string(name), std::move(value)});
}

void Setting::erase(std::string_view name)
{
    std::erase_if(m_entries, [&](const Entry& entry) { return entry.name == name; });
}

Setting Setting::with(std::string_view name, ParameterValue value) const
{
    Setting changed = *this;
    changed.set(name, std::move(value));
    return changed;
}

Setting Setting::with(const Setting& other) const
{
    Setting changed = *this;
    for (const auto& [name, value] : other)
        changed.set(name, value);
    return changed;
}

bool Setting::operator==(const Setting& other) const
{
    return m_entries.size() == other.m_entries.size() &&
           std::ranges::all_of(other, [&](const Entry& entry) { return has(entry.name, entry.value); });
}

} // namespace gridtune
