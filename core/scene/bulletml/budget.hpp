#pragma once

#include "core/base/limits.hpp"
#include "core/scene/bulletml/expression.hpp"

#include <optional>

namespace gridtune::bulletml {

/// What the patterns of a scene may use between them.
struct Allowance {
    std::size_t bullets = limits::objects;
    std::size_t calls = limits::patternCalls;
    std::size_t steps = limits::patternSteps;
};

/// Counts what patterns use, so that a runaway one is stopped. It keeps the first error.
///
/// Steps come out of a reserve that fills up slowly. So one frame may fire a great volley, but no
/// pattern can stay just under the limit in every frame, or share the work out among its bullets.
class Budget {
public:
    explicit Budget(const Allowance& allowance) : m_allowance(allowance), m_steps(allowance.steps) {}

    const std::optional<Error>& error() const { return m_error; }
    void reject(Error error);

    std::size_t bullets() const { return m_bullets; }
    std::size_t calls() const { return m_calls; }

    void startFrame();
    void spendSteps(std::size_t count, const Location& location);
    void addBullet(const Location& location);
    void removeBullet() { --m_bullets; }
    void addCalls(std::size_t weight, const Location& location);
    void removeCalls(std::size_t weight) { m_calls -= weight; }

private:
    void refuse(std::size_t limit, std::string_view what, const Location& location);

    Allowance m_allowance;
    std::size_t m_steps; ///< That are left.
    std::size_t m_bullets = 0;
    std::size_t m_calls = 0;
    std::optional<Error> m_error;
};

} // namespace gridtune::bulletml
