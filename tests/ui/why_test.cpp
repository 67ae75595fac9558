#include "tests/ui/explain_tab.hpp"
#include "ui/teaching/tree_diagram.hpp"

#include <QComboBox>
#include <QPushButton>

namespace gridtune::test::ui_why {

using namespace explain_tab;

namespace {

constexpr auto corner = R"("grid": {"max_depth": 3, "cell_limit": 2}, "objects": [
    {"id": "a", "shape": "circle", "at": [10, 10], "radius": 4},
    {"id": "b", "shape": "circle", "at": [17, 17], "radius": 4},
    {"id": "<i>&", "shape": "circle", "at": [40, 10], "radius": 4},
    {"id": "wall", "shape": "box", "at": [50, 70], "size": [90, 4]}])";

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private slots:
    void aCellSaysWhyItSplitAndFollowsTheSetting()
    {
        Editor editor(corner);
        editor.key(Qt::Key_X);
        editor.shown();
        editor.click({5, 20});
        VERIFY_CONTAINS(wordsIn(editor),
                        "Cell (0, 0) at depth 2 | It did not split 2 objects, within the limit of 2, "
                        "at depth 2 of 3. | Counted: 2 a, b.");
        editor.click({5, 20});
        VERIFY_CONTAINS(wordsIn(editor),
                        "It split 3 objects, over the limit of 2, at depth 1 of 3. | Counted: 3 a, b, <i>&.");
        editor.key(Qt::Key_BracketLeft);
        editor.key(Qt::Key_BracketLeft);
        VERIFY_CONTAINS(wordsIn(editor),
                        "It may not split 3 objects, over the limit of 2, but at depth 1 of 1.");
        editor.key(Qt::Key_Escape);
        VERIFY_CONTAINS(wordsIn(editor), "Ask why");
    }

    void aCellNamesWhatIsTooLargeToCount()
    {
        Editor editor(R"("grid": {"max_depth": 2, "cell_limit": 1}, "objects": [
            {"shape": "point", "at": [10, 10]}, {"id": "wall", "shape": "box", "at": [50, 10], "size": [90, 4]}])");
        editor.key(Qt::Key_X);
        editor.shown();
        editor.click({30, 10}, Qt::ControlModifier);
        VERIFY_CONTAINS(wordsIn(editor), "Too large to count: 1 At this depth, each of these touches more "
                                         "than 2 cells along an axis: wall.");
        editor.click({30, 10});
        VERIFY_CONTAINS(wordsIn(editor), "Object wall | Stored in 3 cells");
        VERIFY_CONTAINS(wordsIn(editor), "From depth 2 on");
    }

    void aPairGoesThroughItsStagesWhileOneIsDragged()
    {
        Editor editor(corner);
        editor.key(Qt::Key_X);
        editor.shown();
        editor.click({10, 10});
        VERIFY_CONTAINS(wordsIn(editor), "Object a | Stored in 1 cell (0, 0) at depth 2. | Candidates: 1 "
                                         "of 3 objects Object b. | Collisions: 0");
        editor.click({17, 17}, Qt::ShiftModifier);
        QCOMPARE(editor.selection(), (Selection{.objects = {0, 1}}));
        VERIFY_CONTAINS(wordsIn(editor), "x: 6 to 14 and 13 to 21, overlap by 1.");
        VERIFY_CONTAINS(wordsIn(editor),
                        "Centres 9.89949 apart, and radii that add up to 8. The shapes are apart. | "
                        "Boost.Geometry agrees No collision: a gap of 1.9.");
        editor.drag({17, 17}, {15, 10});
        VERIFY_CONTAINS(wordsIn(editor), "The shapes touch. | Boost.Geometry agrees They collide.");
        QCOMPARE(editor.scene().objects[0]->at, (Point{10, 10}));
        QCOMPARE(editor.undoSteps(), 1);
        editor.drag({16, 10}, {80, 20});
        VERIFY_CONTAINS(wordsIn(editor),
                        "Neither visits a cell that stores the other. | AABBs (not reached)");
    }

    void anEmittedObjectIsFollowedThroughTheFrames()
    {
        Editor editor(
            R"("emitters": [{"id": "gun", "pattern": "stream", "at": [20, 50], "interval": 2, "life": 3, "speed": 600}])");
        editor.key(Qt::Key_X);
        editor.shown();
        editor.click({20, 50});
        editor.key(Qt::Key_Period);
        editor.key(Qt::Key_Period);
        VERIFY_CONTAINS(
            wordsIn(editor),
            "Object gun.0 | Stored in 1 cell the root. | Candidates: 1 of 1 object Object gun.1.");
        editor.key(Qt::Key_Period);
        VERIFY_CONTAINS(wordsIn(editor), "Not in this frame");
    }

    void selectingAsksOnlyWhileTheTabIsOpen()
    {
        Editor editor(corner);
        editor.key(Qt::Key_S);
        editor.click({40, 10});
        QVERIFY(!editor.findings());
        editor.showTab("Explain");
        VERIFY_CONTAINS(wordsIn(editor), "Object <i>& |");
        editor.key(Qt::Key_Delete);
        QVERIFY(!editor.findings());
    }

    void aQuestionGoesWithItsTabUnlessItWasAskedAndThenWithEscape()
    {
        Editor editor(corner);
        editor.showTab("Explain");
        editor.key(Qt::Key_S);
        editor.click({40, 10});
        QVERIFY(editor.findings());
        editor.showTab("Tune");
        QVERIFY(!editor.findings());

        editor.key(Qt::Key_X);
        editor.click({10, 10});
        editor.showTab("Tune");
        QVERIFY(editor.findings());
        editor.find<QComboBox>("Implementation").setFocus();
        editor.key(Qt::Key_Escape);
        QVERIFY(!editor.findings());
    }

    void aLooseTreeShowsTheGrownBoundsInWhichAPairMeets()
    {
        Editor editor(R"("grid": {"target": "loose", "max_depth": 1, "cell_limit": 1}, "objects": [
            {"shape": "circle", "at": [47, 20], "radius": 4}, {"shape": "circle", "at": [53, 20], "radius": 4}])");
        const auto edgeOfGrown = [&] {
            editor.findings();
            return editor.canvas.grab({editor.pixelOf({30, 74}), editor.pixelOf({45, 76})}).toImage();
        };
        const QImage before = edgeOfGrown();
        editor.key(Qt::Key_X);
        editor.click({45, 20});
        editor.click({55, 20}, Qt::ShiftModifier);
        VERIFY_CONTAINS(wordsIn(editor), "reaches that cell's grown bounds");
        QVERIFY(edgeOfGrown() != before);
    }

    void linksAndTheDiagramLeadOn()
    {
        Editor editor(corner);
        editor.key(Qt::Key_X);
        editor.shown();
        editor.click({10, 10});
        editor.findings();
        // The one link of the paragraph on tests.
        QLabel* tests = editor.find<QWidget>("explanation").findChildren<QLabel*>()[1];
        tests->setFocus();
        editor.key(Qt::Key_Tab);
        editor.key(Qt::Key_Return);
        QTRY_VERIFY(wordsIn(editor).starts_with("Objects a and b"));

        auto& diagram = editor.find<ui::TreeDiagram>("Tree diagram");
        QTest::mouseClick(&diagram, Qt::LeftButton, {},
                          diagram.nodes().nodes().front().box.center().toPoint());
        VERIFY_CONTAINS(wordsIn(editor), "The root | It split 4 objects");
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Left}) {
            QTest::keyClick(&diagram, key);
            editor.findings();
        }
        VERIFY_CONTAINS(wordsIn(editor), "Cell (1, 1) at depth 1");
    }

    void aNewQueryIsAnsweredDuringTheDrag()
    {
        Editor editor(corner);
        editor.key(Qt::Key_Q);
        const QRgb unlit = colorAt(editor, {30, 22});
        editor.press({20, 20});
        editor.moveTo({37, 9});
        VERIFY_CONTAINS(wordsIn(editor),
                        "| Visits 4 of 9 cells Leaves among them: 2. | Candidates: 3 of 4 objects");
        VERIFY_CONTAINS(wordsIn(editor), "Results: 2 Objects b, <i>&.");
        QVERIFY(colorAt(editor, {30, 22}) != unlit);
        editor.release();

        Editor::choose(editor.find<QComboBox>("Type"), "Circle");
        editor.drag({80, 60}, {80, 69});
        VERIFY_CONTAINS(wordsIn(editor), "Query 1: overlap | It finds every object within 9");
        VERIFY_CONTAINS(wordsIn(editor), "Results: 1 Object wall.");
        QCOMPARE(editor.undoSteps(), 2);
    }

    void anInsertIsSteppedThroughForwardAndBack()
    {
        Editor editor(corner);
        editor.key(Qt::Key_X);
        editor.shown();
        editor.click({40, 10});
        editor.findings();
        editor.clickButton("Step through Insert");
        editor.findings();
        const auto& diagram = editor.find<ui::TreeDiagram>("Tree diagram");
        const auto cellsOnCanvas = [&] { return editor.canvas.snapshot().subject.tree->cells().size(); };
        QCOMPARE(cellsOnCanvas(), 5U);
        const QRgb unlit = colorAt(editor, {30, 40});

        std::vector<std::string> lines{currentLineIn(editor)};
        for (int step = 0; step < 5; ++step) {
            editor.key(Qt::Key_F8);
            lines.push_back(currentLineIn(editor));
        }
        QCOMPARE(lines, (std::vector<std::string>{"insert(cell):", "if small enough: count += 1",
                                                  "else: insert(its children)", "if small enough: count += 1",
                                                  "store the object", "split, and hand all down"}));
        QCOMPARE(plain(editor.find<QLabel>("stepSentence")),
                 "3 objects, over the limit of 2, at depth 1 of 3: it splits, and hands its objects down.");
        QCOMPARE(cellsOnCanvas(), 9U);
        QCOMPARE(diagram.nodes().nodes().size(), 9U);
        QCOMPARE(diagram.contents().lit, 1U);
        QVERIFY(colorAt(editor, {30, 40}) != unlit);

        editor.key(Qt::Key_F7);
        QCOMPARE(cellsOnCanvas(), 5U);
        QCOMPARE(editor.undoSteps(), 0);
        editor.clickButton("explainClose");
        VERIFY_CONTAINS(wordsIn(editor), "Stored in 1 cell");
        QVERIFY(!editor.canvas.snapshot().subject.tree);
    }

    void theDiagramKeepsItsNodesApartAndShowsTheFocus()
    {
        const auto scene = sceneOf(R"("grid": {"max_depth": 7, "cell_limit": 1},
            "emitters": [{"pattern": "scatter", "shape": "point", "at": [50, 50], "area": [100, 100], "count": 90}])");
        const CellTree tree(Pipeline().run(Playback(scene), 0).value().regions, 2);
        for (CellIndex focus = 0; focus < tree.cells().size(); ++focus) {
            const ui::TreeLayout layout(tree, focus, 300, {22, 18});
            QCOMPARE(std::ranges::count(layout.nodes(), focus, &ui::TreeLayout::Node::cell), 1);
            for (const ui::TreeLayout::Node& node : layout.nodes()) {
                QVERIFY(node.box.left() >= 0 && node.box.right() <= 300);
                QCOMPARE(layout.cellAt(node.box.topLeft() + QPointF(0.5, 1)), node.cell);
            }
        }
    }
};

GRIDTUNE_TEST(WhyTest)

} // namespace gridtune::test::ui_why

#include "why_test.moc"
