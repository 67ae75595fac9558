#include "tests/ui/explain_tab.hpp"
#include "ui/teaching/tree_diagram.hpp"

#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

namespace gridtune::test::ui_explain_queries {

using namespace explain_tab;

namespace {

constexpr auto flatRows = "frame,id,query,x,y,radius,to_x,to_y,k\n"
                          "0,hero,self,20,20,3,,,\n"
                          "0,bat,,53,20,8,,,\n"
                          "0,rat,,80,20,3,,,\n"
                          "0,owl,,20,80,3,,,\n"
                          "0,,overlap,44,26,8,,,\n"
                          "0,hero,first,20,20,,95,20,\n"
                          "0,,ray,5,80,,45,80,\n"
                          "0,hero,nearest,20,20,,,,2\n"
                          "1,hero,self,20,20,3,,,\n";

constexpr auto solidRows = "frame,id,query,x,y,z,radius,to_x,to_y,to_z,k\n"
                           "0,hero,self,20,20,20,3,,,,\n"
                           "0,bat,,53,20,70,8,,,,\n"
                           "0,owl,,20,80,50,3,,,,\n"
                           "0,,overlap,50,26,70,8,,,,\n"
                           "0,hero,first,20,20,20,,86,20,120,\n"
                           "0,,ray,5,80,50,,95,80,50,\n"
                           "0,hero,nearest,20,20,20,,,,,2\n";

/// Opens the rows, paused at their first frame, and takes the Explain tool.
void openGame(Editor& editor, const std::string& grid, int dimensions = 2)
{
    editor.folder.write("game.csv", dimensions == 3 ? solidRows : flatRows);
    const std::string members = R"("grid": {)" + grid + R"(}, "recording": {"path": "game.csv"})";
    editor.open(editor.folder.write("game.gridtune", sceneJson(dimensions == 3 ? inCube(members) : members)));
    editor.workspace.transport.setPlaying(false);
    editor.workspace.transport.seek(0);
    editor.shown();
    editor.canvas.setFocus();
    editor.key(Qt::Key_X);
}

/// Each step's line of pseudocode and its sentence, up to the last step.
std::string stepsIn(Editor& editor, const QString& operation)
{
    editor.findings();
    editor.clickButton("Step through " + operation);
    std::string steps;
    for (std::size_t left = editor.findings()->trace()->steps.size(); left > 0; --left) {
        steps += '[' + currentLineIn(editor) + "] " + plain(editor.find<QLabel>("stepSentence")) + '\n';
        editor.key(Qt::Key_F8);
    }
    return steps;
}

constexpr auto classic = R"("target": "classic", "max_depth": 1, "cell_limit": 1)";
constexpr auto points = R"("target": "points", "max_depth": 1, "cell_limit": 1)";
constexpr auto hash = R"("target": "hash", "cell_size": 25)";

} // namespace

class ExplainQueriesTest : public QObject {
    Q_OBJECT

private slots:
    void aClickedQuerySaysWhatItMissesAndWhy()
    {
        Editor editor;
        openGame(editor, classic);
        editor.click({36, 26});
        VERIFY_CONTAINS(wordsIn(editor), "Query 0: overlap | It finds every object within 8 of (44, 26).");
        VERIFY_CONTAINS(wordsIn(editor), "only the leaf that holds the centre of the query");
        VERIFY_CONTAINS(wordsIn(editor), "Missed: 1 Object bat is stored in (1, 0) at depth 1, which "
                                         "the query does not visit.");
        editor.click({20, 80});
        VERIFY_CONTAINS(wordsIn(editor), "Object owl");
        editor.click({20, 80});
        VERIFY_CONTAINS(wordsIn(editor), "Query 2: ray");
        VERIFY_CONTAINS(wordsIn(editor), "Results: 1 Object owl at 12.");
    }

    void theKeyboardGoesRoundTheQueries()
    {
        Editor editor;
        openGame(editor, points);
        editor.key(Qt::Key_N, Qt::ShiftModifier);
        VERIFY_CONTAINS(
            wordsIn(editor),
            "Query 3: nearest | It finds the 2 objects nearest to (20, 20). It never finds its owner, hero.");
        VERIFY_CONTAINS(wordsIn(editor), "grows the query by the largest half-size, (8, 8).");
        VERIFY_CONTAINS(wordsIn(editor), "Results: 2 Nearest first: bat at 25, rat at 57.");
        editor.key(Qt::Key_N);
        editor.clickButton("Explain Next Query");
        VERIFY_CONTAINS(wordsIn(editor), "Query 1: first hit");
        const std::string steps = stepsIn(editor, "Query");
        VERIFY_CONTAINS(steps, "[skip if it is the owner] Object hero owns the query");
        VERIFY_CONTAINS(steps, "[keep it as the first hit] Object bat is at a distance of 25");
        VERIFY_CONTAINS(steps, "[skip if another is nearer] Object rat, at a distance of 57");
        editor.clickButton("explainClose");
        editor.key(Qt::Key_Period);
        VERIFY_CONTAINS(wordsIn(editor), "Not in this frame");
    }

