#include "tests/support/editor.hpp"
#include "ui/panels/tune/heat_map.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

namespace gridtune::test::ui_lessons {
namespace {

/// The editor, with what a student does in it.
class Student : public Editor {
public:
    using Editor::Editor;

    ui::Course& course() const { return *window.findChild<ui::Course*>(); }
    std::string taskText() { return find<QLabel>("lessonTask").text().toStdString(); }

    /// Pauses, and waits until every figure is in, and the lesson has seen it.
    void settle()
    {
        workspace.transport.setPlaying(false);
        findings();
        verdict();
        QTRY_COMPARE_WITH_TIMEOUT(workspace.tuner.state(), ui::Tuner::State::Done, patience);
        QCoreApplication::processEvents();
    }

    Point placeOf(const std::string& name) const
    {
        for (const Body& body : shown().frame.bodies) {
            if (nameOf(scene(), body) == name)
                return centerOf(boundsOf(body.geometry));
        }
        qFatal("there is no %s", name.c_str());
    }

    void clickOn(const std::string& name, Qt::KeyboardModifiers modifiers = {})
    {
        click(placeOf(name), modifiers);
        findings();
    }

    /// By the name of a parameter on the Tune tab, or of a field above a comparison.
    void set(const QString& field, int value) { type(find<QAbstractSpinBox>(field), QString::number(value)); }
    void choose(const QString& box, const QString& text) { Editor::choose(find<QComboBox>(box), text); }

