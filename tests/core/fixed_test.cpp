#include "core/base/random.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/fixed.hpp>

#include <cmath>

namespace gridtune::test::core_fixed {
namespace {

using Raw = std::numeric_limits<std::int64_t>;
using Real = std::numeric_limits<double>;

constexpr Fixed lowest = Fixed::fromRaw(Raw::min());
constexpr Fixed highest = Fixed::fromRaw(Raw::max());
constexpr double step = 1.0 / 65536;

static_assert(!std::is_constructible_v<Fixed, double> && !std::is_constructible_v<Fixed, float>);
static_assert(!std::is_convertible_v<Fixed, double>);
static_assert(Fixed() == 0 && -(Fixed(7) / 2 * 3 + 1 - Fixed::nearest(0.5)) == -11);
static_assert(Fixed::floor(Real::quiet_NaN()) < -fixedLimit);

/// Of every length and both signs, with each power of two and its neighbours.
std::vector<std::int64_t> samples()
{
    Random random(1);
    std::vector<std::int64_t> values{Raw::min(), Raw::min() + 1, Raw::max()};
    for (int bits = 0; bits < 63; ++bits) {
        const std::int64_t power = std::int64_t{1} << bits;
        const auto drawn = static_cast<std::int64_t>(random.next() >> (63 - bits));
        values.insert(values.end(), {power - 1, power, power + 1, drawn, 1 - power, -power, -drawn});
    }
    return values;
}

std::int64_t saturated(__int128_t raw)
{
    return static_cast<std::int64_t>(std::clamp<__int128_t>(raw, Raw::min(), Raw::max()));
}

detail::Uint128 inWords(__uint128_t value)
{
    return {static_cast<std::uint64_t>(value >> 64), static_cast<std::uint64_t>(value)};
}

} // namespace

class FixedTest : public QObject {
    Q_OBJECT

private slots:
    void wholeNumbersAreExactOrSaturate()
    {
        for (const std::int64_t whole : samples())
            QCOMPARE(Fixed(whole).raw(), saturated(__int128_t{whole} * 65536));
        QCOMPARE(Fixed(~std::uint64_t{0}), highest);
        QCOMPARE(Fixed(-3).raw(), -196'608);
    }

    void doublesRoundAsTheStandardLibraryDoes()
    {
        for (const std::int64_t sample : samples()) {
            for (const double steps : {static_cast<double>(sample) / 4, static_cast<double>(sample) / 3}) {
                QCOMPARE(Fixed::nearest(steps * step).raw(), std::llround(steps));
                QCOMPARE(Fixed::floor(steps * step).raw(), std::llround(std::floor(steps)));
                QCOMPARE(Fixed::ceil(steps * step).raw(), std::llround(std::ceil(steps)));
            }
        }
        QCOMPARE(Fixed::nearest(std::nextafter(step / 2, 0.0)).raw(), 0);
        QCOMPARE(Fixed::ceil(Real::denorm_min()).raw(), 1);
        QCOMPARE(Fixed::floor(-Real::denorm_min()).raw(), -1);
    }

    void everyDoubleConverts()
    {
        for (const auto convert : {Fixed::nearest, Fixed::floor, Fixed::ceil}) {
            for (const double large : {0x1p47, 1e300, Real::max(), Real::infinity()}) {
                QCOMPARE(convert(large), highest);
                QCOMPARE(convert(-large), lowest);
            }
            QCOMPARE(convert(Real::quiet_NaN()), lowest);
            for (const double exact : {0.0, step, -1.5, 2e12, std::nextafter(0x1p47, 0.0)})
                QVERIFY(static_cast<double>(convert(exact)) == exact);
        }
    }

    void arithmeticEqualsThatOfWideIntegers()
    {
        const std::vector<std::int64_t> values = samples();
        for (const __int128_t a : values) {
            const Fixed x = Fixed::fromRaw(saturated(a));
            QCOMPARE((-x).raw(), saturated(-a));
            for (const std::int64_t b : values) {
                const Fixed y = Fixed::fromRaw(b);
                QCOMPARE((x + y).raw(), saturated(a + b));
                QCOMPARE((x - y).raw(), saturated(a - b));
                QCOMPARE((x * y).raw(), saturated(a * b / 65536));
                QVERIFY(b == 0 || (x / y).raw() == saturated(a * 65536 / b));
                QCOMPARE(x <=> y, a <=> b);
            }
        }
    }

    void divisionByZeroSaturates()
    {
        QCOMPARE(Fixed::fromRaw(1) / 0, highest);
        QCOMPARE(Fixed::fromRaw(-1) / 0, lowest);
        QCOMPARE(Fixed() / 0, Fixed());
    }

    void compoundFormsAssign()
    {
        Fixed value = 5;
        (((value += 4) -= 2) *= 3) /= 2;
        QCOMPARE(value, Fixed::nearest(10.5));
    }

    void thePortableFallbackEqualsTheCompilersIntegers()
    {
        const std::vector<std::int64_t> values = samples();
        for (const std::uint64_t a : values) {
            for (const std::uint64_t b : values) {
                const __uint128_t product = __uint128_t{a} * b;
                QCOMPARE(detail::portable::fullProduct(a, b), inWords(product));
                if (b != 0) {
                    QCOMPARE(detail::portable::quotient(inWords(product), b), a);
                    QCOMPARE(detail::portable::quotient(inWords(product + b - 1), b), a);
                }
            }
        }
    }

    void theSquareRootRoundsUp()
    {
        for (const std::int64_t sample : samples()) {
            const std::uint64_t root = detail::absoluteDifference(sample, 0);
            const __uint128_t square = __uint128_t{root} * root;
            QCOMPARE(detail::rootRoundedUp(inWords(square)), root);
            QCOMPARE(detail::rootRoundedUp(inWords(square + 1)), root + 1);
        }
    }
};

GRIDTUNE_TEST(FixedTest)

} // namespace gridtune::test::core_fixed

#include "fixed_test.moc"
