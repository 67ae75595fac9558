#include "tests/benchmarks/real_times.hpp"

#include "core/targets/grid_driver.hpp"
#include "core/targets/pipeline.hpp"
#include "core/tuning/counting.hpp"
#include "core/tuning/sampling.hpp"
#include "tests/support/real_library.hpp"

#include <cmath>

namespace gridtune::benchmark {
namespace {

std::vector<int> typicalFrames(const Playback& playback)
{
    std::vector<int> frames;
    for (int index = 0; index < playback.frameCount(); ++index) {
        if (hasTypicalCost(playback, index))
            frames.push_back(index);
    }
    return frames;
}

std::vector<GridFrame> gridFramesOf(const Playback& playback)
{
    std::vector<GridFrame> frames;
    for (int index = 0; index < playback.frameCount(); ++index) {
        const Frame frame = playback.frame(index).value();
        frames.emplace_back(frame, boxesOf(frame));
    }
    return frames;
}

/// Adds a heat for each typical frame: the time of each setting.
void playRound(const Playback& playback, std::span<const Setting> settings, test::Lines& heats)
{
    const TargetKind& kind = kindOf(playback.scene().grid);
    const auto model = kind.create();
    std::vector<std::unique_ptr<GridDriver>> drivers(settings.size());
    std::ranges::generate(drivers, [&] {
        return GridDriver::create(gridTypeOf(playback.scene().dimensions(), playback.scene().numbers));
    });
    for (int index = 0; index < playback.frameCount(); ++index) {
        const Frame frame = playback.frame(index).value();
        const std::vector<Bounds> boxes = boxesOf(frame);
        const GridFrame input(frame, boxes);
        std::vector<double> times(settings.size());
        for (std::size_t turn = 0; turn < settings.size(); ++turn) {
            const std::size_t at = (turn + heats.size()) % settings.size();
            times[at] = kind.isModel ? model->run(frame, boxes, settings[at]).value().milliseconds
                                     : drivers[at]->play(input, settings[at]).value();
        }
        if (hasTypicalCost(playback, index))
            heats.push_back(std::move(times));
    }
}

double geometricMean(std::span<const double> values)
{
    double logs = 0;
    for (const double value : values)
        logs += std::log(value);
    return std::exp(logs / static_cast<double>(values.size()));
}

std::vector<double> meansOf(const test::Lines& heats, std::size_t frames)
{
    std::vector<double> levels;
    std::ranges::transform(heats, std::back_inserter(levels), geometricMean);
    std::vector<double> means(heats.front().size());
    for (std::size_t setting = 0; setting < means.size(); ++setting) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            std::vector<double> ratios;
            double quietest = HUGE_VAL;
            for (std::size_t heat = frame; heat < heats.size(); heat += frames) {
                ratios.push_back(heats[heat][setting] / levels[heat]);
                quietest = std::min(quietest, levels[heat]);
            }
            means[setting] += medianOf(ratios) * quietest / static_cast<double>(frames);
        }
    }
    return means;
}

} // namespace

bool isJavaScript(const TargetKind& kind)
{
    return kind.name.starts_with("quadtree-");
}

std::vector<double> realTimes(const SceneSnapshot& scene, std::span<const Setting> settings, int rounds)
{
    const Playback playback(scene);
    test::Lines heats;
    if (isJavaScript(kindOf(scene->grid))) {
        heats = test::askLibrary(
            scene->grid.target,
            test::libraryRequest("time", scene, settings).add("rounds", std::to_string(rounds)));
    } else {
        for (int round = 0; round < rounds; ++round)
            playRound(playback, settings, heats);
    }
    return meansOf(heats, heats.size() / rounds);
}

void runEverySetting(const SceneSnapshot& scene)
{
    const std::vector<GridFrame> frames = gridFramesOf(Playback(scene));
    for (const Setting setting : TuneOptions().settings()) {
        const auto driver = GridDriver::create(frames.front().type);
        for (const GridFrame& frame : frames)
            driver->play(frame, setting).value();
    }
}

std::vector<Row> distinctTrees(const SceneSnapshot& scene, double mostCells)
{
    const Playback playback(scene);
    const std::vector<int> frames = typicalFrames(playback);
    const std::vector<Setting> settings = TuneOptions().settings();
    Counted counted = countSettings(playback, {FrameSample{frames}, settings}, {}).value();
    std::vector<Row> rows;
    for (Row& row : counted.rows) {
        for (const WorkCount& count : workCounts)
            row.total.*count.member /= static_cast<double>(frames.size());
        if (row.works() && row.setting.maxDepth >= kindOf(scene->grid).leastDepth &&
            row.total.cells <= mostCells && std::ranges::count(rows, row.total, &Row::total) == 0)
            rows.push_back(row);
    }
    return rows;
}

std::vector<Setting> settingsOf(std::span<const Row> rows)
{
    std::vector<Setting> settings;
    std::ranges::transform(rows, std::back_inserter(settings), &Row::setting);
    return settings;
}

} // namespace gridtune::benchmark
