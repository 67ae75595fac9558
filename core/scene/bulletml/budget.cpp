#include "core/scene/bulletml/budget.hpp"

#include <algorithm>

namespace gridtune::bulletml {

void Budget::reject(Error error)
{
    if (!m_error)
        m_error = std::move(error);
}

void Budget::startFrame()
{
    const std::size_t income = limits::patternStepsPerFrame + limits::patternStepsPerBullet * m_bullets;
    m_steps = std::min(m_steps + income, m_allowance.steps);
}

void Budget::spendSteps(std::size_t count, const Location& location)
{
    if (count > m_steps)
        refuse(m_allowance.steps, "steps in a burst; a repeat or a recursion may lack a <wait>", location);
    else
        m_steps -= count;
}

void Budget::addBullet(const Location& location)
{
    if (++m_bullets > m_allowance.bullets)
        refuse(m_allowance.bullets, "objects in one frame", location);
}

void Budget::addCalls(std::size_t weight, const Location& location)
{
    m_calls += weight;
    if (m_calls > m_allowance.calls)
        refuse(m_allowance.calls, "actions and parameters in use at once", location);
}

void Budget::refuse(std::size_t limit, std::string_view what, const Location& location)
{
    if (!m_error)
        m_error = location.error(overLimit(limit, what));
}

} // namespace gridtune::bulletml
