#include "tests/benchmarks/real_times.hpp"

#include "core/targets/grid_driver.hpp"
#include "core/targets/pipeline.hpp"
#include "core/tuning/counting.hpp"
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

/// Plays a scene's frames, which it has made ready beforehand.
class Player {
public:
    explicit Player(const Playback& playback) : m_kind(kindOf(playback.scene().grid))
    {
        for (int index = 0; index < playback.frameCount(); ++index) {
            Frame frame = playback.frame(index).value();
            if (m_kind.isModel)
                m_frames.push_back(std::move(frame));
            else
                m_gridFrames.emplace_back(frame, boxesOf(frame));
        }
    }

    /// The time of each frame.
    std::vector<double> play(Setting setting) const
    {
        std::vector<double> times;
        times.reserve(m_frames.size() + m_gridFrames.size());
        const auto model = m_kind.create();
        for (const Frame& frame : m_frames)
            times.push_back(model->run(frame, boxesOf(frame), setting).value().milliseconds);
        GridDriver driver;
        for (const GridFrame& frame : m_gridFrames)
            times.push_back(driver.play(frame, setting).value());
        return times;
    }

private:
    const TargetKind& m_kind;
    std::vector<Frame> m_frames;
    std::vector<GridFrame> m_gridFrames;
};

} // namespace

bool isJavaScript(const TargetKind& kind)
{
    return kind.name.starts_with("quadtree-");
}

std::vector<double> realTimes(const SceneSnapshot& scene, std::span<const Setting> settings, int rounds)
{
    std::vector<double> means;
    if (isJavaScript(kindOf(scene->grid))) {
        const JsonObject request =
            test::libraryRequest("time", scene, settings).add("rounds", std::to_string(rounds));
        for (const std::vector<double>& line : test::askLibrary(scene->grid.target, request))
            means.push_back(line.front());
        return means;
    }

    const Playback playback(scene);
    const Player player(playback);
    const std::vector<int> frames = typicalFrames(playback);
    std::vector least(settings.size(), std::vector(frames.size(), HUGE_VAL));
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < settings.size(); ++index) {
            const std::vector<double> times = player.play(settings[index]);
            for (std::size_t at = 0; at < frames.size(); ++at)
                least[index][at] = std::min(least[index][at], times[frames[at]]);
        }
    }
    for (const std::vector<double>& times : least)
        means.push_back(summaryOf(times, Objective::Mean));
    return means;
}

std::vector<Row> distinctTrees(const SceneSnapshot& scene, double mostCells)
{
    const Playback playback(scene);
    const std::vector<int> frames = typicalFrames(playback);
    const std::vector<Setting> settings = TuneOptions().settings();
    Counted counted = countSettings(playback, {frames, settings}, {}).value();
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
