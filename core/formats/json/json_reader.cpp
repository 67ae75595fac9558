#include "core/formats/json/json_reader.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace gridtune {
namespace {

using Json = nlohmann::json;

std::string memberPath(const std::string& owner, std::string_view key)
{
    return fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", key);
}

/// For each key that is not in `asked`, the first place where it is.
void findUnknown(const Json& value, const std::string& path, const std::unordered_set<const Json*>& asked,
                 std::map<std::string, std::string>& unknown)
{
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
        if (value[i].is_object())
            findUnknown(value[i], fmt::format("{}[{}]", path, i), asked, unknown);
    }
    if (!value.is_object())
        return;
    for (const auto& [key, member] : value.items()) {
        if (!asked.contains(&member))
            unknown.try_emplace(key, path);
        else if (member.is_structured())
            findUnknown(member, memberPath(path, key), asked, unknown);
    }
}

/// With nothing between the brackets of the bulky lists.
std::string without(const BulkyLists& lists, std::string_view text)
{
    std::map<std::size_t, std::size_t> sizesByOffset;
    for (const auto& [key, list] : lists)
        sizesByOffset[list.data() - text.data()] = list.size();
    std::string rest;
    std::size_t from = 0;
    for (const auto& [offset, size] : sizesByOffset) {
        rest += text.substr(from, offset - from);
        from = offset + size;
    }
    return rest.append(text.substr(from));
}

} // namespace

JsonDocument::JsonDocument(std::string_view text, std::span<const JsonListLimit> listLimits)
    : m_text(text), m_listLimits(listLimits), m_root(std::make_unique<Json>(Json::object()))
{
    if (const auto scanned = scanJson(text, listLimits)) {
        m_bulky = *scanned;
        m_rootText = without(m_bulky, text);
        *m_root = Json::parse(m_rootText, nullptr, false);
        m_part = {m_root.get(), m_rootText};
    } else {
        m_error = scanned.error();
    }
}

JsonDocument::~JsonDocument() = default;

JsonValue JsonDocument::root()
{
    return {*this, m_root.get(), {}};
}

void JsonDocument::forEachItem(const char* key, const std::function<void(const JsonValue&)>& visit)
{
    // This checks that it is a list, which the root holds empty.
    root()[key].items();
    const auto skipGap = [](std::string_view text) {
        return text.substr(std::min(text.find_first_not_of(" \t\r\n,"), text.size()));
    };
    Part rootPart = std::exchange(m_part, {});
    std::string_view rest = skipGap(m_bulky[key]);
    for (std::size_t index = 0; !rest.empty() && !m_error; ++index) {
        const std::string path = fmt::format("{}[{}]", key, index);
        if (!rest.starts_with('{')) {
            reject("must be an object", path);
            break;
        }
        const std::string_view text = rest.substr(0, jsonValueSize(rest));
        const Json item = Json::parse(text, nullptr, false);
        m_part.value = &item;
        m_part.text = text;
        visit({*this, &item, path});
        findUnknown(item, path, m_part.asked, m_unknownInItems);
        m_part.asked.clear();
        m_part.sources = JsonSources();
        rest = skipGap(rest.substr(text.size()));
    }
    m_part = std::move(rootPart);
}

std::string_view JsonDocument::sourceOf(const Json& member)
{
    if (m_part.sources.empty())
        m_part.sources = memberSourcesOf(*m_part.value, m_part.text);
    return m_part.sources.at(&member);
}

void JsonDocument::reject(std::string cause, std::string place)
{
    if (m_error)
        return;
    const std::size_t line = place.empty() ? 0 : lineOfJsonPath(m_text, m_listLimits, place);
    m_error = Error{std::move(cause), std::move(place), line};
}

Warnings JsonDocument::unknownKeys(std::string_view fate) const
{
    std::map<std::string, std::string> unknown = m_unknownInItems;
    findUnknown(*m_root, {}, m_part.asked, unknown);
    Warnings warnings;
    for (const auto& [key, path] : unknown) {
        std::string place = path.empty() ? "" : " in " + path;
        std::string end;
        if (const auto explained = m_explanations.find(path); explained != m_explanations.end()) {
            place += fmt::format(", on line {}", lineOfJsonPath(m_text, m_listLimits, memberPath(path, key)));
            end = "; " + explained->second;
        }
        warnings.push_back(fmt::format("unknown key {}{}; {}{}", inQuotes(key), place, fate, end));
    }
    return warnings;
}

