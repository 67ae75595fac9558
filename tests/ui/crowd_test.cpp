#include "tests/support/editor.hpp"
#include "ui/canvas/solid_painter.hpp"

#include <QLabel>
#include <QSpinBox>

namespace gridtune::test::ui_crowd {

using namespace ui;

namespace {

constexpr QSize canvasSize(401, 301);

/// Bodies of a few layers, over a world of 100 by 75 and a little beyond it.
FrameResult crowdOf(int count, ShapeKind kind, Range size, int dimensions = 2)
{
    Random random(1);
    FrameResult result{{.world = {{}, {100, 75, dimensions == 3 ? 50.0 : 0}}}};
    for (std::uint32_t i = 0; std::cmp_less(i, count); ++i) {
        Shape shape = stockShape(kind, random.within(size), dimensions);
        shape.angle = shape.hasPoints() ? random.between(0, 360) : 0;
        const Point at{random.between(-3, 103), random.between(-3, 78),
                       random.between(0, result.frame.world.max.z)};
        result.frame.bodies.push_back({geometryOf(shape, at), i, random.below(3)});
        if (i % 5 == 1)
            result.hits.push_back({i - 1, i});
    }
    return result;
}

ViewTransform viewOf(const Bounds& world)
{
    Document document;
    document.reset({.world = world});
    ViewTransform view;
    view.resize(canvasSize);
    view.look(Viewpoint(document));
    view.fit(world, {});
    return view;
}

struct Studio {
    FrameResult result;
    double ratio = 1;
    const Colors* colors = &darkColors();
    ViewTransform view = viewOf(result.frame.world);

    QImage picture(const std::function<void(const PaintContext&, std::span<const SeenBody>,
                                            const BodyStyle&)>& paint) const
    {
        QImage image(canvasSize * ratio, QImage::Format_RGB32);
        image.setDevicePixelRatio(ratio);
        image.fill(colors->canvas);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        const PaintContext context{painter, view, *colors};
        const std::vector<SeenBody> bodies = bodiesSeen(context, result, {});
        const MarkScale markScale(bodies.size(), canvasSize);
        paint(context, bodies, view.is3d() ? solidStyle(markScale, 2) : flatStyle(markScale));
        return image;
    }

    QImage asCrowd(CrowdPainter& painter) const
    {
        return picture(std::bind_front(&CrowdPainter::paint, &painter));
    }

    QImage asCrowd() const
    {
        CrowdPainter painter;
        return asCrowd(painter);
    }

    QImage oneByOne() const
    {
        return picture(
            [](const PaintContext& context, std::span<const SeenBody> bodies, const BodyStyle& style) {
                for (const SeenBody& seen : bodies)
                    style.paint(context, seen);
            });
    }
};

/// In the channel that differs most, summed over the pixels.
double distanceBetween(const QImage& a, const QImage& b)
{
    double sum = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const QRgb one = a.pixel(x, y);
            const QRgb other = b.pixel(x, y);
            sum += std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                             std::abs(qBlue(one) - qBlue(other))});
        }
    }
    return sum;
}

/// How far it is from a bare canvas.
double inkOf(const QImage& image, const Colors& colors)
{
    QImage bare = image;
    bare.fill(colors.canvas);
    return distanceBetween(image, bare);
}

std::string scattered(int count, const std::string& grid)
{
    return R"("frames": 1, "grid": )" + grid +
           R"(, "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [99, 99],
        "size": 0.05, "count": )" +
           std::to_string(count) + "}]";
}

bool saysWorking(const Editor& editor)
{
    return std::ranges::any_of(editor.window.findChildren<QLabel*>(),
                               [](const QLabel* label) { return label->text().startsWith("Working..."); });
}

} // namespace

