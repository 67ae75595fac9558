#include "core/scene/contact.hpp"
#include "tests/support/support.hpp"

#include <gridtune/convex.hpp>

#include <cmath>

namespace gridtune::test::core_contact {
namespace {

Geometry point(double x, double y)
{
    return Ball{{x, y}, 0};
}

Geometry figure(ShapeKind kind, std::vector<Point> points, double radius = 0)
{
    return geometryOf({.kind = kind, .radius = radius, .points = std::move(points)});
}

Geometry line(Point from, Point to)
{
    return figure(ShapeKind::Polyline, {from, to});
}

void addCase(const char* name, const Geometry& a, const Geometry& b, bool touching)
{
    QTest::newRow(name) << a << b << touching;
}

} // namespace

class ContactTest : public QObject {
    Q_OBJECT

private slots:
    void touching_data()
    {
        QTest::addColumn<Geometry>("a");
        QTest::addColumn<Geometry>("b");
        QTest::addColumn<bool>("touching");
        const Bounds box{{0, 0}, {10, 10}};
        const std::vector<Point> cup{{0, 0}, {9, 0}, {9, 9}, {6, 9}, {6, 3}, {3, 3}, {3, 9}, {0, 9}};
        const Geometry polygon = figure(ShapeKind::Polygon, cup);
        const Geometry capsule = figure(ShapeKind::Capsule, {{0, 0}, {8, 6}}, 5);
        const Geometry diamond = geometryOf({.kind = ShapeKind::Box, .size = {2, 2}, .angle = 45});

        addCase("equal points", point(1, 2), point(1, 2), true);
        addCase("circles that just touch", Ball{{0, 0}, 2}, Ball{{3, 4}, 3}, true);
        addCase("circles just apart", Ball{{0, 0}, 2}, Ball{{3, 4}, 2.999}, false);
        addCase("circle on a box's corner", Ball{{13, 14}, 5}, box, true);
        addCase("circle off a box's corner", Ball{{14, 14}, 5}, box, false);
        addCase("boxes that share a corner", box, Bounds{{10, 10}, {11, 11}}, true);
        addCase("point in a notch", point(4.5, 6), polygon, false);
        addCase("point on a notch's floor", point(4.5, 3), polygon, true);
        addCase("point level with a corner", point(1, 3), polygon, true);
        addCase("point in a polygon wound the other way", point(1, 3),
                figure(ShapeKind::Polygon, {cup.rbegin(), cup.rend()}), true);
        addCase("circle that fills a notch", Ball{{4.5, 7}, 1.5}, polygon, true);
        addCase("polygon wholly in a box", Bounds{{-1, -1}, {10, 10}}, polygon, true);
        addCase("a polyline has no inside", point(1, 3), figure(ShapeKind::Polyline, cup), false);
        addCase("a polyline is not closed", point(0, 5), figure(ShapeKind::Polyline, cup), false);
        addCase("lines that cross", line({0, 0}, {4, 4}), line({0, 4}, {4, 0}), true);
        addCase("lines end to end", line({0, 0}, {2, 2}), line({2, 2}, {4, 4}), true);
        addCase("parallel lines", line({0, 0}, {4, 4}), line({1, 0}, {5, 4}), false);
        addCase("point on a capsule's side", point(1, 7), capsule, true);
        addCase("point off a capsule's side", point(1, 7.01), capsule, false);
        addCase("point on a capsule's end", point(12, 9), capsule, true);
        addCase("capsules in line, apart", figure(ShapeKind::Capsule, {{12.8, 9.6}, {20, 15}}, 0.9), capsule,
                false);
        addCase("in a turned box's tip", point(1.4, 0), diamond, true);
        addCase("in a turned box's bounds only", point(0.9, 0.9), diamond, false);
        addCase("a quarter turn is exact", point(1, 4),
                geometryOf({.kind = ShapeKind::Box, .size = {8, 2}, .angle = 90}), true);
    }

    void touching()
    {
        QFETCH(const Geometry, a);
        QFETCH(const Geometry, b);
        QFETCH(const bool, touching);
        QCOMPARE(touches(a, b), touching);
        QCOMPARE(touches(b, a), touching);
        const Point far{1e11, -1e11};
        QCOMPARE(touches(translated(a, far), translated(b, far)), touching);
    }

    void orientationIsExactNextToALine()
    {
        // Plain arithmetic gets many of these wrong.
        for (int i = 0; i < 64; ++i) {
            for (int j = 0; j < 64; ++j) {
                const Vec<2, double> near{0.5 + std::ldexp(i, -53), 0.5 + std::ldexp(j, -53)};
                QCOMPARE(orientation(near, {12, 12}, {24, 24}), std::clamp(j - i, -1, 1));
            }
        }
    }
};

GRIDTUNE_TEST(ContactTest)

} // namespace gridtune::test::core_contact

#include "contact_test.moc"
