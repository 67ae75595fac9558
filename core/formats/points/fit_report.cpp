#include "core/formats/points/fit_report.hpp"

#include "core/base/error.hpp"
#include "core/formats/json/json_writer.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>
#include <gridtune/fit.hpp>

#include <algorithm>

namespace gridtune {
namespace {

using NumberList = std::vector<double>;
/// A number, a vector or a list of vectors.
using PartValue = std::variant<double, NumberList, std::vector<NumberList>>;

struct VolumePart {
    std::string_view key;
    PartValue value;
};

struct FittedVolume {
    std::string_view key;
    std::string_view title;
    std::vector<VolumePart> parts;
    double measure = 0;
};

struct FitReport {
    int dimensionCount = 0;
    std::size_t pointCount = 0;
    std::vector<FittedVolume> volumes; ///< The axis-aligned box is first.
};

template <int Dim>
NumberList numbersOf(const Vec<Dim, double>& vec)
{
    NumberList numbers(Dim);
    for (int axis = 0; axis < Dim; ++axis)
        numbers[axis] = vec[axis];
    return numbers;
}

std::vector<NumberList> rowsOf(const auto& vecs)
{
    std::vector<NumberList> rows(vecs.size());
    std::ranges::transform(vecs, rows.begin(), [](const auto& vec) { return numbersOf(vec); });
    return rows;
}

template <int Dim>
std::vector<VolumePart> partsOf(const Box<Dim, double>& box)
{
    return {{"min", numbersOf(box.min)}, {"max", numbersOf(box.max)}};
}

template <int Dim>
std::vector<VolumePart> partsOf(const Sphere<Dim, double>& sphere)
{
    return {{"center", numbersOf(sphere.center)}, {"radius", sphere.radius}};
}

template <int Dim>
std::vector<VolumePart> partsOf(const OrientedBox<Dim, double>& box)
{
    return {{"center", numbersOf(box.center)},
            {"axes", rowsOf(box.axes)},
            {"half_extents", numbersOf(box.halfSize)}};
}

template <int Dim>
std::vector<VolumePart> partsOf(const Dop<Dim, double>& dop)
{
    return {{"axes", rowsOf(Dop<Dim, double>::axes)},
            {"min", NumberList(dop.min.begin(), dop.min.end())},
            {"max", NumberList(dop.max.begin(), dop.max.end())}};
}

std::vector<VolumePart> partsOf(const Hull<double>& hull)
{
    return {{"points", rowsOf(hull.points)}};
}

template <int Dim>
FitReport fitAll(const std::vector<Vec<Dim, double>>& points)
{
    FitReport report{Dim, points.size()};
    const auto add = [&](std::string_view key, std::string_view title, const auto& volume) {
        report.volumes.push_back({key, title, partsOf(volume.value()), measureOf(volume.value())});
    };
    add("aabb", "Axis-aligned box", fitBox(points));
    add("sphere_aabb", Dim == 2 ? "Box-centred circle" : "Box-centred sphere", fitBoxSphere(points));
    add("sphere_ritter", Dim == 2 ? "Ritter's circle" : "Ritter's sphere", fitRitterSphere(points));
    add("sphere_minimal", Dim == 2 ? "Minimal circle" : "Minimal sphere", fitMinimalSphere(points));
    add("obb", "Oriented box", fitOrientedBox(points));
    add("kdop", Dim == 2 ? "8-DOP" : "14-DOP", fitDop(points));
    if constexpr (Dim == 2)
        add("hull", "Convex hull", fitHull(points));
    return report;
}

FitReport reportOn(const PointSet& points)
{
    return std::visit([](const auto& list) { return fitAll(list); }, points);
}

std::string asJson(double number)
{
    return numberText(number);
}

template <class Item>
std::string asJson(const std::vector<Item>& items)
{
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), [](const Item& item) { return asJson(item); });
    return jsonList(texts);
}

std::string volumeJson(const FittedVolume& volume)
{
    JsonObject object;
    for (const VolumePart& part : volume.parts)
        object.add(part.key, std::visit([](const auto& value) { return asJson(value); }, part.value));
    return object.add("measure", asJson(volume.measure)).inlined();
}

constexpr int labelWidth = 14;

std::string asText(double number)
{
    return fmt::format("{:.9g}", number == 0 ? 0.0 : number);
}

std::string asText(const NumberList& numbers)
{
    std::string text;
    for (const double number : numbers)
        text += (text.empty() ? "" : ", ") + asText(number);
    return text;
}

/// One a line.
std::string asText(const std::vector<NumberList>& rows)
{
    constexpr std::size_t mostRows = 12;
    const std::string nextLine = "\n  " + std::string(labelWidth, ' ');
    std::string text;
    for (const NumberList& row : std::span(rows).first(std::min(rows.size(), mostRows)))
        text += (text.empty() ? "" : nextLine) + asText(row);
    if (rows.size() > mostRows)
        text +=
            fmt::format("{}and {} more, which --json lists", nextLine, withCommas(rows.size() - mostRows));
    return text;
}

std::string volumeText(const FittedVolume& volume)
{
    std::string text = fmt::format("\n{}\n", volume.title);
    for (const VolumePart& part : volume.parts) {
        std::string label(part.key);
        std::ranges::replace(label, '_', ' ');
        text += fmt::format("  {:{}}{}\n", label, labelWidth,
                            std::visit([](const auto& value) { return asText(value); }, part.value));
    }
    return text;
}

std::string comparisonText(const FitReport& report)
{
    const auto line = [](std::string_view title, std::string_view measure, std::string_view share) {
        return fmt::format("{:20}{:>12}{:>13}\n", title, measure, share);
    };
    const double boxMeasure = report.volumes.front().measure;
    std::string text = line("", report.dimensionCount == 2 ? "Area" : "Volume", "Of the box");
    for (const FittedVolume& volume : report.volumes)
        text += line(volume.title, fmt::format("{:.6g}", volume.measure),
                     boxMeasure > 0 ? fmt::format("{:.4g}%", 100 * volume.measure / boxMeasure) : "-");
    return text;
}

} // namespace

std::string fitJson(const PointSet& points)
{
    const FitReport report = reportOn(points);
    std::string volumes;
    for (const FittedVolume& volume : report.volumes)
        volumes += fmt::format("{}\n    {}: {}", volumes.empty() ? "" : ",", jsonString(volume.key),
                               volumeJson(volume));
    return JsonObject()
        .add("dimensions", std::to_string(report.dimensionCount))
        .add("points", std::to_string(report.pointCount))
        .add("volumes", "{" + volumes + "\n  }")
        .document();
}

std::string fitText(const PointSet& points)
{
    const FitReport report = reportOn(points);
    std::string text =
        fmt::format("{} point{} in {}D\n\n{}", withCommas(report.pointCount),
                    report.pointCount == 1 ? "" : "s", report.dimensionCount, comparisonText(report));
    for (const FittedVolume& volume : report.volumes)
        text += volumeText(volume);
    return text;
}

} // namespace gridtune
