#include "core/tuning/cost_source.hpp"

namespace gridtune {
namespace {

class EstimatedCost final : public CostSource {
public:
    EstimatedCost(const WorkCounter& counter, double maxMissed, Effort effort)
        : m_counter(counter),
          m_maxMissed(maxMissed),
          m_few(counter.sampler().few(3)),
          m_sample(effort == Effort::Full ? counter.sampler().full() : counter.sampler().few(6))
    {
    }

    Unit unit() const override { return Unit::Relative; }
    int framesUsed() const override { return static_cast<int>(m_sample.frames.size()); }

    Result<> survey(std::span<SweepRow* const> rows, SurveyLimits limits, const Monitor& monitor) override
    {
        if (limits.required < rows.size()) {
            const auto screened = m_counter.screen(
                settingsOf(rows), m_few,
                {.required = limits.required, .maxMissed = m_maxMissed, .leniency = limits.leniency},
                monitor);
            if (!screened)
                return fail(screened.error());
            for (std::size_t index = 0; index < rows.size(); ++index)
                (*screened)[index].describe(*rows[index]);
        }
        return m_counter.describe(rows, m_sample, monitor);
    }

    Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                        const Monitor& monitor) override
    {
        const bool isDoubled = load == Load::Doubled;
        return m_counter.count(settings, isDoubled ? m_few : m_sample, load, monitor)
            .map([&](const auto& counted) {
                std::vector<double> costs;
                for (const CountedSetting& one : counted) {
                    const bool fails = !one.works() || (isDoubled && one.misses.percent() > m_maxMissed);
                    costs.push_back(fails ? HUGE_VAL : one.estimate);
                }
                return costs;
            });
    }

    bool mayMissElsewhere() const override { return m_counter.mayMissOutside(m_sample); }

    Result<> checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) override
    {
        return m_counter.checkMisses(rows, monitor);
    }

private:
    WorkCounter m_counter;
    double m_maxMissed;
    FrameSample m_few;
    FrameSample m_sample;
};

} // namespace

std::unique_ptr<CostSource> makeEstimatedCost(const WorkCounter& counter, double maxMissed, Effort effort)
{
    return std::make_unique<EstimatedCost>(counter, maxMissed, effort);
}

} // namespace gridtune
