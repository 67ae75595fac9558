#include "tests/support/played.hpp"
#include "tests/ui/explain_tab.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace gridtune::test::ui_query_tool {

using namespace explain_tab;

namespace {

constexpr auto stage = R"("frames": 90, "objects": [
    {"id": "hero", "shape": "circle", "at": [20, 20], "radius": 3, "waypoints": [[60, 0]], "speed": 60, "layer": "a"},
    {"id": "bat", "shape": "circle", "at": [50, 28], "radius": 1, "layer": "b"},
    {"id": "owl", "shape": "circle", "at": [80, 80], "radius": 1, "layer": "b"}])";

std::string stageWith(const std::string& query)
{
    return stage + (R"(, "queries": [{"id": "eye", )" + query + "}]");
}

bool isAbout(Point a, Point b)
{
    return isNear(a, b, 0.6);
}

} // namespace

class QueryToolTest : public QObject {
    Q_OBJECT

private slots:
    void aClickedObjectCarriesTheQuery()
    {
        Editor editor(stage);
        editor.key(Qt::Key_Q);
        Editor::choose(editor.find<QComboBox>("Type"), "Circle");
        Editor::type(editor.find<QDoubleSpinBox>("Radius"), "10");
        editor.click({21, 21});
        QCOMPARE(editor.selection(), Selection{.queries = {0}});
        VERIFY_CONTAINS(wordsIn(editor), "It finds every object within 10 of (20, 20).");
        editor.workspace.transport.seek(30);
        VERIFY_CONTAINS(wordsIn(editor), "Results: 1 Object bat.");
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.scene().queries.empty() && !editor.findings());
    }

    void eachObjectOfALayerAimsARay()
    {
        Editor editor(stage);
        editor.key(Qt::Key_Q);
        Editor::choose(editor.find<QComboBox>("Type"), "First hit");
        Editor::choose(editor.find<QComboBox>("Attach to"), "Each of b");
        Editor::choose(editor.find<QComboBox>("Aim at"), "hero");
        editor.drag({10, 90}, {60, 90});
        const QueryResults& results = editor.shown().queryResults;
        QCOMPARE(results.queryCount(), 2U);
        QVERIFY(results.of(0).size() == 1 && results.of(1).empty());

        editor.canvas.setFocus();
        editor.key(Qt::Key_Escape);
        editor.key(Qt::Key_S);
        editor.click({60, 60});
        QCOMPARE(editor.selection(), Selection{.queries = {0}});
    }

    void escapeDropsAQueryThatIsBeingDraggedOut()
    {
        Editor editor(stage);
        editor.key(Qt::Key_Q);
        editor.press({40, 40});
        editor.moveTo({90, 90});
        VERIFY_CONTAINS(wordsIn(editor), "Object owl.");
        editor.key(Qt::Key_Escape);
        editor.release();
        QVERIFY(editor.scene().queries.empty() && !editor.findings());
        QCOMPARE(editor.undoSteps(), 0);
    }

    void aQueryIsSelectedReshapedMovedCopiedAndErased()
    {
        Editor editor(stageWith(R"("type": "overlap", "shape": "box", "at": [30, 60], "size": [20, 20])"));
        editor.showTab("Explain");
        editor.canvas.setFocus();
        editor.key(Qt::Key_S);
        editor.click({30, 50});
        VERIFY_CONTAINS(wordsIn(editor), "Query 0 (eye): overlap");
        editor.drag({40, 70}, {50, 90});
        editor.drag({30, 50}, {30, 40});
        const SceneQuery query = editor.scene().queries[0];
        QVERIFY(isAbout(query.at, {35, 60}) &&
                isAbout(std::get<OverlapForm>(query.form).shape.size, {30, 40}));
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.shown().frame.queries.size(), 2U);
        editor.key(Qt::Key_E);
        editor.click({35, 60});
        QCOMPARE(editor.scene().queries.size(), 2U);
        editor.drag({35, 60}, {5, 60});
        QVERIFY(editor.scene().queries.empty());
        QCOMPARE(editor.undoSteps(), 4);
    }

    void theInspectorChangesAQuerysTypeAndCarrier()
    {
        Editor editor(stageWith(R"("type": "ray", "at": [30, 60], "to": [40, 0])"));
        editor.showTab("Inspector");
        editor.canvas.setFocus();
        editor.key(Qt::Key_S);
        editor.click({50, 60});
        Editor::choose(editor.find<QComboBox>("Type"), "Nearest");
        Editor::type(editor.find<QLineEdit>("Count"), "2");
        QCOMPARE(editor.scene().queries[0].form, SceneQuery::Form(NearestForm{2, 40}));
        Editor::type(editor.find<QLineEdit>("Count"), "0");
        VERIFY_CONTAINS(editor.find<QLabel>("problem").text().toStdString(), "Count: ");
        Editor::type(editor.find<QLineEdit>("Attach to"), "hero");
        QCOMPARE(editor.find<QLineEdit>("Offset y").text(), "40");
        Editor::choose(editor.find<QComboBox>("On each of"), "b");
        QCOMPARE(editor.shown().frame.queries.size(), 2U);
    }

    void aLessonForTheProbeIsCompletedWithTheQueryTool()
    {
        Editor editor;
        editor.willChooseFile(editor.folder.write("old.lesson", R"({"format": "gridtune-lesson", "version": 1,
            "title": "Old", "world": {"min": [0, 0], "max": [100, 100]},
            "objects": [{"shape": "circle", "at": [10, 10], "radius": 3}],
            "steps": [{"text": "Probe.", "show": {"tool": "probe"}, "task": {"text": "Drag a ray.", "when": [
                {"fact": "probe", "is": "ray"}, {"fact": "probe_size", "at_least": 50}, {"fact": "query_hits", "is": 1},
                {"fact": "ray_angle", "at_least": 40, "at_most": 50}]}}]})"));
        editor.key(Qt::Key_O, Qt::ControlModifier);
        const ui::Course& course = *editor.window.findChild<ui::Course*>();
        QTRY_VERIFY_WITH_TIMEOUT(course.lesson(), patience);
        Editor::choose(editor.find<QComboBox>("Type"), "Ray");
        editor.press({10, 10});
        editor.moveTo({60, 60});
        editor.findings();
        QVERIFY(!course.isMet());
        editor.release();
        QTRY_VERIFY_WITH_TIMEOUT(course.isMet(), patience);
    }
};

GRIDTUNE_TEST(QueryToolTest)

} // namespace gridtune::test::ui_query_tool

#include "query_tool_test.moc"
