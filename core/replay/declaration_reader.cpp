#include "core/replay/declaration_reader.hpp"

#include "core/base/limits.hpp"

#include <QString>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>

namespace gridtune {
namespace {

QString decoded(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Valid UTF-8 with no control characters.
bool isPlainLine(std::string_view text)
{
    return decoded(text).toStdString() == text &&
           std::ranges::none_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; });
}

} // namespace

Result<> DeclarationReader::read(std::string_view keyword, std::string_view rest)
{
    const bool hasParameter = !m_declaration.parameters.empty();
    if (keyword == "runtime" && !hasParameter) {
        m_declaration.runtime = decoded(rest).simplified().toStdString();
        return {};
    }
    if (keyword == "parameter")
        return checkLastParameter().and_then([&] { return startParameter(rest); });
    if (!hasParameter)
        return senselessLine(keyword);
    if (keyword != "value" && keyword != "sweep")
        return refuse("has a line break in its name or in a value");
    const std::string_view kind = rest.substr(0, rest.find(' '));
    return addValue(kind, rest.substr(std::min(kind.size() + 1, rest.size())), keyword == "sweep");
}

Result<Declaration> DeclarationReader::finish() const
{
    if (m_declaration.runtime.empty())
        return fail("the harness did not name its runtime");
    return checkLastParameter().map([&] { return m_declaration; });
}

Result<> DeclarationReader::startParameter(std::string_view name)
{
    m_declaration.parameters.push_back({.name = std::string(name)});
    m_hasValue = false;
    m_swept.clear();
    if (decoded(name).trimmed().isEmpty())
        return fail("a parameter has an empty name");
    if (!isPlainLine(name))
        return refuse("must have a name of plain UTF-8 text, with no control characters");
    if (!m_foldedNames.insert(decoded(name).toCaseFolded().toStdString()).second)
        return refuse("is declared twice; names must differ in more than letter case");
    return {};
}

Result<> DeclarationReader::addValue(std::string_view kind, std::string_view text, bool isSwept)
{
    DeclaredParameter& parameter = m_declaration.parameters.back();
    if (isSwept == !m_hasValue)
        return isSwept ? checkLastParameter() : refuse("has two values");
    const bool isFlag = kind == "flag" && (text == "true" || text == "false");
    ParameterValue value = text;
    if (kind == "number") {
        const std::optional<double> number = numberInResult(text);
        if (!number || !std::isfinite(*number))
            return refuse(fmt::format("has the value {}, which is not a finite number", inQuotes(text)));
        value = *number + 0.0; // Makes -0 the same as 0.
    } else if (kind != "word" && !isFlag) {
        return refuse("has a value that is not a number, a text or a boolean");
    } else if (!isPlainLine(text)) {
        return refuse(fmt::format("has the value {}, which is not one line of plain UTF-8", inQuotes(text)));
    }

    if (!isSwept) {
        parameter.value = value;
        parameter.isFlag = isFlag;
        m_hasValue = true;
    } else if (isFlag != parameter.isFlag) {
        return refuse("mixes booleans with other values");
    } else if (m_swept.emplace(value.isNumber(), value.text()).second) {
        parameter.sweep.push_back(value);
    }
    if (parameter.sweep.size() > limits::sweptSettings)
        return refuse("has a sweep that is " + overLimit(limits::sweptSettings, "values"));
    return {};
}

Result<> DeclarationReader::checkLastParameter() const
{
    if (m_declaration.parameters.empty() || m_hasValue)
        return {};
    return refuse("has no value; give it the one that your game uses now");
}

tl::unexpected<Error> DeclarationReader::refuse(const std::string& problem) const
{
    const std::string name = inQuotes(m_declaration.parameters.back().name);
    return fail(decoded(fmt::format("the parameter {} {}", name, problem)).toStdString());
}

tl::unexpected<Error> senselessLine(std::string_view line)
{
    return fail("the harness wrote a line that makes no sense: " + decoded(inQuotes(line)).toStdString());
}

std::optional<double> numberInResult(std::string_view text)
{
    double number = 0;
    const auto parsed = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return parsed.ec == std::errc() && parsed.ptr == std::to_address(text.end()) ? std::optional(number)
                                                                                 : std::nullopt;
}

} // namespace gridtune
