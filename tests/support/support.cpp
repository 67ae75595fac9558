#include "tests/support/support.hpp"

#include "core/formats/scene_reader.hpp"

#include <QDir>
#include <QRegularExpression>

#include <cmath>
#include <fstream>
#include <sstream>

namespace gridtune::test {

std::string Folder::path(const std::string& name) const
{
    return QDir(m_folder.path()).canonicalPath().toStdString() + (name.empty() ? "" : "/" + name);
}

std::string Folder::write(const std::string& name, std::string_view bytes) const
{
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string Folder::read(const std::string& name) const
{
    return readFile(path(name));
}

QStringList Folder::names() const
{
    return QDir(m_folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

std::string readFile(const std::string& path)
{
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::string sourcePath(const std::string& relative)
{
    return GRIDTUNE_SOURCE_DIR "/" + relative;
}

std::string lackOf(std::string_view text, std::string_view part)
{
    return text.find(part) == std::string_view::npos ? std::string(part).append(" is not in: ").append(text)
                                                     : "";
}

std::string sceneJson(const std::string& members, int version)
{
    const std::string world =
        members.starts_with(R"("world")") ? "" : R"(, "world": {"min": [0, 0], "max": [100, 100]})";
    return R"({"format": "gridtune-scene", "version": )" + std::to_string(version) + world +
           (members.empty() ? "" : ",\n" + members) + "}";
}

std::string savedAgain(const std::string& version1)
{
    return QString::fromStdString(version1)
        .replace("\"version\": 1", "\"version\": 2")
        .replace(QRegularExpression(R"(("recording": .*?)((, "skip_bad_rows": true)?\}))"),
                 R"(\1, "plane": "xy"\2)")
        .toStdString();
}

std::string inCube(const std::string& members)
{
    return R"("world": {"min": [0, 0, 0], "max": [100, 100, 100]}, )" + members;
}

SceneSnapshot sceneOf(const std::string& members)
{
    const auto loaded = readScene(sceneJson(members, 2));
    if (!loaded)
        qFatal("%s", loaded.error().message().c_str());
    return std::make_shared<const Scene>(loaded->scene);
}

double onLattice(double value, double step)
{
    return step == 0 ? value : std::round(value / step) * step;
}

Object randomObject(Random& random, double worldSide, double step)
{
    const auto number = [&](double min, double max) { return onLattice(random.between(min, max), step); };
    Shape shape{static_cast<ShapeKind>(random.below(6))};
    if (shape.hasRadius())
        shape.radius = number(0, 5);
    if (shape.hasSize())
        shape.size = {number(0, 10), number(0, 10)};
    if (shape.hasAngle() && random.below(2) == 0)
        shape.angle = step == 0 ? random.between(0, 360) : 90.0 * random.below(4);
    // One corner in each sector makes a polygon that may be concave, and seldom crosses itself.
    const unsigned corners = shape.kind == ShapeKind::Capsule ? 2 : 3 + random.below(4);
    for (unsigned i = 0; shape.hasPoints() && i < corners; ++i) {
        const Point corner = heading(360 * (i + random.between(0.3, 0.7)) / corners) * random.between(2, 8);
        shape.points.push_back({number(corner.x, corner.x), number(corner.y, corner.y)});
    }
    return {.id = {std::to_string(random.next()), true},
            .shape = shape,
            .at = {number(0, worldSide), number(0, worldSide)}};
}

Object randomSolid(Random& random, double worldSide, double step)
{
    const auto point = [&](double max) {
        return narrowed<3>(diagonal(max, 3),
                           [&](double end) { return onLattice(random.between(0, end), step); });
    };
    Shape shape{static_cast<ShapeKind>(random.below(3))};
    if (shape.hasRadius())
        shape.radius = point(8).x;
    if (shape.hasSize())
        shape.size = point(16);
    return {.id = {std::to_string(random.next()), true}, .shape = shape, .at = point(worldSide)};
}

} // namespace gridtune::test
