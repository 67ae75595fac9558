#include "core/targets/trees/tree_setting.hpp"
#include "tests/support/editor.hpp"
#include "ui/panels/tune/heat_map.hpp"
#include "ui/theme/theme.hpp"

#include <QApplication>
#include <QLabel>
#include <QProgressDialog>
#include <QProxyStyle>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QToolButton>

namespace gridtune::test::ui_conventions {
namespace {

constexpr auto pair = R"("grid": {"max_depth": 1, "cell_limit": 1}, "frames": 9, "objects": [
    {"shape": "box", "at": [20, 20], "size": [10, 10]}, {"shape": "circle", "at": [80, 80], "radius": 4}])";

/// Stands in for a desktop, since the style has the last word on the palette that a program starts from.
class Desktop final : public QProxyStyle {
public:
    Desktop() : QProxyStyle(QStringLiteral("Fusion")) {}

    using QProxyStyle::polish;
    void polish(QPalette& palette) override { palette.setColor(QPalette::Window, m_color); }

    void turn(Qt::GlobalColor color, QWidget& window)
    {
        m_color = color;
        QEvent change(QEvent::ThemeChange);
        QCoreApplication::sendEvent(window.windowHandle(), &change);
    }

private:
    QColor m_color = Qt::white;
};

bool isDark(Editor& editor)
{
    editor.shown();
    const QImage window = editor.window.grab().toImage();
    const auto lightnessOf = [&](const QWidget& widget) {
        return window.pixelColor(widget.mapTo(&editor.window, QPoint(1, 1))).lightness();
    };
    return lightnessOf(editor.canvas) < 128 && lightnessOf(editor.find<QWidget>("Heat map")) < 128;
}

/// Of the pixels in a row that differ from those at both its ends.
int inkAcross(const QImage& image, QPoint middle, int reach)
{
    int ink = 0;
    for (int x = -reach; x <= reach; ++x) {
        const QRgb pixel = image.pixel(middle + QPoint(x, 0));
        ink += static_cast<int>(pixel != image.pixel(middle - QPoint(reach, 0)) &&
                                pixel != image.pixel(middle + QPoint(reach, 0)));
    }
    return ink;
}

} // namespace

