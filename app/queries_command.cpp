#include "app/scene_code.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

Result<Exit> printQueries(const Run& run)
{
    bool hasQueries = false;
    run.output.write("frame,query,id,distance\n");
    const auto played = run.play([&](const FrameResult& result) {
        const std::string frame = numberText(result.frame.number);
        hasQueries = hasQueries || !result.frame.queries.empty();
        for (std::size_t query = 0; query < result.queryResults.queryCount(); ++query) {
            for (const auto [body, distance] : result.queryResults.of(query))
                run.output.write(fmt::format("{},{},{},{}\n", frame, query,
                                             csvField(nameOf(*run.scene, result.frame.bodies[body])),
                                             numberText(distance)));
        }
    });
    if (played && !hasQueries)
        warn({Error{.cause = "no frame has a query row",
                    .remedy = "gridtune pairs lists what objects find with their own shapes"}
                  .inFile(run.file)
                  .message()});
    return played.map([] { return Exit::Success; });
}

} // namespace

Command queriesCommand()
{
    return {"queries", "List what each frame's queries find, as CSV", withCodeOptions({}), printQueries};
}

} // namespace gridtune::app
