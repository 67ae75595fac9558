#include "app/scene_code.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

Result<Exit> printPairs(const Run& run)
{
    const bool boxes = run.options.contains("--boxes");
    run.output.write("frame,a,b\n");
    const auto played = run.play([&](const FrameResult& result) {
        const std::string frame = numberText(result.frame.number);
        const auto name = [&](BodyIndex body) {
            return csvField(nameOf(*run.scene, result.frame.bodies[body]));
        };
        for (const BodyPair pair : boxes ? result.boxPairs : result.hits)
            run.output.write(fmt::format("{},{},{}\n", frame, name(pair.a), name(pair.b)));
    });
    return played.map([] { return Exit::Success; });
}

} // namespace

Command pairsCommand()
{
    return {"pairs", "List the collisions of each frame, as CSV",
            withCodeOptions({{"--boxes", "List the overlapping bounding boxes instead"}}), printPairs};
}

} // namespace gridtune::app