/// The habits that users bring from other editors.
class ConventionsTest : public QObject {
    Q_OBJECT

private slots:
    void eachKeyDoesWhatItsTooltipSays()
    {
        Editor editor(pair);
        for (const auto& [key, tip] : {std::pair(Qt::Key_S, "Select (S)"),
                                       {Qt::Key_B, "Brush (B)"},
                                       {Qt::Key_E, "Eraser (E)"},
                                       {Qt::Key_C, "Circle (C)"},
                                       {Qt::Key_R, "Box (R)"},
                                       {Qt::Key_P, "Polygon (P)"}}) {
            editor.key(key);
            const auto buttons = editor.find<QWidget>("tools").findChildren<QToolButton*>();
            const auto chosen = std::ranges::find_if(buttons, &QToolButton::isChecked);
            QVERIFY(chosen != buttons.end());
            QCOMPARE((*chosen)->toolTip(), tip);
        }

        QVERIFY(editor.find<QSlider>("Max depth").toolTip().contains("[ and ]"));
        QVERIFY(editor.find<QSlider>("Cell limit").toolTip().contains("- and ="));
        for (const auto& [key, setting] : {std::pair(Qt::Key_BracketRight, treeSetting(2, 1)),
                                           {Qt::Key_Equal, treeSetting(2, 2)},
                                           {Qt::Key_BracketLeft, treeSetting(1, 2)},
                                           {Qt::Key_Minus, treeSetting(1, 1)}}) {
            editor.key(key);
            QCOMPARE(TreeSetting::of(settingOf(editor.scene().grid)), TreeSetting::of(setting));
        }

        QVERIFY(editor.find<QPushButton>("exportButton").toolTip().contains("Ctrl+E"));
        QString title;
        editor.willAnswer([&](QDialog& dialog) {
            title = dialog.windowTitle();
            QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(title, "Export to Your Game");
    }

    void aPinchZoomsAtTheFingers()
    {
        Editor editor(pair);
        const QPointF fingers = editor.pixelOf({30, 70});
        const Point before = editor.canvas.view().toWorld(fingers);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, fingers,
                                  fingers, fingers, 0.25, {});
        QCoreApplication::sendEvent(&editor.canvas, &pinch);
        QCOMPARE(editor.canvas.view().zoomFactor(), 1.25);
        QVERIFY(lengthOf(editor.canvas.view().toWorld(fingers) - before) < 1e-9);
    }

    void yMayPointUpOrDown()
    {
        Editor editor(pair);
        QVERIFY(editor.pixelOf({20, 20}).y() < editor.pixelOf({80, 80}).y());
        editor.chooseFromMenu("Y Points Up");
        QVERIFY(editor.pixelOf({20, 20}).y() > editor.pixelOf({80, 80}).y());
        editor.key(Qt::Key_S);
        editor.click({80, 80});
        QCOMPARE(editor.selection(), Selection{.objects = {1}});
        QVERIFY(!editor.window.isWindowModified());
    }

    void gesturesAreNeverMergedAndLookingIsNoChange()
    {
        Editor editor(pair);
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.transport.frame() > 0, patience);
        editor.key(Qt::Key_F5);
        QVERIFY(!editor.window.isWindowModified());

        auto& slider = editor.find<QSlider>("Max depth");
        std::vector<int> depths;
        for (const int end : {slider.width() / 2, slider.width() - 1}) {
            QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() / 4, 10});
            QTest::mouseMove(&slider, {end, 10});
            QTest::mouseRelease(&slider, Qt::LeftButton, {}, {end, 10});
            depths.push_back(slider.value());
        }
        editor.drag({10, 50}, {40, 50});
        editor.drag({40, 50}, {70, 50});
        QCOMPARE(editor.undoSteps(), 4);
        for (int step = 0; step < 3; ++step)
            editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(slider.value(), depths[0]);
        editor.key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(slider.value(), depths[1]);
    }

    void theThemeFollowsTheDesktopUntilOneIsChosen()
    {
        Editor editor(pair);
        auto* desktop = new Desktop;
        QApplication::setStyle(desktop);
        desktop->turn(Qt::black, editor.window);
        QVERIFY(isDark(editor));
        desktop->turn(Qt::white, editor.window);
        QVERIFY(!isDark(editor));

        editor.chooseFromMenu("Light");
        desktop->turn(Qt::black, editor.window);
        QVERIFY(!isDark(editor));
        editor.chooseFromMenu("System");
        QVERIFY(isDark(editor));
        // The next window starts without a style sheet, and so sets the editor's own style again.
        qApp->setStyleSheet({});
        QApplication::setStyle(QStringLiteral("Fusion"));
    }

    void aHandleKeepsItsSizeOnScreen()
    {
        Editor editor(R"("objects": [{"shape": "box", "at": [50, 50], "size": [10, 10]}])");
        editor.key(Qt::Key_S);
        const auto reachOfHandle = [&] {
            editor.click({50, 50});
            editor.shown();
            const QImage image = editor.canvas.grab().toImage();
            const QPoint corner = editor.pixelOf({55, 55});
            int reach = 12;
            while (reach > 0 && image.pixel(corner + QPoint(reach, 2)) == image.pixel(corner + QPoint(13, 2)))
                --reach;
            return reach;
        };
        const int fitted = reachOfHandle();
        QVERIFY(fitted >= 3 && fitted <= 5);
        for (int step = 0; step < 3; ++step)
            editor.key(Qt::Key_Plus, Qt::ControlModifier);
        QVERIFY(std::abs(reachOfHandle() - fitted) <= 1);
    }

    /// This one is also run on screens of 150% and 200%.
    void theCanvasAndTheIconsAreSharp()
    {
        Editor editor(pair);
        editor.shown();
        const double ratio = editor.window.devicePixelRatio();
        QCOMPARE(ratio, qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        QTRY_COMPARE_WITH_TIMEOUT(
            inkAcross(editor.canvas.grab().toImage(), editor.pixelOf({50, 60}) * ratio, 6), 1, patience);
        QCOMPARE(ui::themedIcon("brush").pixmap(QSize(22, 22), ratio).width(), qRound(22 * ratio));
    }

    void theTuningTabNeedsNoScrollingAt1280By720()
    {
        Editor editor(R"("grid": {"target": "classic", "max_depth": 5}, "emitters": [
            {"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 200, "size": 3, "shots": 1}], "frames": 2)");
        QTRY_COMPARE_WITH_TIMEOUT(editor.workspace.tuner.state(), ui::Tuner::State::Done, patience);
        editor.verdict();
        const auto& map = editor.find<ui::HeatMap>("Heat map");
        const QScrollBar& bar =
            *editor.window.findChild<QWidget*>("tuningPage")->findChild<QScrollArea*>()->verticalScrollBar();
        QTRY_COMPARE(bar.maximum(), 0);

        const int small = map.height();
        editor.window.resize(1280, 900);
        QTRY_VERIFY(map.height() > small);

        editor.window.resize(1280, 600);
        QTRY_VERIFY(bar.maximum() > 0);
        const auto& verdict = editor.find<QWidget>("verdict");
        QCOMPARE(verdict.visibleRegion().boundingRect(), verdict.rect());
    }

    void aSweepAndACheckOfAllFramesShowProgressAndCanBeCancelled()
    {
        Editor editor(R"("grid": {"target": "loose"}, "frames": 100000, "emitters": [
            {"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 400, "size": 0.1, "shots": 1}])");
        const auto& notes = editor.find<QLabel>("recommendationSource");
        QTRY_VERIFY_WITH_TIMEOUT(notes.text().contains(QRegularExpression(", [1-9][0-9]?%$")), patience);
        editor.clickButton("sweepControl");
        QVERIFY(editor.find<QLabel>("headline").text().startsWith("Tuning is stopped."));

        editor.clickButton("checkAll");
        const auto& progress = editor.find<QLabel>("fullVerdict");
        QTRY_VERIFY_WITH_TIMEOUT(
            progress.text().contains(QRegularExpression("^Checked [1-9].* of 100,000 frames")), patience);
        editor.clickButton("checkAll");
        QVERIFY(!progress.isVisible());
    }

    void loadingCanBeCancelled()
    {
        Editor editor(pair);
        const QString path = QString::fromStdString(editor.folder.write("a.csv", "x,y\n1,2\n"));
        editor.window.files().open({path});
        auto* progress = editor.window.findChild<QProgressDialog*>();
        QCOMPARE(progress->labelText(), "Reading a.csv...");
        progress->show();
        QTest::keyClick(progress, Qt::Key_Escape);

        // A second file would cancel the first by itself, so that gets a moment to arrive.
        int replaced = 0;
        connect(&editor.workspace.document, &ui::Document::replaced, &editor.window, [&] { ++replaced; });
        QTest::qWait(100);
        editor.window.files().open({QString::fromStdString(editor.folder.write("b.gridtune", sceneJson()))});
        QTRY_VERIFY_WITH_TIMEOUT(editor.scene().objects.empty(), patience);
        QCOMPARE(replaced, 1);
    }

    void aLateAnswerSaysSoAndCanBeDropped()
    {
        Editor editor(pair);
        editor.shown();
        editor.showTab("Explain");
        editor.key(Qt::Key_X);
        const auto& title = editor.find<QLabel>("explainTitle");
        auto* cancel = editor.window.findChild<QPushButton*>("explainClose");
        auto* timer = title.parent()->findChild<QTimer*>();

        // No answer arrives until events are handled again, so the wait is run out by hand.
        editor.click({80, 80});
        QVERIFY(timer->isActive());
        QTimerEvent timeout(timer->timerId());
        QCoreApplication::sendEvent(timer, &timeout);
        QCOMPARE(title.text(), "Working it out...");
        QCOMPARE(cancel->text(), "Cancel");
        cancel->click();
        QCOMPARE(editor.findings(), nullptr);
        QCOMPARE(title.text(), "Ask why");
    }
};

GRIDTUNE_TEST(ConventionsTest)

} // namespace gridtune::test::ui_conventions

#include "conventions_test.moc"
