#include "app/tune_table.hpp"

#include "app/text_layout.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace gridtune::app {
namespace {

struct TableMark {
    char sign;
    std::string_view meaning;
};

constexpr TableMark recommendedMark{'*', "recommended"};
constexpr TableMark nearBestMark{'+', "within 10% of the best"};
constexpr TableMark estimateMark{'~', "estimated, not timed"};
constexpr TableMark refusedMark{'!', "never recommended: it misses collisions, or cannot be given as it is"};
constexpr TableMark abandonedMark{'>', "abandoned, since it costs far more than the best"};
constexpr char failedSign = '-';

/// Near the edge of the best settings, one decimal would show the same figure on both sides.
std::string multipleText(double ratio)
{
    return std::abs(ratio - nearBestRatio) < 0.05 ? fmt::format("{:.2f}", ratio) : ratioText(ratio);
}

class SettingsTable {
public:
    explicit SettingsTable(const Tuning& tuning)
        : m_sweep(tuning.sweep), m_recommendation(tuning.recommendation)
    {
        for (const SweepAxis& axis : m_sweep.axes) {
            if (axis.values.size() > 1)
                m_axes.push_back(&axis);
        }
        for (std::size_t i = 2; i < m_axes.size(); ++i)
            holdAtRecommended(*m_axes[i]);
        m_axes.resize(std::min<std::size_t>(m_axes.size(), 2));
    }

    std::string text()
    {
        if (m_axes.empty())
            return {};
        std::string table;
        for (const std::string& line : alignedLines(rows(), 0, 1))
            table += line + '\n';
        return fmt::format("\n{}\n{}\n{}", paragraph(heading()), table, key());
    }

private:
    /// The recommended setting is the current one if that is kept, and may then lie outside the range.
    void holdAtRecommended(const SweepAxis& axis)
    {
        const ParameterValue& value = valueOf(axis.parameter, m_recommendation.recommended.setting);
        m_heldParameters.push_back(axis.parameter);
        m_held.set(axis.parameter.name,
                   std::ranges::count(axis.values, value) > 0 ? value : axis.values.front());
    }

    bool isShown(const SweepRow& row) const
    {
        return std::ranges::all_of(m_heldParameters, [&](const Parameter& parameter) {
            return valueOf(parameter, row.setting) == valueOf(parameter, m_held);
        });
    }

    std::string heading() const
    {
        std::string text = "The cost of each setting";
        if (m_sweep.unit != Unit::Reported)
            text += fmt::format(" of {}", subjectOf(m_sweep));
        if (m_sweep.isJoint())
            text += ", as a multiple of a scene's own best, in the scene where that is worst";
        else if (m_recommendation.bestCost != 0)
            text += ", as a multiple of the best";
        for (const Parameter& parameter : m_heldParameters)
            text += fmt::format(", with {} {}", parameter.noun, valueOf(parameter, m_held).text());
        return text + ':';
    }

    std::vector<TextRow> rows()
    {
        const SweepAxis& down = *m_axes.front();
        std::vector<TextRow> rows;
        if (m_axes.size() == 2) {
            TextRow& top = rows.emplace_back(TextRow{m_axes.back()->parameter.noun});
            for (const ParameterValue& value : m_axes.back()->values)
                top.push_back(fmt::format("{:>4} ", value.text()));
        }
        rows.push_back({down.parameter.noun});

        // The range has the last axis changing fastest, which is the order of reading.
        const std::size_t columns = m_axes.size() == 2 ? m_axes.back()->values.size() : 1;
        std::size_t shown = 0;
        for (const SweepRow& row : m_sweep.range()) {
            if (!isShown(row))
                continue;
            if (shown++ % columns == 0)
                rows.push_back({valueOf(down.parameter, row.setting).text()});
            rows.back().push_back(fmt::format("{:>5}", cellOf(row)));
        }
        return rows;
    }

    char use(const TableMark& mark)
    {
        m_signs.insert(mark.sign);
        return mark.sign;
    }

    char signOf(const SweepRow& row)
    {
        if (row.setting == m_recommendation.recommended.setting)
            return use(recommendedMark);
        if (!m_sweep.isAllowed(row))
            return use(refusedMark);
        return std::ranges::count(m_recommendation.nearBest, row.setting) > 0 ? use(nearBestMark) : ' ';
    }

    /// A figure, and then a sign or a blank, so that the digits of a column line up.
    std::string cellOf(const SweepRow& row)
    {
        if (row.isAbandoned)
            return {use(abandonedMark), ' '};
        if (!row.works()) {
            m_failed = m_failed ? m_failed : &row;
            return {failedSign, ' '};
        }
        const double best = m_sweep.isJoint() ? 1 : m_recommendation.bestCost;
        std::string figure = best == 0 ? fmt::format("{:.3g}", row.cost) : multipleText(row.cost / best);
        if (m_sweep.unit == Unit::Milliseconds && !row.measured)
            figure.insert(figure.begin(), use(estimateMark));
        return figure + signOf(row);
    }

    /// A line for each sign that the table has.
    std::string key() const
    {
        std::string text;
        for (const TableMark& mark :
             {recommendedMark, nearBestMark, estimateMark, refusedMark, abandonedMark}) {
            if (m_signs.contains(mark.sign))
                text += fmt::format("  {} {}\n", mark.sign, mark.meaning);
        }
        if (m_failed)
            text += fmt::format("  {} no result; at {}: {}\n", failedSign,
                                settingText(m_sweep.parameters, m_failed->setting), m_failed->problem);
        return text;
    }

    const Sweep& m_sweep;
    const Recommendation& m_recommendation;
    std::vector<const SweepAxis*> m_axes; ///< Down, and then across.
    std::vector<Parameter> m_heldParameters;
    Setting m_held;
    std::set<char> m_signs;
    const SweepRow* m_failed = nullptr;
};

} // namespace

std::string settingsTable(const Tuning& tuning)
{
    return SettingsTable(tuning).text();
}

} // namespace gridtune::app
