#include "tests/support/editor.hpp"
#include "ui/import/import_session.hpp"

#include <QLabel>
#include <QProgressDialog>
#include <QSignalSpy>

#include <atomic>
#include <thread>

namespace gridtune::test::ui_memory {
namespace {

/// While it lives, gridtune's code can allocate only small blocks, except on the window's thread.
class MemoryShortage {
public:
    MemoryShortage() { window = std::this_thread::get_id(); }
    MemoryShortage(const MemoryShortage&) = delete;
    MemoryShortage& operator=(const MemoryShortage&) = delete;
    ~MemoryShortage() { window = std::thread::id(); }

    static bool refuses(std::size_t bytes)
    {
        const std::thread::id spared = window;
        return bytes >= 1024 && spared != std::thread::id() && spared != std::this_thread::get_id();
    }

private:
    static inline std::atomic<std::thread::id> window;
};

const char* const crowdOfPoints =
    "\"frames\": 3, \"emitters\": [{\"pattern\": \"scatter\", \"at\": [50, 50], "
    "\"area\": [100, 100], \"count\": 400, \"size\": 2, \"shots\": 1}]";

std::string manyRows(int count)
{
    std::string rows = "x,y,r\n";
    for (int row = 0; row < count; ++row)
        rows += std::to_string(row) + ",1,1\n";
    return rows;
}

template <class Widget = QLabel>
QString textOfChild(const Editor& editor, const QString& name)
{
    return editor.window.findChild<Widget*>(name)->text();
}

/// Waits until no job that an edit starts is at work.
void waitForRest(const Editor& editor)
{
    editor.verdict();
    QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.tuner.state() != ui::Tuner::State::Working, patience);
}

} // namespace

// The linker's --wrap sends this program's calls of operator new here. Unlike a replacement of the operator,
// that leaves Qt's own threads and the sanitizers alone.
void* realNew(std::size_t bytes) asm("__real__Znwm");
void* wrappedNew(std::size_t bytes) asm("__wrap__Znwm");

void* wrappedNew(std::size_t bytes)
{
    if (MemoryShortage::refuses(bytes))
        throw std::bad_alloc();
    return realNew(bytes);
}

class MemoryTest : public QObject {
    Q_OBJECT

private slots:
    void theFrameTheCostsAndTheSweepSaySoAndRecover()
    {
        Editor editor;
        ui::Workspace& workspace = editor.workspace;
        {
            const MemoryShortage shortage;
            workspace.document.reset(*sceneOf(crowdOfPoints));
            QVERIFY(editor.shown().regions.empty());
            QCOMPARE(textOfChild<ui::NoticeBar>(editor, "frameProblem"),
                     "The broadphase cannot run in frame 0: there is not enough memory.");
            QVERIFY(!workspace.live.isLate());
            QTRY_COMPARE_WITH_TIMEOUT(textOfChild<ui::NoticeBar>(editor, "notices"),
                                      "The cost of each frame was not measured: there is not enough memory.",
                                      patience);
            QVERIFY(!workspace.profiler.isStale());
            QTRY_COMPARE_WITH_TIMEOUT(workspace.tuner.state(), ui::Tuner::State::Failed, patience);
            QCOMPARE(workspace.tuner.problem().message(), "there is not enough memory");
        }
        editor.key(Qt::Key_BracketLeft);
        QCOMPARE(editor.shown().counts.objects, 400U);
        QCOMPARE(textOfChild<ui::NoticeBar>(editor, "frameProblem"), "");
        QTRY_COMPARE_WITH_TIMEOUT(workspace.profiler.costs().size(), 3U, patience);
        QTRY_COMPARE_WITH_TIMEOUT(workspace.tuner.state(), ui::Tuner::State::Done, patience);
    }

    void theVerdictsSaySo()
    {
        Editor editor(crowdOfPoints);
        waitForRest(editor);
        {
            const MemoryShortage shortage;
            editor.clickButton("checkAll");
            QTRY_COMPARE_WITH_TIMEOUT(textOfChild(editor, "fullVerdict"),
                                      "Stopped: there is not enough memory", patience);
            // The frame that is there already is checked again.
            emit editor.workspace.live.changed();
            QTRY_COMPARE_WITH_TIMEOUT(textOfChild(editor, "frameVerdict"),
                                      "This frame is not checked: there is not enough memory", patience);
        }
        editor.workspace.transport.seek(1);
        QVERIFY(editor.verdict().agrees());
        QVERIFY(textOfChild(editor, "frameVerdict").endsWith("in frame 1"));
    }

