#include "ui/tools/brush_tool.hpp"
#include "ui/tools/emitter_tool.hpp"
#include "ui/tools/eraser_tool.hpp"
#include "ui/tools/explain_tool.hpp"
#include "ui/tools/link_tool.hpp"
#include "ui/tools/orbit_tool.hpp"
#include "ui/tools/path_tool.hpp"
#include "ui/tools/polygon_tool.hpp"
#include "ui/tools/query_tool.hpp"
#include "ui/tools/select_tool.hpp"
#include "ui/tools/shape_tools.hpp"

namespace gridtune::ui {
namespace {

template <class... Tools>
ToolList makeEach(const ToolContext& context)
{
    ToolList tools;
    (tools.push_back(std::make_unique<Tools>(context)), ...);
    return tools;
}

} // namespace

ToolList makeTools(const ToolContext& context)
{
    return makeEach<OrbitTool, SelectTool, BrushTool, PointTool, CircleTool, BoxTool, CapsuleTool,
                    PolygonTool, EmitterTool, PathTool, LinkTool, QueryTool, EraserTool, ExplainTool>(
        context);
}

} // namespace gridtune::ui