    void stepThrough(const QString& operation)
    {
        findings();
        clickButton("Step through " + operation);
        for (std::size_t step = findings()->trace()->steps.size(); step > 1; --step) {
            QVERIFY(!course().isMet());
            key(Qt::Key_F8);
        }
    }
};

using Action = std::function<void(Student&)>;

void clickTheBestSetting(Student& s)
{
    auto& map = s.find<ui::HeatMap>("Heat map");
    const Setting best = s.tuning().recommendation.nearBest.front();
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.cells().rectOf(best).center().toPoint());
}

void clickOneOfAHit(Student& s)
{
    const FrameResult& result = s.shown();
    const Body& body = result.frame.bodies[result.boxPairs.at(0).b];
    s.clickOn(nameOf(s.scene(), body));
}

/// For each lesson, what each of its tasks asks for.
std::vector<std::vector<Action>> solutions()
{
    using S = Student;
    return {
        {[](S& s) {
             for (int row = 1; s.scene().objects.size() < 100 && row < 6; ++row)
                 s.drag({60, 65.0 * row}, {740, 65.0 * row});
         },
         [](S& s) { s.set("max_depth_number", 5); }, clickOneOfAHit,
         [](S& s) {
             s.drag({100, 20}, {300, 200});
             s.stepThrough("Query");
         }},
        {[](S& s) {
             s.clickOn("oar");
             s.clickOn("pole", Qt::ShiftModifier);
         },
         [](S& s) { s.choose("Volume", "Convex hull"); },
         [](S& s) { s.drag(s.placeOf("ball"), {735, 115}); }},
        {[](S& s) { s.clickOn("wall"); }, [](S& s) { s.drag({200, 90}, {450, 90}); },
         [](S& s) { s.drag({450, 90}, {450, 190}); }},
        {[](S& s) { s.clickOn("wedge"); }, [](S& s) { s.clickOn("rock"); },
         [](S& s) { S::type(s.find<QLineEdit>("Angle"), "45"); }},
        {[](S& s) {
             s.click({20, 20}, Qt::ControlModifier);
             s.click({20, 20}, Qt::ControlModifier);
         },
         [](S& s) {
             s.clickOn("point.4");
             s.stepThrough("Insert");
         },
         [](S& s) { s.stepThrough("Removal"); }, [](S& s) { s.set("Current depth", 4); }},
        {[](S& s) {
             s.set("max_depth_number", 12);
             s.set("cell_limit_number", 1);
         },
         clickTheBestSetting},
        {[](S& s) {
             s.clickOn("north");
             s.clickOn("south", Qt::ShiftModifier);
         },
         [](S& s) { s.choose("Current implementation", "gridtune"); },
         [](S& s) {
             s.choose("Current implementation", "enclosing");
             s.clickOn("middle");
         },
         [](S& s) { s.choose("Current implementation", "loose"); },
         [](S& s) { s.choose("Current implementation", "points"); }},
        {[](S& s) { s.set("max_depth_number", 7); }, [](S& s) { s.click({310, 170}, Qt::ControlModifier); },
         [](S& s) { s.set("max_depth_number", 12); }, [](S& s) { s.set("cell_limit_number", 8); }},
        {[](S& s) { S::clickBox(s.find<QTableView>("Collisions"), 0, 0); },
         [](S& s) { S::clickBox(s.find<QTableView>("Layers"), 0, 2); },
         [](S& s) {
             clickOneOfAHit(s);
             s.stepThrough("Query");
         }},
        {[](S& s) {
             for (int frame = 0; frame < 4; ++frame)
                 s.key(Qt::Key_Period);
         },
         [](S& s) {
             QTRY_VERIFY_WITH_TIMEOUT(s.workspace.tunnels.totals().pairs() > 0, patience);
             s.clickButton("sweepLayer");
         },
         [](S& s) { s.clickOn("post", Qt::ShiftModifier); },
         [](S& s) { s.drag(s.placeOf("post"), {600, 270}); }},
        {[](S& s) { s.set("cell_limit_number", 8); }, [](S& s) { s.clickOn("middle"); },
         [](S& s) {
             auto& box = s.find<QCheckBox>("Fixed point");
             QTest::mouseClick(&box, Qt::LeftButton, {}, {8, box.height() / 2});
         }},
        {[](S& s) { S::type(s.find<QLineEdit>("cell_size_number"), "32"); },
         [](S& s) { s.clickOn("boulder"); }, [](S& s) { s.choose("Current implementation", "loose"); }},
        {[](S& s) {
             s.choose("Type", "Circle");
             s.clickOn("hero");
         },
         [](S& s) { s.drag({300, 200}, {520, 200}); },
         [](S& s) {
             s.choose("Type", "Nearest");
             s.click({600, 100});
             s.stepThrough("Query");
         },
         [](S& s) {
             s.choose("Attach to", "Each of birds");
             s.click({100, 100});
         }},
    };
}

constexpr auto boxesLesson = "3. Boxes";

std::string lessonText(const std::string& title, const std::string& fact)
{
    return QString(R"({"format": "gridtune-lesson", "version": 1, "title": "%1",
        "world": {"min": [0, 0], "max": [9, 9]}, "steps": [{"text": "<b>Paint</b>",
        "task": {"text": "Go", "when": [{"fact": "%2", "at_least": 1}]}}]})")
        .arg(title.c_str(), fact.c_str())
        .toStdString();
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void eachTaskStartsUnmetAndIsMetAsIntended_data()
    {
        QTest::addColumn<int>("number");
        for (int number = 1; number <= std::ssize(solutions()); ++number)
            QTest::addRow("lesson %d", number) << number;
    }

