#include "tests/benchmarks/real_times.hpp"

#include "core/targets/library/grid_driver.hpp"
#include "core/tuning/sweep_range.hpp"
#include "tests/benchmarks/textbook.hpp"
#include "tests/support/real_library.hpp"

#include <cmath>

namespace gridtune::benchmark {
namespace {

GridFrame gridFrameOf(const Playback& playback, int index)
{
    const Frame frame = playback.frame(index).value();
    return GridFrame(FrameInput(frame));
}

double play(GridDriver& driver, const GridFrame& frame, const Setting& setting)
{
    return driver.update(frame, setting)
        .and_then([&] { return driver.find(true); })
        .map([&] { return driver.milliseconds(); })
        .value();
}

/// Adds a heat for each frame after the first: the time of each setting.
void playRound(const Playback& playback, std::span<const Setting> settings, test::Lines& heats)
{
    std::vector<std::unique_ptr<GridDriver>> drivers(settings.size());
    std::ranges::generate(drivers, [&] {
        return GridDriver::create(gridTypeOf(playback.scene().dimensions(), playback.scene().numbers));
    });
    for (int index = 0; index < playback.frameCount(); ++index) {
        const GridFrame frame = gridFrameOf(playback, index);
        std::vector<double> times(settings.size());
        for (std::size_t turn = 0; turn < settings.size(); ++turn) {
            const std::size_t at = (turn + heats.size()) % settings.size();
            times[at] = play(*drivers[at], frame, settings[at]);
        }
        if (index > 0)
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

SceneSampler plainSamplerOf(const Playback& playback)
{
    return SceneSampler::of(playback, std::vector(playback.frameCount(), 1.0), Objective::Mean).value();
}

std::vector<Setting> defaultSweepOf(const SceneSampler& sampler)
{
    const TargetChoice& choice = sampler.playback().scene().grid;
    const TargetKind& kind = kindOf(choice);
    const TunedScene scene{std::make_shared<const Scene>(sampler.playback().scene()), {}, sampler.loads()};
    const Workload workload = Workload::of({scene}, Objective::Mean, {}).value();
    const Sweep sweep = planSweep(&kind, kind.parameters, settingOf(choice), {}, workload).value();
    std::vector<Setting> settings;
    for (const SweepRow& row : sweep.range()) {
        if (sweep.canBeGiven(row))
            settings.push_back(row.setting);
    }
    return settings;
}

} // namespace

std::vector<double> gridTimes(const SceneSnapshot& scene, std::span<const Setting> settings, int rounds)
{
    const Playback playback(scene);
    test::Lines heats;
    for (int round = 0; round < rounds; ++round)
        playRound(playback, settings, heats);
    return meansOf(heats, heats.size() / rounds);
}

std::vector<double> modelledTimes(const SceneSnapshot& scene, Runtime runtime,
                                  std::span<const Setting> settings, int rounds)
{
    const Playback playback(scene);
    const std::array frames{playback.frame(0).value(), playback.frame(1).value()};
    test::Lines heats(rounds);
    if (runtime == Runtime::JavaScript) {
        heats = test::askLibrary(
            scene->grid.target,
            test::libraryRequest("time", frames, settings).add("rounds", std::to_string(rounds)));
    } else {
        for (std::vector<double>& heat : heats) {
            for (const Setting& setting : settings)
                heat.push_back(timeTextbookGame(scene->grid.target, setting, frames[0], frames[1]));
        }
    }
    std::vector<double> least = heats.front();
    for (const std::vector<double>& heat : heats)
        std::ranges::transform(least, heat, least.begin(), std::ranges::min);
    return least;
}

void runEverySetting(const SceneSnapshot& scene)
{
    const Playback playback(scene);
    std::vector<GridFrame> frames;
    frames.reserve(playback.frameCount());
    for (int index = 0; index < playback.frameCount(); ++index)
        frames.push_back(gridFrameOf(playback, index));
    for (const Setting& setting : defaultSweepOf(plainSamplerOf(playback))) {
        const auto driver = GridDriver::create(frames.front().type);
        for (const GridFrame& frame : frames)
            play(*driver, frame, setting);
    }
}

std::vector<CountedStructure> distinctStructures(const SceneSnapshot& scene, const Weights& weights,
                                                 double ratio)
{
    const Playback playback(scene);
    const SceneSampler sampler = plainSamplerOf(playback);
    const std::vector<Setting> settings = defaultSweepOf(sampler);
    const FrameSample last{{playback.frameCount() - 1}, {1}};
    const std::vector<CountedSetting> counted =
        WorkCounter(sampler, kindOf(scene->grid), weights)
            .screen(settings, last, {.ratio = ratio, .maxMissed = 100}, {})
            .value();
    double best = HUGE_VAL;
    for (const CountedSetting& one : counted)
        best = one.works() ? std::min(best, one.estimate) : best;
    std::vector<CountedStructure> structures;
    for (std::size_t index = 0; index < settings.size(); ++index) {
        const CountedSetting& one = counted[index];
        if (one.works() && one.estimate <= ratio * best &&
            std::ranges::count(structures, one.work, &CountedStructure::work) == 0)
            structures.push_back({settings[index], one.work});
    }
    return structures;
}

} // namespace gridtune::benchmark
