#include "app/command.hpp"
#include "core/formats/points/fit_report.hpp"
#include "core/formats/points/point_reader.hpp"

namespace gridtune::app {
namespace {

Result<Exit> printFits(const Run& run)
{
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
