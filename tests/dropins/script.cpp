#include "tests/dropins/script.hpp"

#include "core/targets/pipeline.hpp"

#include <QByteArray>
#include <QList>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace gridtune::test::dropins {
namespace {

bool boxesTouch(const Bounds& a, const Bounds& b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// From 0 to 1. The scenarios' differences have under 26 bits, so two quotients round to one number only if
/// they are equal.
std::optional<double> entryOf(Point from, Point to, const Bounds& box)
{
    double entry = 0;
    double exit = 1;
    for (int axis = 0; axis < axisCount; ++axis) {
        const double length = to[axis] - from[axis];
        const double low = box.min[axis] - from[axis];
        const double high = box.max[axis] - from[axis];
        if (length != 0) {
            entry = std::max(entry, std::min(low / length, high / length));
            exit = std::min(exit, std::max(low / length, high / length));
        } else if (low > 0 || high < 0) {
            return std::nullopt;
        }
    }
    return entry <= exit ? std::optional(entry) : std::nullopt;
}

double squaredGap(Point point, const Bounds& box)
{
    double sum = 0;
    for (int axis = 0; axis < axisCount; ++axis) {
        const double gap = point[axis] - std::clamp(point[axis], box.min[axis], box.max[axis]);
        sum += gap * gap;
    }
    return sum;
}

std::string maskWord(Mask mask)
{
    return mask ? std::to_string(*mask) : "all";
}

template <class Item>
std::string counted(const std::vector<Item>& items)
{
    return fmt::format("{}{}{}", items.size(), items.empty() ? "" : " ", fmt::join(items, " "));
}

std::string sortedAndCounted(std::vector<std::string> items)
{
    std::ranges::sort(items);
    return counted(items);
}

std::string pairWord(double a, double b)
{
    return fmt::format("{}-{}", std::min(a, b), std::max(a, b));
}

std::string cellWord(int depth, const Vec<3, std::int64_t>& index)
{
    return fmt::format("{}:{},{},{}", depth, index.x, index.y, index.z);
}

/// The library refuses an infinite box, and any side outside the world is in the same cells.
Bounds withFiniteSides(Bounds box)
{
    for (int axis = 0; axis < axisCount; ++axis) {
        box.min[axis] = std::max(box.min[axis], -0x1p100);
        box.max[axis] = std::min(box.max[axis], 0x1p100);
    }
    return box;
}

} // namespace

void Script::insert(int id, const Bounds& box, Layer layer)
{
    m_objects[id] = {box, layer};
    add(fmt::format("insert {} {} {}", id, layer, wordsOf(box)), "ok");
}

void Script::move(int id, const Bounds& box)
{
    m_objects.at(id).box = box;
    add(fmt::format("move {} {}", id, wordsOf(box)), "ok");
}

void Script::remove(int id)
{
    m_objects.erase(id);
    add(fmt::format("remove {}", id), "ok");
}

void Script::clear()
{
    m_objects.clear();
    add("clear", "ok");
}

void Script::has(int id)
{
    add(fmt::format("has {}", id), m_objects.contains(id) ? "1" : "0");
}

void Script::query(const Bounds& box, Mask mask)
{
    const auto ids = ranked(mask, [&](const Bounds& other) {
        return boxesTouch(box, other) ? std::optional(0.0) : std::nullopt;
    });
    add(fmt::format("query {} {}", maskWord(mask), wordsOf(box)), counted(ids));
}

void Script::ray(Point from, Point to, Mask mask)
{
    const auto ids = ranked(mask, [&](const Bounds& box) { return entryOf(from, to, box); });
    add(fmt::format("ray {} {} {}", maskWord(mask), wordsOf(from), wordsOf(to)), counted(ids));
}

void Script::nearest(Point point, int count, double range, Mask mask)
{
    auto ids = ranked(mask, [&](const Bounds& box) {
        const double gap = squaredGap(point, box);
        return std::sqrt(gap) <= range ? std::optional(gap) : std::nullopt;
    });
    ids.resize(std::min<std::size_t>(ids.size(), count));
    add(fmt::format("nearest {} {} {} {}", maskWord(mask), count, range, wordsOf(point)), counted(ids));
}

void Script::pairs()
{
    const Layers& layers = m_scene.layers;
    std::vector<std::string> found;
    for (const auto& [a, one] : m_objects) {
        for (const auto& [b, other] : m_objects) {
            if (a < b && boxesTouch(one.box, other.box) && layers.collide(one.layer, other.layer) &&
                !(layers.isPassive(one.layer) && layers.isPassive(other.layer)))
                found.push_back(pairWord(a, b));
        }
    }
    add("pairs", sortedAndCounted(std::move(found)));
}

void Script::cells()
{
    Frame frame{.world = m_scene.world, .layers = m_scene.layers};
    for (const auto& [id, object] : m_objects)
        frame.bodies.push_back({withFiniteSides(object.box), static_cast<Id>(frame.bodies.size())});
    const FrameResult result =
        Pipeline().run(std::move(frame), m_scene.grid, Volume::Aabb, {.needsPairs = false}).value();
    std::vector<std::string> leaves;
    for (const Region& region : result.regions) {
        if (region.leaf)
            leaves.push_back(cellWord(region.depth, region.index));
    }
    add("cells", sortedAndCounted(std::move(leaves)));
}

std::string Script::wordsOf(Point point) const
{
    return m_scene.dimensions() == 2 ? fmt::format("{} {}", point.x, point.y)
                                     : fmt::format("{} {} {}", point.x, point.y, point.z);
}

std::string Script::wordsOf(const Bounds& box) const
{
    return wordsOf(box.min) + ' ' + wordsOf(box.max);
}

std::string Script::comparable(const std::string& call, const std::string& answer) const
{
    const bool isQuery = call.starts_with("query");
    if (answer == "refused" || (!isQuery && call != "pairs" && call != "cells"))
        return answer;
    std::vector<double> numbers;
    for (const QByteArray& word : QByteArray::fromStdString(answer).split(' '))
        numbers.push_back(word.toDouble());
    const std::size_t width = call == "cells" ? 1 + 2 * m_scene.dimensions() : 2 - static_cast<int>(isQuery);
    if (answer.empty() || static_cast<double>(numbers.size() - 1) != numbers[0] * static_cast<double>(width))
        return "a wrong count in " + answer;
    if (isQuery) {
        numbers.erase(numbers.begin());
        std::ranges::sort(numbers);
        return counted(numbers);
    }
    std::vector<std::string> items;
    for (std::size_t at = 1; at < numbers.size(); at += width) {
        items.push_back(call == "pairs" ? pairWord(numbers[at], numbers[at + 1])
                                        : cellOf(std::span(numbers).subspan(at, width)));
    }
    return sortedAndCounted(std::move(items));
}

void Script::add(std::string call, std::string answer)
{
    m_steps.push_back({std::move(call), std::move(answer), m_needs});
}

std::vector<int> Script::ranked(Mask mask, const Measure& measure) const
{
    std::vector<std::pair<double, int>> found;
    for (const auto& [id, object] : m_objects) {
        if (const auto value = measure(object.box); value && (mask.value_or(~0U) >> object.layer & 1U) != 0)
            found.emplace_back(*value, id);
    }
    std::ranges::sort(found);
    std::vector<int> ids(found.size());
    std::ranges::transform(found, ids.begin(), &std::pair<double, int>::second);
    return ids;
}

std::string Script::cellOf(std::span<const double> depthAndBox) const
{
    const auto depth = static_cast<int>(depthAndBox[0]);
    const double side = std::ldexp(longestSideOf(m_scene.world), -depth);
    Vec<3, std::int64_t> index;
    for (int axis = 0; axis < m_scene.dimensions(); ++axis) {
        const double low = (depthAndBox[1 + axis] - m_scene.world.min[axis]) / side;
        const double high = (depthAndBox[1 + m_scene.dimensions() + axis] - m_scene.world.min[axis]) / side;
        // Godot's rectangles are floats, and a driver may print fewer digits than a number has.
        if (std::abs(low - std::round(low)) + std::abs(high - std::round(low) - 1) > 0.01)
            return fmt::format("misplaced({})", fmt::join(depthAndBox, ","));
        index[axis] = std::llround(low);
    }
    return cellWord(depth, index);
}

} // namespace gridtune::test::dropins
