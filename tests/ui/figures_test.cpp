#include "core/tuning/wording.hpp"
#include "tests/support/editor.hpp"
#include "ui/panels/tune/heat_map.hpp"

#include <QComboBox>
#include <QLabel>

namespace gridtune::test::ui_figures {
namespace {

std::string crowd(const std::string& grid)
{
    return R"("grid": {)" + grid + R"(}, "frames": 3, "emitters": [
        {"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 400, "size": 1, "shots": 1}])";
}

std::string textOf(Editor& editor, const QString& label)
{
    editor.shown();
    return editor.find<QLabel>(label).text().toStdString();
}

/// As a timed run of the pipeline gives it.
double costOf(const Editor& editor, const TargetChoice& choice)
{
    const Playback playback(editor.workspace.document.snapshot());
    return Pipeline().run(playback, editor.workspace.transport.frame(), choice).value().cost;
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void theCostIsThatOfATimedRunInEveryModel()
    {
        for (const TargetKind& kind : targetKinds()) {
            for (const std::string upkeep : {"", R"(, "upkeep": "update")"}) {
                if (kind.isTimed() ||
                    (!upkeep.empty() && !findParameter(kind.parameters, upkeepName, kind.name)))
                    continue;
                Editor editor(crowd(R"("target": )" + inQuotes(kind.name) + upkeep));
                editor.key(Qt::Key_Period);
                const std::string cost =
                    "This frame: " + millisecondsText(costOf(editor, editor.scene().grid), false);
                QTRY_COMPARE_WITH_TIMEOUT(textOf(editor, "frameCost"), cost, patience);
                editor.clickButton("pin");
                QTRY_VERIFY_WITH_TIMEOUT(textOf(editor, "pinNote").starts_with("As fast as"), patience);
                QCOMPARE(textOf(editor, "frameCost"), cost);
            }
        }
    }

    void onlyATreeHasADepthAndSplits()
    {
        for (const auto& [target, isTree] : {std::pair("points", true), {"hash", false}, {"scan", false}}) {
            Editor editor(crowd(R"("target": )" + inQuotes(target)));
            const std::string text = textOf(editor, "treeCounts");
            QCOMPARE(text.find("Depth") != std::string::npos, isTree);
            QCOMPARE(text.find("split") != std::string::npos, isTree);
            QVERIFY(editor.window.findChild<QLabel*>("queryCounts")->isHidden());
        }
    }

    void aPinComparesTheCost()
    {
        Editor editor(crowd(R"("target": "loose", "max_depth": 0, "cell_limit": 4)"));
        editor.clickButton("pin");
        for (int step = 0; step < 3; ++step)
            editor.key(Qt::Key_BracketRight);
        const double ratio = costOf(editor, *editor.scene().pinned()) / costOf(editor, editor.scene().grid);
        VERIFY_CONTAINS(textOf(editor, "pinNote"),
                        ratioText(ratio) + "× faster than loose at depth 0, limit 4: ≈ ");

        // Node.js and C++ have no ratio.
        Editor::choose(editor.find<QComboBox>("Implementation"), "quadtree-js");
        VERIFY_CONTAINS(textOf(editor, "pinNote"), "Against loose at depth 0, limit 4: ≈ ");
    }

    void aPinShowsEachCountsDifference()
    {
        Editor editor(
            R"("grid": {"max_depth": 0, "cell_limit": 3}, "objects": [{"shape": "point", "at": [1, 1]},
            {"shape": "point", "at": [1, 99]}, {"shape": "point", "at": [99, 1]}])");
        editor.clickButton("pin");
        editor.key(Qt::Key_BracketRight);
        editor.key(Qt::Key_Minus);
        QCOMPARE(editor.shown().counts.cells, 5U);
        QCOMPARE(textOf(editor, "difference0"), "±0");
        QCOMPARE(textOf(editor, "difference1"), "−3");
        VERIFY_CONTAINS(textOf(editor, "treeCounts"), "5 cells (+4) with 3 entries (±0)");
        QTRY_VERIFY_WITH_TIMEOUT(textOf(editor, "frameCost").ends_with(" ms"), patience);
        editor.verdict();
        auto& map = editor.find<ui::HeatMap>("Heat map");
        QVERIFY(editor.tuning().sweep.find(settingOf(*editor.scene().pinned())));
        QTest::mouseMove(&map, map.cells().rectOf(treeSetting(1, 1)).center().toPoint());
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "Cells/frame: 5 (+4)");
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "× the pinned setting's cost");
        editor.clickButton("pin");
        QVERIFY(textOf(editor, "treeCounts").starts_with("5 cells with 3 entries"));
    }

    void queriesAreCountedAndTheirMissesToo()
    {
        Editor editor;
        editor.open(editor.folder.write("a.csv",
                                        "id,query,x,y,radius\na,self,10,10,1\nb,,90,90,1\nc,,48,20,4\n"
                                        ",overlap,53,20,2\n,overlap,90,90,1\n"));
        editor.verdict();
        VERIFY_CONTAINS(textOf(editor, "queryCounts"), "2 queries: ");
        VERIFY_CONTAINS(textOf(editor, "queryCounts"), ", 2 results");
        QCOMPARE(textOf(editor, "frameVerdict"), "2 results in this frame");

        editor.clickButton("use_classic");
        for (int limit = 4; limit > 1; --limit)
            editor.key(Qt::Key_Minus);
        QCOMPARE(editor.verdict().missedHits.size(), 1U);
        QCOMPARE(textOf(editor, "frameVerdict"), "1 missed and 0 extra in this frame");
    }

    void aGameWithNoPairsHasItsQueriesInTheBars()
    {
        Editor editor;
        editor.open(editor.folder.write("a.csv", "frame,id,query,x,y,radius\n0,a,,10,10,1\n0,b,,90,90,1\n"
                                                 "0,,overlap,90,90,1\n1,a,self,10,10,1\n1,b,,90,90,1\n"));
        // A recording plays as it opens.
        editor.workspace.transport.setPlaying(false);
        editor.workspace.transport.seek(0);
        const auto figures = [&] {
            return textOf(editor, "stage0") + ' ' + textOf(editor, "stage1") + ' ' + textOf(editor, "stage2");
        };
        QCOMPARE(figures(), "1 2 1");
        QVERIFY(std::ranges::none_of(editor.window.findChildren<QWidget*>("stage4"), &QWidget::isVisible));
        editor.key(Qt::Key_Period);
        QCOMPARE(figures(), "1 1 0");
        QCOMPARE(textOf(editor, "stage4"), "0");
    }

    void theMenuSetsTheVolumeAndTheNumbers()
    {
        Editor editor;
        editor.chooseFromMenu("Convex Hull");
        editor.chooseFromMenu("Fixed Point");
        QVERIFY(editor.scene().volume == Volume::Hull && editor.scene().numbers == Numbers::Fixed);
        QCOMPARE(editor.undoSteps(), 2);
        editor.showTab("Inspector");
        QCOMPARE(editor.find<QComboBox>("Volume").currentText(), "Convex hull");
    }
};

GRIDTUNE_TEST(FiguresTest)

} // namespace gridtune::test::ui_figures

#include "figures_test.moc"
