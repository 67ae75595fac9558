#pragma once

#include "core/base/names.hpp"

namespace gridtune {

enum class Anchor { Center, Corner };
inline constexpr Names<Anchor, 2> anchorNames{{"center", "corner"}};

enum class DecimalMark { Point, Comma };
inline constexpr Names<DecimalMark, 2> decimalMarkNames{{"point", "comma"}};

/// The two axes of a recording that a 2D scene shows.
enum class Plane { Xy, Xz };
inline constexpr Names<Plane, 2> planeNames{{"xy", "xz"}};

enum class AngleUnit { Degrees, Radians };
inline constexpr Names<AngleUnit, 2> angleUnitNames{{"degrees", "radians"}};

/// How to read a recording.
struct ImportOptions {
    std::string columns{}; ///< Such as "frame,id,x,_,y". If it is empty, the header says.
    std::optional<double> radius{};
    std::optional<Anchor> origin{}; ///< Without it, the centre.
    bool skipBadRows = false;
    bool is3d = false; ///< Whether z counts. It is not saved, since a scene's world says so.
    /// The other mark then groups thousands. Without it, the file's own numbers must make it plain.
    std::optional<DecimalMark> decimal{};
    std::string encoding{};            ///< If it is empty, UTF-8. A byte order mark wins over it.
    std::optional<Plane> plane{};      ///< Without it, xz if y is constant and z varies, and otherwise xy.
    std::optional<AngleUnit> angles{}; ///< Without it, the header's unit, or else what the values suggest.

    bool operator==(const ImportOptions&) const = default;
};

/// `options`, with those of `fallback` for any that are not given.
inline ImportOptions withFallback(const ImportOptions& options, const ImportOptions& fallback)
{
    const auto either = [&](auto member) {
        return (options.*member == ImportOptions().*member ? fallback : options).*member;
    };
    return {
        either(&ImportOptions::columns),     either(&ImportOptions::radius), either(&ImportOptions::origin),
        either(&ImportOptions::skipBadRows), either(&ImportOptions::is3d),   either(&ImportOptions::decimal),
        either(&ImportOptions::encoding),    either(&ImportOptions::plane),  either(&ImportOptions::angles)};
}

} // namespace gridtune