    void eachTaskStartsUnmetAndIsMetAsIntended()
    {
        QFETCH(const int, number);
        Student student;
        ui::Course& course = student.course();
        QCOMPARE(course.files().size(), solutions().size());
        const ui::LessonFile file = course.files()[number - 1];
        QCOMPARE(errorOf(file.lesson), "no error");
        const Lesson& lesson = **file.lesson;
        QCOMPARE(lesson.warnings, Warnings());
        student.showTab("Lessons");
        student.clickButton(QString::fromStdString(lesson.title));

        const std::vector<Action> actions = solutions()[number - 1];
        std::size_t done = 0;
        for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
            QCOMPARE(course.step(), step);
            // So that the frame does not depend on how long it has played.
            if (student.workspace.transport.isPlaying())
                student.workspace.transport.seek(lesson.steps[step].show.frame.value_or(0));
            student.settle();
            QVERIFY2(!student.find<QLabel>("lessonText").text().contains(u'…'), qPrintable(course.text()));
            if (lesson.steps[step].task) {
                QVERIFY2(!course.isMet(), qPrintable(course.text()));
                QVERIFY(!ui::Course::isCompleted(file));
                const std::string task = student.taskText();
                actions.at(done++)(student);
                student.settle();
                QVERIFY2(course.isMet(), task.c_str());
                QVERIFY(student.taskText() != task && student.taskText().find("…") == std::string::npos);
            }
            if (step % 2 == 0)
                student.key(Qt::Key_PageDown);
            else
                student.clickButton("Next Step");
        }
        QCOMPARE(done, actions.size());
        QVERIFY(ui::Course::isCompleted(file));
        QCOMPARE(course.lesson() != nullptr, number < std::ssize(solutions()));
    }

    void theUsersOwnWorkComesBack()
    {
        Student student;
        student.drag({200, 200}, {700, 300});
        student.key(Qt::Key_K);
        const SceneSnapshot painted = student.workspace.document.snapshot();
        student.chooseFromMenu(boxesLesson);
        QCOMPARE(student.scene().objects.size(), 2U);
        QVERIFY(!student.window.isWindowModified());
        student.drag(student.placeOf("crate"), {100, 300});
        student.key(Qt::Key_PageDown);
        student.chooseFromMenu("2. Bounding volumes");
        QVERIFY(student.workspace.viewpoint.showsVolumes());

        student.clickButton("Leave the lesson");
        QCOMPARE(student.workspace.document.snapshot(), painted);
        QVERIFY(student.window.findChild<QWidget*>("pinnedHalf")->isVisible());
        QCOMPARE(student.window.windowTitle(), "Untitled[*] - gridtune");
        QVERIFY(student.window.isWindowModified());
        QVERIFY(!student.workspace.viewpoint.showsVolumes());
        student.key(Qt::Key_Z, Qt::ControlModifier);
        student.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(student.scene().objects.empty());

        // So does the work in a lesson, until that is restarted.
        student.chooseFromMenu(boxesLesson);
        QCOMPARE(student.course().step(), 1U);
        QVERIFY(student.placeOf("crate").y > 290);
        student.chooseFromMenu("Restart Lesson");
        QCOMPARE(student.course().step(), 0U);
        QCOMPARE(student.placeOf("crate").y, 90);
    }

    void theUsersToolTabAndLayersComeBack()
    {
        Editor editor(R"("objects": [{"shape": "point", "layer": "a"}, {"shape": "point", "layer": "b"}])");
        editor.showTab("Layers");
        for (const int column : {0, 1})
            Editor::clickBox(editor.find<QTableView>("Layers"), 1, column);
        editor.key(Qt::Key_R);
        editor.chooseFromMenu(boxesLesson);
        editor.chooseFromMenu("11. The octree, and fixed point");
        editor.clickButton("Leave the lesson");

        QVERIFY(editor.workspace.sight().shows(0) && !editor.workspace.sight().shows(1));
        QCOMPARE(editor.find<QTableView>("Layers").currentIndex().row(), 1);
        editor.drag({40, 40}, {60, 60});
        QCOMPARE(editor.scene().objects.back()->shape.kind, ShapeKind::Box);
    }

    void closingDuringALessonAsksAboutTheUsersOwnWork()
    {
        Student student;
        student.drag({200, 200}, {700, 300});
        const std::size_t painted = student.scene().objects.size();
        student.chooseFromMenu(boxesLesson);
        student.willClick("Cancel");
        QVERIFY(!student.window.close());
        QCOMPARE(student.answered(), "Save the changes to Untitled?");
        QVERIFY(student.course().lesson());
        student.chooseFromMenu("Leave Lesson");
        QCOMPARE(student.scene().objects.size(), painted);
    }

    void closingAsksAboutWhatWasPaintedInALessonThatIsLeft()
    {
        Student student;
        student.chooseFromMenu("1. Why not test every pair");
        student.drag({100, 100}, {300, 100});
        student.chooseFromMenu("8. Large objects and coinciding points");
        student.key(Qt::Key_PageDown);
        QVERIFY(!student.window.isWindowModified());
        student.set("Current depth", 5);
        student.willClick("Cancel");
        QVERIFY(!student.window.close());
        QVERIFY(student.answered().ends_with("\n\n1. Why not test every pair"));

        // The student's own setting is still there on coming back, until the step is reset.
        student.chooseFromMenu(boxesLesson);
        student.chooseFromMenu("8. Large objects and coinciding points");
        QCOMPARE(student.scene().grid.setting.number(maxDepthName), 5);
        student.clickButton("Reset the step");
        QCOMPARE(student.scene().grid.setting.number(maxDepthName), 7);
    }

    void aClickBeforeTheDragDoesNotBlockATask()
    {
        Student student;
        student.chooseFromMenu(boxesLesson);
        student.key(Qt::Key_PageDown);
        student.clickOn("crate");
        student.drag({200, 90}, {450, 90});
        student.settle();
        QVERIFY(student.course().isMet());
    }

    void aDetourMeetsNoTask()
    {
        Student student;
        student.chooseFromMenu("9. Layers, and bullets that only query");
        for (int frame = 0; frame < 240; frame += 12) {
            student.workspace.transport.seek(frame);
            student.shown();
        }
        QVERIFY(!student.course().isMet());
    }

    void savingInALessonLeavesTheUsersFileAlone()
    {
        Student student;
        student.willChooseFile(student.folder.path("mine"));
        student.key(Qt::Key_S, Qt::ControlModifier);
        const std::string mine = student.folder.read("mine.gridtune");
        student.chooseFromMenu(boxesLesson);
        student.willChooseFile(student.folder.path("theirs"));
        student.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(student.folder.read("theirs.gridtune"), "crate");
        QCOMPARE(student.folder.read("mine.gridtune"), mine);
        student.chooseFromMenu("Leave Lesson");
        QCOMPARE(student.window.files().file().name, "mine.gridtune");
    }

    void aTeacherCopiesEditsAndOpensALesson()
    {
        Student student;
        student.chooseFromMenu(boxesLesson);
        student.willAccept();
        student.chooseFromMenu("Save a Copy to Edit...");
        const std::string name = "data/gridtune/lessons/my_03_boxes.lesson";
        QCOMPARE(student.folder.read(name), readFile(sourcePath("resources/lessons/03_boxes.lesson")));

        student.folder.write(name, lessonText("Mine & yours", "objects"));
        student.showTab("Lessons");
        student.clickButton("Mine & yours");
        QCOMPARE(student.find<QLabel>("lessonText").text(), "<b>Paint</b>");
        QCOMPARE(student.find<QLabel>("lessonText").textFormat(), Qt::PlainText);
        student.key(Qt::Key_D);
        student.click({4, 4});
        student.settle();
        QCOMPARE(student.taskText(), "Done.");
    }

    void aBrokenLessonIsNamedAndTheOthersLoad()
    {
        Student student;
        QVERIFY(QDir().mkpath(ui::lessonFolder()));
        const std::string broken =
            student.folder.write("data/gridtune/lessons/a.lesson", lessonText("A", "objcts"));
        student.folder.write("data/gridtune/lessons/b.lesson", lessonText("B", "objects"));
        student.showTab("Lessons");
        const std::string place = R"(a.lesson:3: steps[0].task.when[0].fact: there is no fact "objcts")";
        VERIFY_CONTAINS(student.find<QLabel>("problem").text().toStdString(), place);
        student.clickButton("B");
        QCOMPARE(student.course().lesson()->title, "B");

        student.willChooseFile(broken);
        student.willClick("OK");
        student.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(student.answered(), place);
        QCOMPARE(student.course().lesson()->title, "B");
    }
};

GRIDTUNE_TEST(LessonsTest)

} // namespace gridtune::test::ui_lessons

#include "lessons_test.moc"
