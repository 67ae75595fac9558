#include "app/command.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

Result<Exit> printStats(const Run& run)
{
    run.output.write(
        "frame,objects,nodes,leaves,depth,entries,tests,box_pairs,volume_pairs,hits,splits,merges,"
        "queries,query_tests,query_hits\n");
    const auto played = run.play([&](const FrameResult& result) {
        const FrameCounts& counts = result.counts;
        run.output.write(fmt::format(
            "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", numberText(result.frame.number), counts.objects,
            counts.cells, counts.leaves, counts.depth, counts.entries, counts.tests, result.boxPairs.size(),
            counts.volumePairs, result.hits.size(), result.changes.splits.size(),
            result.changes.merges.size(), counts.queries, counts.queryTests, counts.queryHits));
    });
    return played.map([] { return Exit::Success; });
}

} // namespace

Command statsCommand()
{
    return {"stats", "Count the work of each frame, as CSV", {}, printStats};
}

} // namespace gridtune::app
