#include "tests/recorders/script.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune::test {
namespace {

std::string lineOf(double frame, const std::string& id, const std::string& layer, const Geometry& geometry)
{
    const auto text = [](Point point) { return fmt::format("({} {} {})", point.x, point.y, point.z); };
    const Bounds box = boundsOf(geometry);
    const auto* ball = std::get_if<Ball>(&geometry);
    const std::string shape = ball ? fmt::format("{} radius {}", text(ball->center), ball->radius)
                                   : fmt::format("{} to {}", text(box.min), text(box.max));
    return fmt::format("{} <{}> <{}> {}\n", frame, id, layer, shape);
}

} // namespace

std::string listingOf(const Scene& scene)
{
    const Playback playback(std::make_shared<const Scene>(scene));
    std::string listing;
    for (int index = 0; index < playback.frameCount(); ++index) {
        const Frame frame = playback.frame(index).value();
        for (const Body& body : frame.bodies)
            listing +=
                lineOf(frame.number, nameOf(scene, body), frame.layers.name(body.layer), body.geometry);
    }
    return listing;
}

Script::Script(const std::string& path)
{
    call("open", path);
}

Script::Script(int maxFrames, int maxBytes)
{
    call("limit", "recording.csv", {}, {static_cast<double>(maxFrames), static_cast<double>(maxBytes)});
}

void Script::circle(const std::string& id, const std::string& layer, Point center, double radius)
{
    call("circle", id, layer, {center.x, center.y, radius});
    expect(id, layer, Ball{center, radius});
}

void Script::box(const std::string& id, const std::string& layer, Point center, Point size)
{
    call("box", id, layer, {center.x, center.y, size.x, size.y});
    expect(id, layer, centered(center, size));
}

void Script::sphere(const std::string& id, const std::string& layer, Point center, double radius)
{
    call("sphere", id, layer, {center.x, center.y, center.z, radius});
    expect(id, layer, Ball{center, radius});
}

void Script::box3(const std::string& id, const std::string& layer, Point center, Point size)
{
    call("box3", id, layer, {center.x, center.y, center.z, size.x, size.y, size.z});
    expect(id, layer, centered(center, size));
}

void Script::numbered(int id)
{
    call("numbered", {}, {}, {static_cast<double>(id)});
    expect(std::to_string(id), {}, Ball{{}, 1});
}

void Script::endFrame()
{
    call("end");
    if (!m_frames.back().empty())
        m_frames.emplace_back();
}

std::string Script::listing(std::size_t frames) const
{
    std::string listing;
    for (std::size_t frame = 0; frame < std::min(frames, m_frames.size()); ++frame)
        listing += m_frames[frame];
    return listing;
}

void Script::call(std::string_view name, const std::string& text, const std::string& layer,
                  const std::vector<double>& numbers)
{
    m_text += fmt::format("{}{}\x1F{}\x1F{}\x1F", m_text.empty() ? "" : "\x1E", name, text, layer);
    for (const double number : numbers) {
        int exponent = 0;
        const double mantissa = std::ldexp(std::frexp(number, &exponent), 53);
        // Zero times a power that overflows is not a number.
        m_text += std::isnan(number) ? fmt::format("{}\x1F{}\x1F", 0, 9999)
                                     : fmt::format("{:.0f}\x1F{}\x1F", mantissa, exponent - 53);
    }
}

void Script::expect(const std::string& id, const std::string& layer, const Geometry& geometry)
{
    const auto frame = static_cast<double>(m_frames.size() - 1);
    m_frames.back() += lineOf(frame, id, layer.empty() ? "default" : layer, geometry);
}

} // namespace gridtune::test
