#include "tests/recorders/script.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune::test {
namespace {

std::string textOf(Point point)
{
    return fmt::format("({} {} {})", point.x, point.y, point.z);
}

std::string textOf(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return fmt::format("{} radius {}", textOf(ball->center), ball->radius);
    const Bounds box = boundsOf(geometry);
    return fmt::format("{} to {}", textOf(box.min), textOf(box.max));
}

std::string textOf(const Query& query)
{
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return fmt::format("{} {} to {}", ray->stopsAtFirst ? "first" : "ray", textOf(ray->ray.from),
                           textOf(ray->ray.to));
    if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
        return fmt::format("nearest {} to {} within {}", nearest->count, textOf(nearest->at), nearest->range);
    return "overlap " + textOf(std::get<OverlapQuery>(query.form).shape);
}

std::string lineOf(double frame, const std::string& id, const std::string& layer, const std::string& what)
{
    return fmt::format("{} <{}> <{}> {}\n", frame, id, layer, what);
}

} // namespace

std::string listingOf(const Scene& scene)
{
    const Playback playback(std::make_shared<const Scene>(scene));
    std::string listing;
    for (int index = 0; index < playback.frameCount(); ++index) {
        const Frame frame = playback.frame(index).value();
        for (const Body& body : frame.bodies)
            listing += lineOf(frame.number, nameOf(scene, body), frame.layers.name(body.layer),
                              (body.queries() ? "" : "passive ") + textOf(body.geometry));
        for (const Query& query : frame.queries)
            listing += lineOf(frame.number, query.owner ? nameOf(scene, frame.bodies[*query.owner]) : "",
                              frame.layers.name(query.layer), textOf(query));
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
    m_frames.back() += lineOf(frame, id, layer.empty() ? "default" : layer, textOf(geometry));
}

} // namespace gridtune::test
