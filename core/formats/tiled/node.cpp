#include "core/formats/tiled/node.hpp"

#include "core/base/number_checks.hpp"
#include "core/formats/tiled/json_node.hpp"
#include "core/formats/tiled/xml_node.hpp"
#include "core/formats/xml/xml_text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune::tiled {

double Node::coordinate(const char* key) const
{
    const double value = number(key).value_or(0);
    return take(key, checkCoordinate(value).map([&] { return value; }));
}

std::optional<std::int64_t> Node::whole(const char* key, std::int64_t min, std::int64_t max) const
{
    const std::optional<double> value = number(key);
    if (!value)
        return std::nullopt;
    if (*value == std::floor(*value) && *value >= static_cast<double>(min) &&
        *value <= static_cast<double>(max))
        return static_cast<std::int64_t>(*value);
    reject(key, fmt::format("{} is not a whole number from {} to {}", *value, min, max));
    return std::nullopt;
}

std::int64_t Node::requiredWhole(const char* key, std::int64_t min, std::int64_t max) const
{
    const std::optional<std::int64_t> value = whole(key, min, max);
    if (!value)
        reject(nullptr, fmt::format("\"{}\" is missing", key));
    return value.value_or(min);
}

Result<> readRoot(std::string_view text, std::string_view kind, const Node::Visit& read)
{
    const auto readIfRightKind = [&](const Node& root) {
        // JSON from before Tiled 1.0 does not say what it is.
        const std::string found = root.kind();
        if (found == kind || found.empty())
            read(root);
        else if (found == "map" || found == "tileset" || found == "template")
            root.reject(nullptr, fmt::format("this is a Tiled {}, not a {}", found, kind));
        else
            root.reject(nullptr, fmt::format("this is not a Tiled {}", kind));
    };
    return isXml(text) ? readXmlRoot(text, readIfRightKind) : readJsonRoot(text, readIfRightKind);
}

} // namespace gridtune::tiled
