#include "app/command.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

Result<Exit> printCells(const Run& run)
{
    const bool is3d = run.scene->dimensions() == 3;
    run.output.write(fmt::format("frame,depth,ix,iy{},leaf,objects\n", is3d ? ",iz" : ""));
    const auto played = run.play([&](const FrameResult& result) {
        const std::string frame = numberText(result.frame.number);
        for (const Region& cell : result.regions)
            run.output.write(fmt::format("{},{},{},{}{},{:d},{}\n", frame, cell.depth, cell.index.x,
                                         cell.index.y, is3d ? fmt::format(",{}", cell.index.z) : "",
                                         cell.leaf, cell.objects));
    });
    return played.map([] { return Exit::Success; });
}

} // namespace

Command cellsCommand()
{
    return {"cells", "List the cells of each frame's structure, as CSV", {}, printCells};
}

} // namespace gridtune::app
