#pragma once

#include "core/tuning/cost_source.hpp"

namespace gridtune {

/// The cost of a setting in several scenes: the worst of its ratios to each scene's own best.
///
/// Each scene has been searched already. What more is learned of a setting goes into the scenes' own sweeps,
/// and a joint row is made from those.
class JointCost final : public CostSource {
public:
    /// `sweep` is the joint one, and must outlive the source.
    JointCost(CostSources sources, Sweep& sweep) : m_sources(std::move(sources)), m_sweep(sweep) {}

    Unit unit() const override { return m_sources.front()->unit(); }
    std::vector<TimingRound> rounds() const override;
    int mostDoubledPasses() const override;
    bool sharesTimings() const override { return m_sources.front()->sharesTimings(); }
    int framesUsed() const override;

    /// A scene abandons what is hopeless for itself, but where the scenes disagree, the best compromise may
    /// be among those. So they are surveyed again, until only what is hopeless beside that compromise is
    /// left.
    Result<> survey(std::span<SweepRow* const> rows, SurveyLimits limits, const Monitor& monitor) override;
    Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                        const Monitor& monitor) override;
    Result<std::vector<double>> measureRepeatedly(std::span<const Setting> settings, Load load, int passes,
                                                  const Monitor& monitor) override;
    std::string problemOf(const Setting& setting) const override { return joinedRow(setting).problem; }
    bool mayMissElsewhere() const override { return anySource(&CostSource::mayMissElsewhere); }
    bool checksSlowly() const override { return anySource(&CostSource::checksSlowly); }
    Result<> checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) override;

    /// Brings a joint row up to date with the scenes' own. It keeps its standing in the search.
    void refresh(SweepRow& row) const;

private:
    bool anySource(bool (CostSource::*property)() const) const;
    SweepRow joinedRow(const Setting& setting) const;
    double bestCost() const;

    Result<> surveyAbandoned(std::span<SweepRow* const> rows, double leniency, const Monitor& monitor);
    Result<> surveyAgain(std::size_t scene, std::span<SweepRow* const> rows, double leniency,
                         const Monitor& monitor);
    Result<> timeAgain(std::size_t scene, std::span<const Setting> settings, int passes,
                       const Monitor& monitor);
    Result<std::vector<double>> busierRatios(std::span<const Setting> settings, int passes,
                                             const Monitor& monitor);

    CostSources m_sources;
    Sweep& m_sweep;
    double m_leniency = 1; ///< With which the scenes have been surveyed so far.
};

} // namespace gridtune
