#include "ui/simulation/drop_in_timer.hpp"

#include "core/tuning/tune_adapter.hpp"
#include "ui/simulation/adapter_settings.hpp"
#include "ui/simulation/tuner.hpp"

namespace gridtune::ui {
namespace {

/// A user with no code yet can take another upkeep as easily as another setting.
TuningOption bestOfTunedDropIn(const Recommendation& recommendation, const DropIn& dropIn)
{
    const SweepRow& row = recommendation.recommended;
    TuningOption best = optionOf(OptionKind::Setting, "", row);
    for (const TuningOption& option : recommendation.alternatives) {
        if (option.kind == OptionKind::Upkeep && option.cost * nearBestRatio < row.cost)
            best = option;
    }
    best.kind = OptionKind::DropIn;
    best.choice.target = dropIn.target->name;
    return best;
}

} // namespace

const TuningOption* DropInTimes::of(const TargetKind& target) const
{
    const auto found = std::ranges::find(best, &target, [](const auto& one) { return &kindOf(one.choice); });
    return found == best.end() ? nullptr : &*found;
}

void DropInTimer::setSubject(const TunedScenes& scenes, Objective objective)
{
    cancel();
    if (objective != m_objective || !haveSameReplay(scenes, m_scenes))
        m_times.clear();
    m_scenes = scenes;
    m_objective = objective;
}

void DropInTimer::adopt(const Tuning& tuning)
{
    const TimedCode& code = *tuning.sweep.code;
    DropInTimes times{code.runtime, {}, code.notes};
    if (code.dropIn)
        times.best.push_back(bestOfTunedDropIn(tuning.recommendation, *code.dropIn));
    std::ranges::copy_if(tuning.recommendation.alternatives, std::back_inserter(times.best),
                         [](const TuningOption& option) { return option.kind == OptionKind::DropIn; });
    std::ranges::stable_sort(times.best, {}, &TuningOption::cost);
    for (TuningOption& option : times.best)
        option.cost = costIn(tuning.sweep, option, 0);
    if (!times.best.empty())
        m_times[code.language] = std::move(times);
}

const DropInTimes* DropInTimer::timesIn(const ExportFormat& language) const
{
    const auto found = m_times.find(language.name);
    return found == m_times.end() ? nullptr : &found->second;
}

void DropInTimer::start(const ExportFormat& language, const std::filesystem::path& runtime)
{
    m_times.erase(std::string(language.name));
    m_progress = {SweepPhase::Running};
    // The tuning of one drop-in has the other among its alternatives, on the same scale.
    const SceneSnapshot& scene = m_scenes.front().scene;
    const int dimensions = scene->dimensions();
    const DropIn swept = findDropIn(language.name, kindOf(scene->grid).name, dimensions)
                             .value_or(DropIn{&language, dropInTargets().front()});
    const AdapterSource source = sourceOf(swept, dimensions, {.runtime = runtime});
    m_job.replace([this, source, scene, scenes = m_scenes, objective = m_objective](const Job::Link& link) {
        const auto show = [this](Progress progress) {
            m_progress = progress;
            emit progressed();
        };
        const Monitor monitor{progressReporter(link, show), link.stopToken()};
        const auto tuneLoaded = [&](const Adapter& adapter) {
            const std::scoped_lock timing(m_stopwatch);
            return tuneAdapter(adapter, adapter.current(), scenes, {.objective = objective}, monitor);
        };
        link.post([this, result = Adapter::load(source, *scene, {}, link.stopToken()).and_then(tuneLoaded)] {
            finish(result);
        });
    });
}

void DropInTimer::cancel()
{
    m_job.cancel();
    m_progress.reset();
}

void DropInTimer::finish(const Result<Tuning>& result)
{
    m_progress.reset();
    if (!result) {
        emit failed(result.error());
        return;
    }
    adopt(*result);
    emit finished();
}

} // namespace gridtune::ui
