#include "ui/shell/examples.hpp"

#include <QCoreApplication>
#include <QFile>

namespace gridtune::ui {
namespace {

struct Examples {
    Q_DECLARE_TR_FUNCTIONS(Examples)
};

} // namespace

Result<LoadedScene> Example::load() const
{
    QFile file(QStringLiteral(":/examples/%1.gridtune").arg(name));
    if (!file.open(QIODevice::ReadOnly))
        return fail(file.errorString().toStdString(), name.toStdString());
    return readScene(file.readAll().toStdString());
}

std::vector<Example> examples()
{
    return {
        {"classic", Examples::tr("Classic demo"),
         Examples::tr(
             "A cell splits when it holds more points than the limit. Drag the two sliders, or paint on the "
             "canvas.")},
        {"boss_fight", Examples::tr("Boss fight"),
         Examples::tr("Under Layers, make the bullets a query layer, and see the tree and its cost shrink.")},
        {"horde", Examples::tr("Horde"),
         Examples::tr(
             "Point at the heat map: the fastest setting is not the one with the fewest tests. Then try "
             "another target.")},
        {"walls", Examples::tr("Level with large walls"),
         Examples::tr(
             "Raise the max depth. Large walls sit in many cells, but stop counting toward splits.")},
        {"swarm", Examples::tr("Swarm in 3D"),
         Examples::tr("Drag to turn the view, and move the slice to see the octree's cells at each height.")},
        {"volumes", Examples::tr("Bounding volumes"),
         Examples::tr("Try each volume under Work, and press V to outline it. Then select a shape, and open "
                      "the Inspector.")},
    };
}

} // namespace gridtune::ui
