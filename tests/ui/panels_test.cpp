#include "tests/support/editor.hpp"
#include "ui/panels/inspector/property.hpp"
#include "ui/panels/timeline/cost_plot.hpp"
#include "ui/theme/colors.hpp"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTableView>

namespace gridtune::test::ui_panels {
namespace {

constexpr const char* two = R"("objects": [{"shape": "circle", "at": [20, 20], "radius": 2, "layer": "a"},
    {"shape": "circle", "at": [23, 20], "radius": 2, "layer": "b"}])";
constexpr const char* passing = R"("frames": 40, "objects": [{"shape": "circle", "at": [20, 20], "radius": 2},
    {"shape": "circle", "at": [0, 20], "radius": 2.5, "velocity": [60, 0]}], "edge": "none")";

QColor colorAt(Editor& editor, Point point)
{
    editor.shown();
    return editor.canvas.grab().toImage().pixelColor(editor.pixelOf(point));
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void keysAndTypingChangeTheSetting()
    {
        Editor editor;
        editor.key(Qt::Key_BracketRight);
        editor.key(Qt::Key_Minus);
        QCOMPARE(settingOf(editor.scene().grid),
                 completed(kindOf(editor.scene().grid).parameters, treeSetting(7, 3)));
        Editor::type(editor.find<QSpinBox>("Cell limit"), "5000");
        QCOMPARE(editor.scene().grid.setting.number(cellLimitName), 5000);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.scene().grid.setting.number(cellLimitName), 3);
    }

    void theInspectorEditsAllThatIsSelected()
    {
        Editor editor(two);
        editor.showTab("Inspector");
        editor.canvas.setFocus();
        editor.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(editor.find<QLineEdit>("Position x").placeholderText(), "mixed");
        Editor::type(editor.find<QLineEdit>("Radius"), "0.1");
        QCOMPARE(editor.scene().objects[0]->shape.radius, 0.1);
        QCOMPARE(editor.scene().objects[1]->shape.radius, 0.1);
        QCOMPARE(editor.scene().objects[1]->at.x, 23);
        QVERIFY(editor.shown().hits.empty());
        QCOMPARE(editor.undoSteps(), 1);
    }

    void theInspectorEditsAnEmitter()
    {
        Editor editor(R"("emitters": [{"pattern": "stream", "at": [50, 50], "life": 9}])");
        editor.showTab("Inspector");
        editor.key(Qt::Key_S);
        editor.click({50, 50});
        QTest::keyClick(&editor.find<QComboBox>("Pattern"), Qt::Key_Down);
        Editor::type(editor.find<QLineEdit>("Life"), "");
        const Emitter& emitter = editor.scene().emitters[0];
        QCOMPARE(emitter.pattern, Pattern::Ring);
        QVERIFY(!emitter.life);
        const auto hasSpin = [&] {
            return std::ranges::count(ui::propertiesOf(editor.workspace), "Spin", &ui::Property::label) > 0;
        };
        QVERIFY(!hasSpin());
        Editor::choose(editor.find<QComboBox>("Pattern"), "Spiral");
        QVERIFY(hasSpin());
        Editor::type(editor.find<QLineEdit>("Toward"), "5 6");
        QCOMPARE(editor.scene().emitters[0].toward, (Point{5, 6}));
        QVERIFY(!hasSpin());
    }

    void aBadValueSaysWhyAndChangesNothing()
    {
        Editor editor(two);
        editor.showTab("Inspector");
        auto& field = editor.find<QLineEdit>("Maximum x");
        for (const auto& [text, cause] : {std::pair("nan", "Maximum: \"nan\" is not a number"),
                                          {"-5", "must be below the maximum"},
                                          {"1e13", "limit of 1e12"}}) {
            Editor::type(field, text);
            VERIFY_CONTAINS(editor.find<QLabel>("problem").text().toStdString(), cause);
            QCOMPARE(field.text(), "100");
        }
        QCOMPARE(editor.undoSteps(), 0);
        Editor::type(field, "400");
        QCOMPARE(editor.shown().root, (Bounds{{0, 0}, {400, 400}}));
    }

    void theLayerTablesChangeWhatCollides()
    {
        Editor editor(two);
        editor.showTab("Layers");
        QCOMPARE(editor.shown().hits.size(), 1U);
        Editor::clickBox(editor.find<QTableView>("Layers"), 1, 2);
        QCOMPARE(editor.shown().counts.entries, 1U);
        Editor::clickBox(editor.find<QTableView>("Collisions"), 1, 0);
        QVERIFY(editor.shown().hits.empty());
        VERIFY_CONTAINS(editor.find<QLabel>("problem").text().toStdString(),
                        "\"b\" is in use but collides with nothing");
    }

    void aQueryLayerKeepsNoTickThatItsFileWouldLose()
    {
        Editor editor(two);
        editor.showTab("Layers");
        for (int click = 0; click < 2; ++click)
            Editor::clickBox(editor.find<QTableView>("Layers"), 1, 2);
        const Layers& layers = editor.scene().layers;
        QVERIFY(!layers.isQuery(1) && !layers.collide(1, 1) && layers.collide(0, 1));
    }

    void aHiddenLayerIsNotDrawnOrErased()
    {
        Editor editor(two);
        editor.showTab("Layers");
        QVERIFY(colorAt(editor, {19.5, 20}) != colorAt(editor, {40, 40}));
        editor.key(Qt::Key_A, Qt::ControlModifier);
        Editor::clickBox(editor.find<QTableView>("Layers"), 0, 1);
        QCOMPARE(editor.selection(), Selection{.objects = {1}});
        QCOMPARE(colorAt(editor, {19.5, 20}), colorAt(editor, {40, 40}));
        QVERIFY(!editor.window.isWindowModified());
        editor.drag({10, 20}, {30, 20}, Qt::RightButton);
        QCOMPARE(editor.scene().objects.size(), 1U);
    }

    void layersAreAddedNamedPaintedAndRemoved()
    {
        Editor editor(two);
        editor.showTab("Layers");
        QTest::mouseClick(&editor.find<QPushButton>("Add layer"), Qt::LeftButton);
        Editor::type(*QApplication::focusWidget(), "<b>new");
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().layers.name(2), "<b>new", patience);
        editor.click({60, 60});
        QCOMPARE(editor.scene().objects.back()->layer, 2U);
        QTest::mouseClick(&editor.find<QPushButton>("Remove layer"), Qt::LeftButton);
        QCOMPARE(editor.scene().layers.count(), 2U);
        QCOMPARE(editor.scene().objects.size(), 2U);
    }

    void theTimelineStepsScrubsAndPlays()
    {
        Editor editor(passing);
        editor.key(Qt::Key_Comma);
        QCOMPARE(editor.shown().frame.index, 39);
        editor.key(Qt::Key_Period);
        QCOMPARE(editor.shown().frame.index, 0);

        auto& plot = editor.find<ui::CostPlot>("Frame");
        QTest::mouseClick(&plot, Qt::LeftButton, {}, {qRound(plot.axis().xOf(20)), 20});
        QCOMPARE(editor.shown().hits.size(), 1U);
        QCOMPARE(editor.find<QLabel>("frameLabel").text(), "20 / 40");

        editor.key(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.transport.frame() != 20, patience);
        auto& worst = editor.find<QPushButton>("worstFrame");
        QTRY_VERIFY_WITH_TIMEOUT(worst.isEnabled(), patience);
        QTest::mouseClick(&worst, Qt::LeftButton);
        QVERIFY(!editor.workspace.transport.isPlaying());
        QCOMPARE(editor.workspace.transport.frame(), ui::worstFrame(editor.workspace.profiler.costs()));
        QVERIFY(!editor.window.isWindowModified());
    }

    void aJumpShowsTheFramesOwnSplits()
    {
        Editor editor(
            R"("grid": {"max_depth": 1, "cell_limit": 1}, "objects": [{"shape": "point"}, {"shape": "point", "start": 5}])");
        for (const auto& [frame, splits] : {std::pair(0, 0U), {30, 0U}, {5, 1U}}) {
            editor.workspace.transport.seek(frame);
            QCOMPARE(editor.shown().changes.splits.size(), splits);
        }
    }

    void aSplitFlashesAndFades()
    {
        Editor editor(
            R"("grid": {"max_depth": 1, "cell_limit": 1}, "objects": [{"shape": "point"}, {"shape": "point"}])");
        const FrameResult& result = editor.shown();
        ui::Flashes flashes;
        flashes.add({{result.regions.front()}, {}}, result.root, 1000);
        const auto inkAt = [&](qint64 now) {
            QImage image(editor.canvas.size(), QImage::Format_ARGB32);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            flashes.advance(now);
            flashes.paint({painter, editor.canvas.view(), ui::darkColors()});
            const QPoint onLine = editor.pixelOf({50, 25});
            return std::max(image.pixelColor(onLine).alpha(),
                            image.pixelColor(onLine - QPoint(1, 0)).alpha());
        };
        QCOMPARE(inkAt(1000), 255);
        QVERIFY(inkAt(1200) > 0 && inkAt(1200) < 255);
        QVERIFY(!flashes.advance(1000 + ui::Flashes::duration));
    }

    void allFramesAreCheckedUntilTheSceneChanges()
    {
        Editor editor(passing);
        QTest::mouseClick(&editor.find<QPushButton>("checkAll"), Qt::LeftButton);
        const QLabel& label = editor.find<QLabel>("fullVerdict");
        QTRY_COMPARE_WITH_TIMEOUT(label.text(), "All 40 frames: 9 pairs, none missed", patience);
        editor.key(Qt::Key_BracketLeft);
        QVERIFY(!label.isVisible());
    }

    void aFrameOverALimitSaysSoAndCanBeLeft()
    {
        Editor editor(R"("grid": {"max_depth": 0}, "frames": 2,
            "emitters": [{"pattern": "scatter", "shape": "point", "at": [900, 900], "area": [99, 99], "count": 200001, "start": 1}])");
        editor.key(Qt::Key_Period);
        QVERIFY(editor.shown().regions.empty());
        const auto& notice = editor.find<ui::NoticeBar>("frameProblem");
        VERIFY_CONTAINS(notice.text().toStdString(), "frame 1: over the limit of 20,000,000,000 tests");
        editor.key(Qt::Key_Comma);
        QCOMPARE(editor.shown().counts.cells, 1U);
        QVERIFY(!notice.isVisible());
    }

    void aSettingOutOfRangeSaysSo()
    {
        Editor editor;
        auto& depth = editor.find<QSpinBox>("Max depth");
        Editor::type(depth, "99");
        QCOMPARE(editor.find<QLabel>("problem").text(),
                 "Max depth: must be a whole number from 0 to 16, and not 99");
        QCOMPARE(depth.value(), 6);
        QCOMPARE(editor.undoSteps(), 0);
    }

    void escapeCancelsTypingAndASliderDrag()
    {
        Editor editor;
        auto& number = editor.find<QSpinBox>("Max depth");
        number.setFocus();
        number.selectAll();
        QTest::keyClicks(&number, "9");
        editor.key(Qt::Key_Escape);

        auto& slider = editor.find<QSlider>("Max depth");
        QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() - 9, 10});
        QTest::keyClick(&slider, Qt::Key_Escape);
        QTest::mouseMove(&slider, {9, 10});
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {9, 10});
        QCOMPARE(slider.value(), 6);
        QCOMPARE(editor.undoSteps(), 0);
    }
};

GRIDTUNE_TEST(PanelsTest)

} // namespace gridtune::test::ui_panels

#include "panels_test.moc"
