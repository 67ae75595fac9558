#pragma once

#include "core/tuning/cost_source.hpp"
#include "core/tuning/sample_laps.hpp"

namespace gridtune {

/// The user's own code, timed in its own runtime. The speeds of runtimes differ a hundredfold, so the frames
/// in a lap and the rounds are fitted to the time that the best setting so far takes for a frame.
class AdapterCost final : public CostSource {
public:
    /// `adapter` and `sampler` must outlive it. With a survey's cost `toBeat` it makes a brief search for an
    /// alternative, which is the briefer the less hope there is.
    AdapterCost(const Adapter& adapter, const SceneSampler& sampler, double maxMissed,
                std::optional<double> toBeat = {})
        : m_adapter(adapter), m_sampler(sampler), m_maxMissed(maxMissed), m_toBeat(toBeat)
    {
    }

    Unit unit() const override { return Unit::Milliseconds; }
    std::vector<TimingRound> rounds() const override;
    int mostDoubledPasses() const override { return isSlow() ? 1 : 3; }
    bool sharesTimings() const override { return false; }
    int framesUsed() const override { return static_cast<int>(sampleFor(Load::Actual).frames.size()); }

    /// Unless a setting is known already, the first row must work, and the error is its own.
    Result<> survey(std::span<SweepRow* const> rows, std::size_t required, const Monitor& monitor) override;
    Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                        const Monitor& monitor) override;
    std::string problemOf(const Setting& setting) const override;
    bool mayMissElsewhere() const override { return !m_toBeat; }
    bool checksSlowly() const override { return true; }
    Result<> checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) override;

    /// Takes over the cost of a row that has been timed elsewhere.
    void know(const SweepRow& row);
    /// The least of the allowed settings, in the one frame that every survey of this scene plays.
    double bestSurveyCost() const;
    /// Whether a brief search has found a setting that is faster than the cost to beat.
    bool mayGain() const;
    /// With the runtime's own error. Null unless the code has failed under that setting.
    const Error* failureOf(const Setting& setting) const;

private:
    struct KnownSetting {
        Setting setting;
        double milliseconds = HUGE_VAL;
        double surveyMilliseconds = HUGE_VAL;
        double fillMilliseconds = 0;
        bool isAllowed = false;
        std::optional<Error> failure{};
    };

    KnownSetting& known(const Setting& setting);
    const KnownSetting* fastest() const;
    bool isSlow() const;
    bool isOneFrameEnough() const;
    FrameSample sampleFor(Load load) const;

    Result<> learnPace(SweepRow row, const Monitor& monitor);
    void dropUnaffordable(std::vector<SweepRow*>& rows, std::size_t done) const;
    LapRequest surveyRequest(std::size_t rowCount, bool mayAbandon) const;
    Result<> surveyBatch(std::span<SweepRow* const> rows, std::span<const LapRequest> requests,
                         const Monitor& monitor);

    bool needsEveryFrame(const SweepRow& row) const;
    Result<> checkOnce(std::span<SweepRow* const> rows, const Monitor& monitor);

    const Adapter& m_adapter;
    const SceneSampler& m_sampler;
    double m_maxMissed;
    std::optional<double> m_toBeat;
    std::vector<KnownSetting> m_known;
    bool m_hasMissed = false;
};

} // namespace gridtune