class CrowdTest : public QObject {
    Q_OBJECT

private slots:
    void stampsLookLikeThePainter_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("dimensions");
        QTest::addColumn<double>("ratio");
        for (const double ratio : {1.0, 1.5, 2.0}) {
            for (int kind = 0; kind < std::ssize(shapeNames.all); ++kind)
                QTest::addRow("%s at %g", std::string(shapeNames.all[kind]).c_str(), ratio)
                    << kind << 2 << ratio;
            for (int kind = 0; kind < std::ssize(solidNames.all); ++kind)
                QTest::addRow("3D %s at %g", std::string(solidNames.all[kind]).c_str(), ratio)
                    << kind << 3 << ratio;
        }
    }

    void stampsLookLikeThePainter()
    {
        QFETCH(int, kind);
        QFETCH(int, dimensions);
        QFETCH(double, ratio);
        for (const auto& [count, size] :
             {std::pair(8000, Range{0.1, 0.6}), {1500, {0.5, 2}}, {700, {2, 6}}}) {
            const Studio studio{crowdOf(count, static_cast<ShapeKind>(kind), size, dimensions), ratio,
                                count == 1500 ? &lightColors() : &darkColors()};
            const QImage expected = studio.oneByOne();
            const QImage stamped = studio.asCrowd();
            const double ink = inkOf(expected, *studio.colors);
            const double error = distanceBetween(stamped, expected) / ink;
            const double gain = inkOf(stamped, *studio.colors) / ink - 1;
            // A stamp may be a fraction of a pixel off, which shows at the edges, but not in the sum.
            QVERIFY2(error > 0 && error < 0.15, qPrintable(QString::number(error)));
            QVERIFY2(std::abs(gain) < 0.04, qPrintable(QString::number(gain)));
        }
    }

    void theRougherStampsOfAVastCrowdKeepItsWeight()
    {
        for (const ShapeKind kind : {ShapeKind::Box, ShapeKind::Capsule, ShapeKind::Polygon}) {
            const Studio studio{crowdOf(20'000, kind, {0.2, 0.8})};
            const double share =
                inkOf(studio.asCrowd(), darkColors()) / inkOf(studio.oneByOne(), darkColors());
            QVERIFY2(std::abs(share - 1) < 0.05, qPrintable(QString::number(share)));
        }
    }

    void aBodyTooLargeForAStampKeepsItsPlaceInTheOrder()
    {
        Studio studio{crowdOf(2000, ShapeKind::Circle, {1, 1})};
        studio.result.frame.bodies[1000].geometry = Ball{{50, 40}, 60};
        const QImage expected = studio.oneByOne();
        QVERIFY(distanceBetween(studio.asCrowd(), expected) < 0.04 * inkOf(expected, darkColors()));
    }

    void oldStampsDoNotOutliveTheirThemeOrScreen()
    {
        Studio studio{crowdOf(2000, ShapeKind::Circle, {1, 2})};
        CrowdPainter painter;
        studio.asCrowd(painter);
        studio.colors = &lightColors();
        QCOMPARE(studio.asCrowd(painter), studio.asCrowd());
        studio.ratio = 2;
        QCOMPARE(studio.asCrowd(painter), studio.asCrowd());
    }

    void theThickestCrowdsAreDots()
    {
        for (const int ratio : {1, 2}) {
            Studio studio{crowdOf(40'000, ShapeKind::Circle, {0.1, 0.2}), static_cast<double>(ratio)};
            const Point lone{50.1, 40.1};
            std::vector<Body>& bodies = studio.result.frame.bodies;
            std::erase_if(bodies, [&](const Body& body) {
                return overlaps(boundsOf(body.geometry), grown({lone, lone}, 3));
            });
            studio.result.hits.clear();
            bodies.push_back({Ball{lone, 0.1}});
            const QRect around((studio.view.toScreen(lone) * ratio).toPoint() - QPoint(4, 4), QSize(8, 8));
            const QImage patch = studio.asCrowd().copy(around);
            int painted = 0;
            for (int i = 0; i < 8 * 8; ++i)
                painted += static_cast<int>(patch.pixelColor(i % 8, i / 8) != darkColors().canvas);
            QCOMPARE(painted, ratio * ratio);

            studio.result.hits.push_back({0, static_cast<std::uint32_t>(bodies.size() - 1)});
            QVERIFY(inkOf(studio.asCrowd().copy(around), darkColors()) > inkOf(patch, darkColors()));
        }
    }

    void dotsWeighAboutAsMuchAsTheLeastStamps()
    {
        const Studio studio{crowdOf(30'000, ShapeKind::Circle, {0.1, 0.2})};
        const double share = inkOf(studio.asCrowd(), darkColors()) / inkOf(studio.oneByOne(), darkColors());
        QVERIFY2(share > 0.75 && share < 1.25, qPrintable(QString::number(share)));
    }

    void theCanvasFollowsEachChangeToACrowd()
    {
        Editor editor(scattered(3000, R"({"max_depth": 0})"));
        const auto picture = [&] {
            editor.shown();
            return editor.canvas.grab().toImage();
        };
        const QImage first = picture();
        editor.workspace.layerView.setHidden(0, true);
        QVERIFY(picture().copy(200, 100, 300, 200) != first.copy(200, 100, 300, 200));
        editor.workspace.layerView.setHidden(0, false);
        QCOMPARE(picture(), first);
        QTest::keyClick(&editor.canvas, Qt::Key_Left);
        QVERIFY(picture() != first);
        editor.key(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(picture(), first);
    }

    void aSlowFrameIsDroppedForTheNextSetting()
    {
        // Five billion tests, one by one.
        Editor editor(scattered(100'000, R"({"target": "enclosing", "max_depth": 0})"));
        std::vector<int> depthsShown;
        const QObject listener;
        connect(&editor.workspace.live, &LiveFrame::changed, &listener,
                [&] { depthsShown.push_back(editor.workspace.live.shown()->result.counts.depth); });
        QTRY_VERIFY_WITH_TIMEOUT(saysWorking(editor), patience);
        Editor::type(editor.find<QSpinBox>("Max depth"), "6");
        QCOMPARE(editor.shown().counts.objects, 100'000U);
        QCOMPARE(depthsShown, std::vector{6});
        QVERIFY(!saysWorking(editor));
    }

    void aFarSeekIsDroppedForTheNext()
    {
        // A million frames of a thousand bullets.
        Editor editor(
            R"("frames": 1000000, "emitters": [{"pattern": "bulletml", "at": [50, 50], "size": 0.1, "xml":
            "<bulletml><action label='top'><repeat><times>1000</times><action><fire><direction type='sequence'>7</direction><speed>0.00001</speed><bullet/></fire></action></repeat></action></bulletml>"}])");
        editor.shown();
        std::vector<int> framesShown;
        const QObject listener;
        connect(&editor.workspace.live, &LiveFrame::changed, &listener,
                [&] { framesShown.push_back(editor.workspace.live.shown()->result.frame.index); });
        editor.key(Qt::Key_Comma);
        QTRY_VERIFY_WITH_TIMEOUT(saysWorking(editor), patience);
        editor.key(Qt::Key_Period);
        QTRY_VERIFY_WITH_TIMEOUT(!saysWorking(editor), patience);
        QCOMPARE(framesShown, std::vector{0});
    }

    void aCrowdInALossyTargetStillGetsItsVerdict()
    {
        const Editor editor(scattered(12'000, R"({"target": "classic", "max_depth": 10, "cell_limit": 1})"));
        QVERIFY(!editor.verdict().missed.empty());
    }

    void aVastCrowdIsValidatedOnceTheEditsPause()
    {
        Editor editor(scattered(60'000, R"({"target": "classic", "max_depth": 6, "cell_limit": 1})"));
        const std::size_t missedBefore = editor.verdict().missed.size();
        Editor::type(editor.find<QSpinBox>("Max depth"), "9");
        QVERIFY(editor.verdict().missed.size() > missedBefore);
    }
};

GRIDTUNE_TEST(CrowdTest)

} // namespace gridtune::test::ui_crowd

#include "crowd_test.moc"
