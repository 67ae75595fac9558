#include "tests/bulletml/patterns.hpp"

#include "core/formats/bulletml/pattern_reader.hpp"

#include <fmt/format.h>

namespace gridtune::test {
namespace {

std::string element(const std::string& name, std::string_view key, const std::string& value,
                    const std::string& content)
{
    const std::string attribute = value.empty() ? "" : fmt::format(" {}=\"{}\"", key, value);
    return fmt::format("<{0}{1}>{2}</{0}>", name, attribute, content);
}

} // namespace

std::string tag(const std::string& name, const std::string& content, const std::string& type)
{
    return element(name, "type", type, content);
}

std::string labelled(const std::string& name, const std::string& label, const std::string& content)
{
    return element(name, "label", label, content);
}

std::string repeated(const std::string& times, const std::string& commands)
{
    return tag("repeat", tag("times", times) + tag("action", commands));
}

std::string fire(const std::string& launch, const std::string& commands)
{
    return tag("fire", launch + tag("bullet", commands.empty() ? "" : tag("action", commands)));
}

std::string pattern(const std::string& commands, const std::string& definitions)
{
    return tag("bulletml", labelled("action", "top", commands) + definitions);
}

Scene sceneWith(const std::string& xml)
{
    const auto program = readPattern(xml);
    if (!program)
        qFatal("%s", program.error().message().c_str());
    Scene scene = newScene();
    scene.world = centered({}, {1e9, 1e9});
    scene.emitters.push_back({.id = {"gun"},
                              .pattern = Pattern::BulletMl,
                              .toward = Point{0, 1000},
                              .shots = 1,
                              .program = *program});
    return scene;
}

Playback playbackOf(Scene scene)
{
    return Playback(std::make_shared<const Scene>(std::move(scene)));
}

std::vector<Point> centersOf(const Frame& frame)
{
    std::vector<Point> centers;
    centers.reserve(frame.bodies.size());
    for (const Body& body : frame.bodies)
        centers.push_back(centerOf(boundsOf(body.geometry)));
    return centers;
}

} // namespace gridtune::test