    void aQuestionIsDropped()
    {
        Editor editor(crowdOfPoints);
        waitForRest(editor);
        ui::Inquiry& inquiry = editor.workspace.inquiry;
        QSignalSpy failures(&inquiry, &ui::Inquiry::failed);
        const MemoryShortage shortage;
        inquiry.ask(editor.shown().regions.front());
        QVERIFY(failures.wait(patience));
        QCOMPARE(failures.front().front(), "The question was not answered: there is not enough memory.");
        QVERIFY(inquiry.isAnswered() && !inquiry.hasQuestion());
    }

    void theVolumesAreNotTimed()
    {
        Editor editor(R"("objects": [{"shape": "box", "at": [40, 50], "size": [8, 6]}])");
        waitForRest(editor);
        const MemoryShortage shortage;
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.showTab("Inspector");
        QTRY_COMPARE_WITH_TIMEOUT(textOfChild(editor, "volumeProblem"),
                                  "The tests were not timed: there is not enough memory.", patience);
    }

    void aFileIsNotOpened()
    {
        Editor editor;
        const SceneSnapshot before = editor.workspace.document.snapshot();
        const MemoryShortage shortage;
        editor.willChooseFile(editor.folder.write("a.csv", manyRows(500)));
        editor.willClick("OK");
        editor.key(Qt::Key_O, Qt::ControlModifier);
        QCOMPARE(editor.answered(), "The file could not be opened.\n\nthere is not enough memory");
        QCOMPARE(editor.workspace.document.snapshot(), before);
        QVERIFY(!editor.window.findChild<QProgressDialog*>());
    }

    void aChangedFileIsNotReloaded_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("a.gridtune") << QString::fromStdString(sceneJson(crowdOfPoints) +
                                                              std::string(2000, ' '));
        QTest::newRow("a.csv") << QString::fromStdString(manyRows(500));
    }

    void aChangedFileIsNotReloaded()
    {
        QFETCH(const QString, text);
        const std::string name = QTest::currentDataTag();
        Editor editor;
        editor.open(editor.folder.write(name, text.toStdString()));
        const MemoryShortage shortage;
        editor.folder.write(name, text.toStdString() + '\n');
        QTRY_VERIFY_WITH_TIMEOUT(!textOfChild<ui::NoticeBar>(editor, "diskNotices").isEmpty(), patience);
        VERIFY_CONTAINS(textOfChild<ui::NoticeBar>(editor, "diskNotices").toStdString(),
                        name + ": there is not enough memory");
    }

    void theObjectsOutsideAreNotCounted()
    {
        Editor editor;
        editor.open(editor.folder.write("a.csv", manyRows(500)));
        ui::Document& document = editor.workspace.document;
        const ui::OutsideWatch watch(document);
        QSignalSpy failures(&watch, &ui::OutsideWatch::failed);
        const MemoryShortage shortage;
        ui::Draft draft = document.draft();
        draft.scene.world.max.x = 100;
        QVERIFY(document.apply("Resize", std::move(draft)));
        QVERIFY(failures.wait(patience));
        QCOMPARE(failures.front().front(),
                 "The objects outside the world were not counted: there is not enough memory.");
    }

    void anImportCannotBeAccepted()
    {
        const auto rows = std::make_shared<const std::string>(manyRows(500));
        const MemoryShortage shortage;
        const ui::ImportSession session({.rows = rows}, readHead(*rows).value(), false);
        QTRY_VERIFY_WITH_TIMEOUT(!session.isReading(), patience);
        QCOMPARE(session.problem().value_or(Error{}).message(), "there is not enough memory");
        QVERIFY(!session.canImport());
    }

    void aPictureIsNotExported()
    {
        Editor editor(crowdOfPoints);
        waitForRest(editor);
        const MemoryShortage shortage;
        editor.willChooseFile(editor.folder.path("a.svg"));
        editor.willClick("OK");
        editor.chooseFromMenu("Export Image...");
        QCOMPARE(editor.answered(), "The picture was not exported.\n\nThere is not enough memory.");
        QVERIFY(!editor.folder.names().contains("a.svg"));
        QVERIFY(!editor.window.findChild<QProgressDialog*>());
    }

    void noRecoveryCopyIsKept()
    {
        Editor editor;
        QSignalSpy failures(&editor.window.files().saver().recovery(), &ui::Recovery::failed);
        const MemoryShortage shortage;
        editor.drag({100, 100}, {900, 600});
        QTRY_COMPARE_WITH_TIMEOUT(failures.size(), 1, patience);
        QCOMPARE(failures.front().front(), "there is not enough memory");
    }
};

GRIDTUNE_TEST(MemoryTest)

} // namespace gridtune::test::ui_memory

#include "memory_test.moc"
