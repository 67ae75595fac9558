#pragma once

#include "core/tuning/cost_source.hpp"
#include "core/tuning/lap_budget.hpp"
#include "core/tuning/workload.hpp"

namespace gridtune {

/// The cause of a failure, without the lines that the runtime printed after it.
std::string firstLineOf(const Error& error);

/// The user's own code or a drop-in, timed in its own runtime.
class AdapterCost final : public CostSource {
public:
    /// `sampler` must outlive it. A brief search has one round, and checks the answers of one
    /// frame. With a survey's cost `toBeat` it also takes fewer frames, and is the briefer the less hope
    /// there is.
    AdapterCost(Adapter adapter, const SceneSampler& sampler, double maxMissed, Effort effort = Effort::Full,
                std::optional<double> toBeat = {})
        : m_adapter(std::move(adapter)),
          m_sampler(sampler),
          m_maxMissed(maxMissed),
          m_isBrief(effort == Effort::Brief),
          m_toBeat(toBeat)
    {
    }

    Unit unit() const override { return Unit::Milliseconds; }
    std::vector<TimingRound> rounds() const override;
    int mostDoubledPasses() const override { return isSlow() ? 1 : 3; }
    bool sharesTimings() const override { return false; }
    int framesUsed() const override { return static_cast<int>(sampleFor(Load::Actual).frames.size()); }

    /// Unless a setting is known already, the first row must work, and the error is its own.
    Result<> survey(std::span<SweepRow* const> rows, SurveyLimits limits, const Monitor& monitor) override;
    Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                        const Monitor& monitor) override;
    std::string problemOf(const Setting& setting) const override;
    bool mayMissElsewhere() const override { return !m_isBrief; }
    bool checksSlowly() const override { return true; }
    Result<> checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) override;

    /// Takes over the cost of a row that has been timed elsewhere.
    void know(const SweepRow& row);
    const Adapter& adapter() const { return m_adapter; }
    const KnownSettings& known() const { return m_known; }
    /// Whether it has found a setting that is faster than the cost to beat.
    bool mayGain() const;

private:
    bool isSlow() const { return !m_known.fastest() || isSlowPace(*m_known.fastest()); }
    FrameSample sampleFor(Load load) const;

    Result<> learnPace(SweepRow row, const Monitor& monitor);
    void dropUnaffordable(std::vector<SweepRow*>& rows, std::size_t done) const;
    Result<> surveyBatch(std::span<SweepRow* const> rows, std::span<const LapRequest> requests,
                         const Monitor& monitor);

    bool needsEveryFrame(const SweepRow& row) const;
    Result<> checkOnce(std::span<SweepRow* const> rows, const Monitor& monitor);

    Adapter m_adapter;
    const SceneSampler& m_sampler;
    double m_maxMissed;
    bool m_isBrief;
    std::optional<double> m_toBeat;
    KnownSettings m_known;
    bool m_hasMissed = false;
};

/// The source of each scene of a workload, for one adapter.
struct AdapterCosts {
    /// `adapter` was loaded for the first scene. A drop-in is loaded again for each of the others, since it
    /// has a scene's world and layers built in.
    static Result<AdapterCosts> of(const Adapter& adapter, const Workload& workload, double maxMissed,
                                   Effort effort, const std::stop_token& stop);

    CostSources sources() const { return {scenes.begin(), scenes.end()}; }

    std::vector<std::shared_ptr<AdapterCost>> scenes;
};

} // namespace gridtune
