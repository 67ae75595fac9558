#include <gridtune/convex.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace gridtune {
namespace {

int signOf(double value)
{
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// A sum of up to six products, held as doubles whose bits do not overlap, smallest first.
/// The method is Shewchuk's ("Adaptive Precision Floating-Point Arithmetic", 1997).
class ExactSum {
public:
    void addProduct(double a, double b)
    {
        const double product = a * b;
        add(std::fma(a, b, -product));
        add(product);
    }

    int sign() const
    {
        for (std::size_t i = m_count; i > 0; --i) {
            if (m_parts[i - 1] != 0)
                return signOf(m_parts[i - 1]);
        }
        return 0;
    }

private:
    void add(double carry)
    {
        for (std::size_t i = 0; i < m_count; ++i) {
            const double sum = carry + m_parts[i];
            const double fromPart = sum - carry;
            m_parts[i] = (carry - (sum - fromPart)) + (m_parts[i] - fromPart);
            carry = sum;
        }
        m_parts[m_count++] = carry;
    }

    std::array<double, 12> m_parts{};
    std::size_t m_count = 0;
};

} // namespace

int orientation(Vec<2, double> a, Vec<2, double> b, Vec<2, double> c)
{
    const double left = (b.x - a.x) * (c.y - a.y);
    const double right = (b.y - a.y) * (c.x - a.x);
    const double largestError =
        4 * std::numeric_limits<double>::epsilon() * (std::abs(left) + std::abs(right));
    if (std::abs(left - right) > largestError)
        return signOf(left - right);

    ExactSum sum;
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
        sum.addProduct(from.x, to.y);
        sum.addProduct(-from.y, to.x);
    }
    return sum.sign();
}

} // namespace gridtune
