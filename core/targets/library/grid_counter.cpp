#include "core/targets/library/grid_counter.hpp"

#include "core/targets/frame_limits.hpp"
#include "core/targets/library/grid_driver.hpp"
#include "core/targets/trees/tree_shape.hpp"

namespace gridtune {
namespace {

/// The cells, or the entries, that would spend a little more than the whole budget.
Work mostWithin(CostBudget budget)
{
    const auto mostOf = [&](const Work& one) {
        return budget.weights ? budget.milliseconds / budget.weights->milliseconds(one) + 1 : HUGE_VAL;
    };
    return {.cells = mostOf({.cells = 1}), .entries = mostOf({.entries = 1})};
}

class GridCounter final : public FrameCounter {
public:
    GridCounter(const FrameInput& input, const Truth& truth) : m_truth(truth)
    {
        const GridFrame frame(input);
        m_driver = GridDriver::create(frame.type);
        m_filled = m_driver->update(frame, treeSetting(0, 1));
    }

private:
    Outcome countAfresh(const Setting& setting, CostBudget budget) override
    {
        const Work most = mostWithin(budget);
        auto whole = m_filled.and_then([&] { return m_driver->describeAt(setting, most); });
        if (!whole)
            return {fail(whole.error()), settingsAsFineAs(setting)};
        if (!*whole)
            return {Tally{.work = {.entries = most.entries}, .isOverBudget = true},
                    settingsAsFineAs(setting)};

        Broadphase& tree = **whole;
        tree.work.queryTests = static_cast<double>(m_driver->countQueryTests(m_truth.queryResults));
        TreeShape shape;
        for (const Region& cell : tree.regions)
            shape.addCell(cell.depth, cell.count, cell.leaf);
        return {checkTests(tree.work).map(
                    [&] { return Tally{.work = tree.work, .isOverBudget = budget.isSpent(tree.work)}; }),
                shape.settingsLike(setting)};
    }

    const Truth& m_truth;
    std::unique_ptr<GridDriver> m_driver;
    Result<> m_filled;
};

} // namespace

std::unique_ptr<FrameCounter> makeGridCounter(const FrameInput& input, const Truth& truth)
{
    return std::make_unique<GridCounter>(input, truth);
}

} // namespace gridtune
