#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gridtune {

/// A number, such as a cell size, or a word, such as "rebuild".
class ParameterValue {
public:
    ParameterValue(double number = 0) : m_value(number) {}
    ParameterValue(int number) : m_value(static_cast<double>(number)) {}
    ParameterValue(std::string word) : m_value(std::move(word)) {}
    ParameterValue(std::string_view word) : m_value(std::string(word)) {}
    ParameterValue(const char* word) : m_value(std::string(word)) {}

    bool isNumber() const { return m_value.index() == 0; }
    /// It must be a number.
    double number() const { return std::get<double>(m_value); }
    /// The word, or the shortest digits that read back as the number.
    std::string text() const;

    bool operator==(const ParameterValue&) const = default;

private:
    std::variant<double, std::string> m_value;
};

/// A value for each of some parameters, by name. It keeps their order, but compares without it.
class Setting {
public:
    struct Entry {
        std::string name;
        ParameterValue value;
    };

    Setting() = default;
    Setting(std::initializer_list<Entry> entries) : m_entries(entries) {}

    /// Null if it has no such parameter.
    const ParameterValue* find(std::string_view name) const;
    /// The parameter must be there, and be a number.
    double number(std::string_view name) const { return find(name)->number(); }
    bool has(std::string_view name, const ParameterValue& value) const;

    void set(std::string_view name, ParameterValue value);
    void erase(std::string_view name);
    Setting with(std::string_view name, ParameterValue value) const;
    /// With each value of `other` in place of its own.
    Setting with(const Setting& other) const;

    bool empty() const { return m_entries.empty(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }

    bool operator==(const Setting& other) const;

private:
    std::vector<Entry> m_entries;
};

/// The implementation that a scene asks for. The target's defaults fill in what `setting` leaves out.
struct TargetChoice {
    std::string target{}; ///< Empty if the user has named none. The library's own grid then runs the scene.
    Setting setting{};

    bool operator==(const TargetChoice&) const = default;
};

} // namespace gridtune
