#include "core/formats/scene_writer.hpp"
#include "core/targets/new_scene.hpp"
#include "core/teaching/lesson_reader.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_lesson_file {
namespace {

Result<Lesson> read(std::string_view text)
{
    return readLesson(
        text, {.tabs = {"tuning", "why"}, .tools = {"select", "probe", "orbit"}, .toolsOnlyIn3d = {"orbit"}});
}

std::string sample()
{
    return readFile(sourcePath("tests/samples/lesson_v1.lesson"));
}

std::string sampleWith(const QString& before, const QString& after)
{
    return QString::fromStdString(sample()).replace(before, after).toStdString();
}

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT

private slots:
    void version1OpensWhole()
    {
        const Lesson lesson = read(sample()).value();
        QCOMPARE(lesson.warnings, Warnings());
        QCOMPARE(lesson.title, "Every key");
        QCOMPARE(lesson.summary, "A sample of version 1.");
        QCOMPARE(lesson.scene.objects.size(), 2U);
        QCOMPARE(lesson.steps.size(), 2U);
        QVERIFY(!lesson.steps[0].task);
        const Staging& show = lesson.steps[1].show;
        QCOMPARE(show.tool, "probe");
        QCOMPARE(show.tab, "why");
        QCOMPARE(show.grid, (TargetChoice{"classic", treeSetting(2, 1)}));
        QCOMPARE(show.volume, Volume::Hull);
        QCOMPARE(show.select, (std::vector<std::string>{"a", "2"}));
        QCOMPARE(show.query, std::vector<std::string>{"default"});
        QCOMPARE(show.frame, 3);
        QCOMPARE(show.play, false);
        QCOMPARE(show.outlines, Outlines::SphereFits);
        QCOMPARE(show.compare, (TargetChoice{"loose", treeSetting(5, 4)}));
    }

    void aStepSetsAndReadsAnyParameterByName()
    {
        const Lesson lesson = read(sampleWith(R"({"cell_limit": 1})",
                                              R"({"target": "hash", "cell_size": 12.5, "upkeep": "update"})"))
                                  .value();
        Scene scene = lesson.scene;
        scene.grid = *lesson.steps[1].show.grid;
        QCOMPARE(scene.grid, (TargetChoice{"hash", {{"cell_size", 12.5}, {"upkeep", "update"}}}));
        const FrameResult result = resultOf(scene, 0);
        const Situation now{scene, result};
        QCOMPARE(LiveText::parse("{target} {cell_size} {upkeep} {max_depth}").value().in(&now),
                 "hash 12.5 update …");
    }

    void textAndTasksFollowTheSituation()
    {
        const Lesson lesson = read(sample()).value();
        const Task& task = *lesson.steps[1].task;
        for (int index = 0; index < 4; ++index) {
            const FrameResult result = resultOf(lesson.scene, index);
            const Situation now{lesson.scene, result};
            QCOMPARE(lesson.steps[0].text.in(&now), "2 objects, 100% tested, {not a fact} and ….");
            QCOMPARE(task.isMetIn(now), index == 1);
        }
        QCOMPARE(task.done.in(nullptr), "Hits: ….");
    }

    void everyFactCanBeReadWithNothingChosen()
    {
        const Scene scene = newScene(3);
        const FrameResult result = resultOf(scene, 0);
        for (const Fact& fact : facts()) {
            const std::optional<FactValue> value = fact.read({scene, result});
            QVERIFY(!value || std::holds_alternative<double>(*value) == fact.isNumber);
            VERIFY_CONTAINS(readFile(sourcePath("resources/manual/lesson-files.md")),
                            '`' + std::string(fact.name) + '`');
        }
    }