bool JsonValue::expect(bool (Json::*isRightType)() const, std::string_view type) const
{
    if (!m_value)
        return false;
    if ((m_value->*isRightType)())
        return true;
    std::string found = m_value->is_array() ? "a list" : "an object";
    if (m_value->is_primitive())
        found = isText() ? inQuotes(m_value->get<std::string>()) : m_value->dump();
    reject(fmt::format("must be {}, not {}", type, found));
    return false;
}

void JsonValue::explainUnknownKeys(std::string text) const
{
    if (m_value)
        m_document->m_explanations[m_path] = std::move(text);
}

bool JsonValue::isNumber() const
{
    return m_value && m_value->is_number();
}

bool JsonValue::isText() const
{
    return m_value && m_value->is_string();
}

bool JsonValue::isList() const
{
    return m_value && m_value->is_array();
}

bool JsonValue::isObject() const
{
    return m_value && m_value->is_object();
}

bool JsonValue::hasFlag(const char* key) const
{
    return m_value && m_value->contains(key) && m_value->at(key).is_boolean();
}

JsonValue JsonValue::operator[](const char* key) const
{
    if (!expect(&Json::is_object, "an object") || !m_value->contains(key))
        return {*m_document, nullptr, m_path};
    const Json* member = &m_value->at(key);
    m_document->m_part.asked.insert(member);
    return {*m_document, member, memberPath(m_path, key)};
}

JsonValue JsonValue::required(const char* key) const
{
    JsonValue member = (*this)[key];
    if (!member)
        reject(fmt::format("\"{}\" is missing", key));
    return member;
}

std::vector<JsonValue> JsonValue::items() const
{
    std::vector<JsonValue> items;
    if (expect(&Json::is_array, "a list")) {
        for (const Json& item : *m_value)
            items.emplace_back(*m_document, &item, fmt::format("{}[{}]", m_path, items.size()));
    }
    return items;
}

std::vector<std::uint32_t> JsonValue::unsignedItems() const
{
    if (!expect(&Json::is_array, "a list"))
        return {};
    constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> numbers;
    numbers.reserve(m_value->size());
    for (const Json& item : *m_value) {
        const double value = item.is_number() ? item.get<double>() : -1;
        if (value < 0 || value > most || value != std::floor(value)) {
            m_document->reject("must be a whole number from 0 to " + withCommas(most),
                               fmt::format("{}[{}]", m_path, numbers.size()));
            return {};
        }
        numbers.push_back(static_cast<std::uint32_t>(value));
    }
    return numbers;
}

double JsonValue::number() const
{
    return expect(&Json::is_number, "a number") ? m_value->get<double>() : 0;
}

std::string JsonValue::digits() const
{
    return expect(&Json::is_number_integer, "a whole number or text") ? m_value->dump() : std::string();
}

std::string JsonValue::text() const
{
    return expect(&Json::is_string, "text") ? m_value->get<std::string>() : std::string();
}

bool JsonValue::flag() const
{
    return expect(&Json::is_boolean, "true or false") && m_value->get<bool>();
}

std::vector<std::pair<std::string, std::string>> JsonValue::unknownMembers() const
{
    if (!expect(&Json::is_object, "an object"))
        return {};
    std::map<const char*, std::pair<std::string, std::string>> byPlace;
    for (auto member = m_value->begin(); member != m_value->end(); ++member) {
        if (m_document->m_part.asked.contains(&*member))
            continue;
        const std::string_view source = m_document->sourceOf(*member);
        byPlace[source.data()] = {member.key(), jsonOnOneLine(source)};
    }
    std::vector<std::pair<std::string, std::string>> members;
    members.reserve(byPlace.size());
    for (auto& [place, member] : byPlace)
        members.push_back(std::move(member));
    return members;
}

} // namespace gridtune
