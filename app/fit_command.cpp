#include "app/command.hpp"
#include "core/formats/file_kind.hpp"
#include "core/formats/points/fit_report.hpp"
#include "core/formats/points/point_reader.hpp"

namespace gridtune::app {
namespace {

Result<Exit> printFits(const Run& run)
{
    if (isTiledFile(run.file))
        return fail("this is one of Tiled's files, and fit takes the points of a single shape");
    Warnings notes;
    return readPoints(run.file, notes).map([&](const PointSet& points) {
        warn(notes);
        run.output.write(run.options.contains("--json") ? fitJson(points) : fitText(points));
        return Exit::Success;
    });
}

} // namespace

Command fitCommand()
{
    return {"fit",
            "Fit every bounding volume to a list of points or a mesh",
            {{"--json", "Report as JSON"}},
            printFits,
            Input::Points};
}

} // namespace gridtune::app