    void everyImplementationHasWordsAndCodeForEveryStep_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<int>("dimensions");
        for (const TargetKind& kind : targetKinds())
            QTest::addRow("%s", std::string(kind.name).c_str())
                << QString::fromUtf8(kind.name) << kind.mostDimensions;
    }

    void everyImplementationHasWordsAndCodeForEveryStep()
    {
        QFETCH(const QString, target);
        QFETCH(const int, dimensions);
        const bool isTree = findTarget(target.toStdString()).value()->structure == Structure::Tree;
        Editor editor;
        const std::string grid = R"("target": )" + ('"' + target.toStdString() + '"');
        openGame(editor, isTree ? grid + R"(, "cell_limit": 1)" : grid, dimensions);
        for (int query = 0; query < 4; ++query) {
            editor.key(Qt::Key_N);
            VERIFY_CONTAINS(wordsIn(editor), "Query " + std::to_string(query));
            const QString steps = QString::fromStdString(stepsIn(editor, "Query"));
            // Only the last step has no line.
            QVERIFY2(steps.count("[] ") == 1 && steps.contains("[] Done.") && !steps.contains('%'),
                     qPrintable(steps));
            QCOMPARE(editor.window.findChild<ui::TreeDiagram*>()->isVisible(), isTree);
            editor.canvas.grab();
        }
    }

    void aQueryIsClickedInSpace()
    {
        Editor editor;
        openGame(editor, points, 3);
        editor.click({85, 80, 50});
        VERIFY_CONTAINS(wordsIn(editor),
                        "Query 2: ray | It finds every object on the way from (5, 80, 50) to (95, 80, 50).");
    }

    void aHashIsExplainedWithoutATree()
    {
        Editor editor;
        openGame(editor, hash);
        editor.click({90, 60}, Qt::ControlModifier);
        VERIFY_CONTAINS(wordsIn(editor), "Cell (3, 2) | Empty");
        VERIFY_CONTAINS(wordsIn(editor), "From (75, 50) to (100, 75). Every cell is 25 wide");
        editor.click({56, 15});
        VERIFY_CONTAINS(wordsIn(editor),
                        "Object bat | Stored in 4 cells Its box touches cell (1, 0), cell (2, 0),");
        VERIFY_CONTAINS(wordsIn(editor), "Passive It never queries");
        QVERIFY(!editor.find<QPushButton>("Step through Query").isEnabled());
        VERIFY_CONTAINS(stepsIn(editor, "Insert"),
                        "[add it to the cell] Cell (1, 0) was empty, so the hash makes it");
        VERIFY_CONTAINS(stepsIn(editor, "Removal"),
                        "Cell (2, 1) stores only bat, so the hash drops the cell.");
        editor.click({80, 22}, Qt::ShiftModifier);
        VERIFY_CONTAINS(wordsIn(editor), "Roles Both are passive. Neither queries");
    }

    void aScanHasNoCells()
    {
        Editor editor;
        openGame(editor, R"("target": "scan")");
        editor.click({90, 60}, Qt::ControlModifier);
        VERIFY_CONTAINS(
            wordsIn(editor),
            "No cells | A scan keeps every object in one list, and tests every pair. | Stores 4 objects");
        editor.click({20, 22});
        VERIFY_CONTAINS(wordsIn(editor), "Candidates: 3 of 3 objects A scan has no cells to rule any out.");
        VERIFY_CONTAINS(wordsIn(editor), "It owns query 1, query 3.");
        VERIFY_CONTAINS(stepsIn(editor, "Insert"),
                        "[add it to the list] Object hero goes into the list, which now holds 4 objects.");
    }

    void anEmptyHashAnswersAQuery()
    {
        Editor editor(R"("grid": {"target": "hash", "cell_size": 25})");
        editor.key(Qt::Key_Q);
        editor.drag({10, 10}, {40, 40});
        VERIFY_CONTAINS(wordsIn(editor), "Visits 4 cells Occupied among them: 0.");
        VERIFY_CONTAINS(stepsIn(editor, "Query"), "Visit cell (1, 1). The hash has nothing there.");
    }

    void theQueryToolMakesFirstHitAndNearestQueries()
    {
        Editor editor;
        openGame(editor, hash);
        editor.key(Qt::Key_Q);
        Editor::choose(editor.find<QComboBox>("Type"), "First hit");
        editor.drag({98, 20}, {5, 20});
        VERIFY_CONTAINS(wordsIn(editor), "Query 4: first hit");
        VERIFY_CONTAINS(wordsIn(editor), "Results: 1 Object rat at");

        Editor::choose(editor.find<QComboBox>("Type"), "Nearest");
        Editor::type(editor.find<QSpinBox>("Count"), "1");
        editor.click({95, 95});
        VERIFY_CONTAINS(wordsIn(editor), "An earlier attempt, 100 wide, was too small. | Candidates: 4 of 4");
        VERIFY_CONTAINS(stepsIn(editor, "Query"), "[double the box until it is enough] A box 100 wide");
        editor.drag({95, 95}, {85, 95});
        VERIFY_CONTAINS(wordsIn(editor), "Results: 0");
    }
};

GRIDTUNE_TEST(ExplainQueriesTest)

} // namespace gridtune::test::ui_explain_queries

#include "explain_queries_test.moc"
