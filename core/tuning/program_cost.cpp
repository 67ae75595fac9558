#include "core/tuning/cost_source.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

class ProgramCost final : public CostSource {
public:
    ProgramCost(const UserProgram& program, std::string file, std::optional<WorkCounter> counter)
        : m_program(program), m_file(std::move(file)), m_counter(std::move(counter))
    {
        if (m_counter)
            m_sample = m_counter->sampler().full();
    }

    Unit unit() const override { return Unit::Reported; }
    std::vector<TimingRound> rounds() const override { return {{.places = 4, .passes = 3}}; }
    bool sharesTimings() const override { return false; }
    int framesUsed() const override { return static_cast<int>(m_sample.frames.size()); }

    Result<> survey(std::span<SweepRow* const> rows, SurveyLimits /*limits*/, const Monitor& monitor) override
    {
        if (auto counted = m_counter ? m_counter->describe(rows, m_sample, monitor) : Result<>(); !counted)
            return counted;
        const std::vector<SweepRow*> working = workingRows(rows);
        for (std::size_t done = 0; done < working.size() && monitor.check(); ++done) {
            monitor.report(
                {SweepPhase::Running, static_cast<double>(done) / static_cast<double>(working.size())});
            SweepRow& row = *working[done];
            const auto cost = m_program.run(row.setting, m_file);
            if (!cost && &row == rows.front() && !cost.error().timedOut)
                return fail("at " + settingText(m_program.parameters, row.setting) + ": " +
                                cost.error().cause,
                            "--run");
            row.cost = cost.value_or(0);
            row.measured = cost.has_value();
            row.problem = cost ? "" : cost.error().cause;
        }
        return monitor.check().and_then([&] { return checkCostsDiffer(workingRows(rows)); });
    }

    Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                        const Monitor& monitor) override
    {
        std::vector<double> costs;
        for (std::size_t index = 0; index < settings.size() && load == Load::Actual && monitor.check();
             ++index) {
            const auto cost = m_program.run(settings[index], m_file);
            if (!cost)
                m_failures.emplace_back(settings[index], cost.error().cause);
            costs.push_back(cost.value_or(HUGE_VAL));
        }
        return monitor.check().map([&] { return std::move(costs); });
    }

    std::string problemOf(const Setting& setting) const override
    {
        const auto failure = std::ranges::find(m_failures, setting, &std::pair<Setting, std::string>::first);
        return CostSource::problemOf(setting) + (failure == m_failures.end() ? "" : ": " + failure->second);
    }

    bool mayMissElsewhere() const override { return m_counter && m_counter->mayMissOutside(m_sample); }

    Result<> checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) override
    {
        return m_counter ? m_counter->checkMisses(rows, monitor) : Result<>();
    }

private:
    static Result<> checkCostsDiffer(std::span<SweepRow* const> rows)
    {
        if (rows.size() < 2 ||
            std::ranges::any_of(rows, [&](const SweepRow* row) { return row->cost != rows[0]->cost; }))
            return {};
        return fail(
            fmt::format(
                "the program printed the same cost, {}, for all {} settings; its cost must be the last "
                "number that it prints, and it must use the values that it is given",
                rows[0]->cost, withCommas(rows.size())),
            "--run");
    }

    const UserProgram& m_program;
    std::string m_file;
    std::optional<WorkCounter> m_counter;
    FrameSample m_sample;
    std::vector<std::pair<Setting, std::string>> m_failures;
};

} // namespace

std::unique_ptr<CostSource> makeProgramCost(const UserProgram& program, std::string file,
                                            std::optional<WorkCounter> counter)
{
    return std::make_unique<ProgramCost>(program, std::move(file), std::move(counter));
}

} // namespace gridtune