    void aSweptObjectCoversItsWay()
    {
        Scene scene = read(sample()).value().scene;
        VERIFY_CONTAINS(sceneText(scene), R"("swept": true)");
        const auto boxIn = [&](int index) { return boundsOf(resultOf(scene, index).frame.bodies[0]); };
        QVERIFY(!resultOf(scene, 0).frame.bodies[0].isSwept());
        QCOMPARE(boxIn(1).min, (Point{9, 19, -1}));
        QCOMPARE(boxIn(1).max, (Point{41, 21, 1}));
        // It has bounced off the edge, from 70 to 98; or else it has come in again at the other side,
        // unswept.
        QCOMPARE(boxIn(3).min.x, 69);
        QCOMPARE(boxIn(3).max.x, 99);
        scene.edge = Edge::Wrap;
        QCOMPARE(sizeOf(boxIn(3)).x, 2);
    }

    void aFaultIsNamedWithItsPlace_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* before, const QString& after, const char* message) {
            QTest::newRow(message) << before << after << message;
        };
        row(R"("Set up.",)", R"("Set up.")", "line 10");
        row(R"("version": 1)", R"("version": 2)", "line 3: version: version 2 needs a newer gridtune");
        row("gridtune-lesson", "gridtune-scene", "this is no lesson");
        row(R"("title")", R"("name")", R"("title" is missing)");
        row("Every key", " ", "line 4: title: must not be empty");
        row("Set up.", QString(601, u'é'), "line 9: steps[1].text: over the limit of 600 characters");
        row("{objects}", "{object_count}", R"(line 7: steps[0].text: there is no fact "object_count")");
        row("probe", "hammer", R"(line 10: steps[1].show.tool: "hammer" is not one of: select,)");
        row(R"("why")", R"("how")", R"(steps[1].show.tab: "how" is not one of: tuning, why)");
        row(R"("cell_limit": 1})", R"("upkeep": "never"})", "line 10: steps[1].show.grid.upkeep: ");
        row("probe", "orbit", "steps[1].show.tool: only a 3D scene has that tool");
        row(R"("cell_limit": 1})", R"("cell_limit": 0})", "line 10: steps[1].show.grid.cell_limit: ");
        row("default", "shots", "steps[1].show.query[0]: ");
        row("loose", "lose", R"(steps[1].show.compare.target: there is no target "lose")");
        row(R"(["a", 2])", R"(["a", 3])", R"(steps[1].show.select[1]: no object has the id "3")");
        row(R"("frame": 3)", R"("frame": 4)", "line 10: steps[1].show.frame: ");
        row(R"("hits",)", R"("hit",)", R"(line 11: steps[1].task.when[0].fact: there is no fact "hit")");
        row(R"("at_most": 2)", R"("at_most": 0)", R"(steps[1].task.when[0]: "at_least" is above "at_most")");
        row(R"("is": "classic")", R"("is": "clasic")", R"(when[1].is: "clasic" is not one of: gridtune,)");
        row(R"("is": "classic")", R"("at_least": 1)", R"(when[1].at_least: "target" is no number)");
        row(R"("is": 1)", R"("is": "1")", "when[2].is: must be a number");
        row(R"("is": 1)", R"("equals": 1)", R"(when[2]: needs "is", "at_least" or "at_most")");
        row(R"("radius": 1)", R"("radius": -1)", "line 18: objects[0].radius: ");
    }

    void aFaultIsNamedWithItsPlace()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorOf(read(sampleWith(before, after))), message.toStdString());
    }

    void anUnknownKeyIsAWarning()
    {
        QCOMPARE(read(sampleWith("\"done\"", "\"praise\"")).value().warnings,
                 Warnings{R"(unknown key "praise" in steps[1].task; it is ignored)"});
    }

    void aFileThatIsCutShortIsRefused()
    {
        const std::string whole = sample();
        for (std::size_t size = 0; size + 2 < whole.size(); size += 7)
            QVERIFY(!read(whole.substr(0, size)));
    }
};

GRIDTUNE_TEST(LessonFileTest)

} // namespace gridtune::test::core_lesson_file

#include "lesson_file_test.moc"
