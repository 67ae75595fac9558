#pragma once

// The optional keys of a scene file, listed once for the reader and the writer. Each function calls
// `visit(key, member)`. A member with its default value is not written, so those defaults are part
// of the format.

#include "core/scene/scene.hpp"

namespace gridtune {

inline constexpr std::string_view sceneFormat = "gridtune-scene";
inline constexpr std::string_view configFormat = "gridtune-config";
inline constexpr std::string_view lessonFormat = "gridtune-lesson";
inline constexpr int sceneVersion = 2;
inline constexpr int lessonVersion = 1;
inline constexpr int configVersion = 1;
/// What every tree does, and what a tree's config says of itself.
inline constexpr std::string_view splitCondition =
    "count > limit && depth < maxDepth, with the root at depth 0";

// The words for the values of each enum that is a key's value.
// clang-format off
constexpr const auto& namesOf(Edge /*value*/) { return edgeNames; }
constexpr const auto& namesOf(Anchor /*value*/) { return anchorNames; }
constexpr const auto& namesOf(DecimalMark /*value*/) { return decimalMarkNames; }
constexpr const auto& namesOf(Plane /*value*/) { return planeNames; }
constexpr const auto& namesOf(AngleUnit /*value*/) { return angleUnitNames; }
constexpr const auto& namesOf(Numbers /*value*/) { return numbersNames; }
constexpr const auto& namesOf(Volume /*value*/) { return volumeNames; }
constexpr const auto& namesOf(PathMode /*value*/) { return pathModeNames; }
// clang-format on

template <class Enum>
concept NamedEnum = requires(Enum value) { namesOf(value); };

template <class Visit>
void visitKeys(const Scene& /*scene*/, const Visit& visit)
{
    visit("frames", &Scene::frames);
    visit("edge", &Scene::edge);
    visit("seed", &Scene::seed);
    visit("numbers", &Scene::numbers);
    visit("volume", &Scene::volume);
}

/// Beside those of its pinned choice.
template <class Visit>
void visitKeys(const Comparison& /*comparison*/, const Visit& visit)
{
    visit("side_by_side", &Comparison::isSideBySide);
}

template <class Visit>
void visitKeys(const Object& /*object*/, const Visit& visit)
{
    visit("velocity", &Object::velocity);
    visit("start", &Object::start);
    visit("life", &Object::life);
    visit("swept", &Object::swept);
}

template <class Visit>
void visitKeys(const Path& /*path*/, const Visit& visit)
{
    visit("speed", &Path::speed);
    visit("repeat", &Path::mode);
}

template <class Visit>
void visitKeys(const Chase& /*chase*/, const Visit& visit)
{
    visit("speed", &Chase::speed);
}

template <class Visit>
void visitKeys(const NearestForm& /*nearest*/, const Visit& visit)
{
    visit("k", &NearestForm::count);
    visit("range", &NearestForm::range);
}

/// A key that the emitter's pattern has no use for is not visited, so it is reported as unknown.
template <class Visit>
void visitKeys(const Emitter& emitter, const Visit& visit)
{
    const bool isBulletMl = emitter.pattern == Pattern::BulletMl;
    const auto visitIfStock = [&](const char* key, auto member) {
        if (!isBulletMl)
            visit(key, member);
    };
    visit("at", &Emitter::at);
    visitIfStock("area", &Emitter::area);
    visit("size", &Emitter::size);
    visitIfStock("speed", &Emitter::speed);
    visit("direction", &Emitter::direction);
    visitIfStock("pitch", &Emitter::pitch);
    visitIfStock("spread", &Emitter::spread);
    visitIfStock("spin", &Emitter::spin);
    visit("toward", &Emitter::toward);
    visitIfStock("count", &Emitter::count);
    visit("interval", &Emitter::interval);
    visit("start", &Emitter::start);
    visit("shots", &Emitter::shots);
    visit("life", &Emitter::life);
    visitIfStock("edge", &Emitter::edge);
    visit("seed", &Emitter::seed);
    if (isBulletMl) {
        visit("rank", &Emitter::rank);
        visit("scale", &Emitter::scale);
    }
}

template <class Visit>
void visitKeys(const ImportOptions& /*options*/, const Visit& visit)
{
    visit("columns", &ImportOptions::columns);
    visit("radius", &ImportOptions::radius);
    visit("origin", &ImportOptions::origin);
    visit("decimal", &ImportOptions::decimal);
    visit("encoding", &ImportOptions::encoding);
    visit("plane", &ImportOptions::plane);
    visit("angles", &ImportOptions::angles);
    visit("skip_bad_rows", &ImportOptions::skipBadRows);
}

} // namespace gridtune
