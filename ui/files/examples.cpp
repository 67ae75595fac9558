#include "ui/files/examples.hpp"

#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/recording/recording_reader.hpp"
#include "core/formats/xml/xml_text.hpp"
#include "core/targets/new_scene.hpp"

#include <QCoreApplication>
#include <QFile>

namespace gridtune::ui {
namespace {

struct Examples {
    Q_DECLARE_TR_FUNCTIONS(Examples)
};

Result<std::string> readExample(const QString& name)
{
    QFile file(":/examples/" + name);
    if (!file.open(QIODevice::ReadOnly))
        return fail(file.errorString().toStdString(), name.toStdString());
    return file.readAll().toStdString();
}

/// An example has no folder, so its recording becomes part of the scene.
Result<> embedRecording(RecordingLink& link, int /*version*/)
{
    return readExample(QString::fromStdString(link.path.string())).and_then([&](std::string rows) {
        link.path.clear();
        link.rows = std::make_shared<const std::string>(std::move(rows));
        ImportReport report;
        return readLinked(link, report, {});
    });
}

} // namespace

Result<LoadedScene> Example::load() const
{
    const auto text = readExample(name);
    if (!text)
        return fail(text.error());
    if (!isXml(*text))
        return readScene(*text, embedRecording);
    return sceneOfPattern(*text).map([](Scene scene) {
        // As in a new scene, so that there are cells to see.
        scene.grid = newScene().grid;
        return LoadedScene{std::move(scene), FileKind::Pattern};
    });
}

std::vector<Example> examples()
{
    return {
        {"classic.gridtune", Examples::tr("Classic demo"),
         Examples::tr(
             "A cell splits when it holds more points than the limit. Drag the two sliders, or paint on the "
             "canvas.")},
        {"boss_fight.gridtune", Examples::tr("Boss fight"),
         Examples::tr("Under Layers, make the bullets a query layer, and see the tree and its cost shrink.")},
        {"horde.gridtune", Examples::tr("Horde"),
         Examples::tr(
             "Point at the heat map: the fastest setting is not the one with the fewest candidates. Then try "
             "another implementation.")},
        {"survivors.gridtune", Examples::tr("Survivors stage"),
         Examples::tr("The enemies chase the player and slide along the walls, and shots make them vanish. "
                      "Select the player, and drag a waypoint of its path.")},
        {"flock.gridtune", Examples::tr("Flock"),
         Examples::tr("Each bird looks for its neighbours with a range query. Drag the cell size toward that "
                      "range, and watch the candidates fall.")},
        {"walls.gridtune", Examples::tr("Level with large walls"),
         Examples::tr("This is a spatial hash. Drag the cell size: small cells store each wall many times, "
                      "and large ones give many candidates.")},
        {"queries.gridtune", Examples::tr("Four kinds of query"),
         Examples::tr(
             "The dashed lines are queries: an overlap, a ray, a first hit and the three nearest. Pause, "
             "and click one with Explain.")},
        {"swarm.gridtune", Examples::tr("Swarm in 3D"),
         Examples::tr("Drag to turn the view, and move the slice to see the octree's cells at each height.")},
        {"volumes.gridtune", Examples::tr("Bounding volumes"),
         Examples::tr("In the Inspector, try each volume, and press V to outline it. Then select a "
                      "shape.")},
        {"chrysanthemum.xml", Examples::tr("Chrysanthemum (BulletML)"),
         Examples::tr("Select the emitter, and change its rank in the Inspector.")},
        {"fireworks.xml", Examples::tr("Fireworks (BulletML)"),
         Examples::tr(
             "Each burst splits cells, which merge as it spreads. Go to the worst frame in the timeline.")},
    };
}

} // namespace gridtune::ui
