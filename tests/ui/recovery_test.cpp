#include "core/formats/load.hpp"
#include "core/formats/scene_writer.hpp"
#include "tests/support/editor.hpp"

#include <QApplication>
#include <QScopeGuard>

#include <csignal>
#include <fstream>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gridtune::test::ui_recovery {

namespace fs = std::filesystem;

namespace {

void keepCopiesIn(const Folder& home)
{
    qputenv("XDG_DATA_HOME", QByteArray::fromStdString(home.path()));
}

/// The text of each scene in the recovery folder.
std::vector<std::string> copies()
{
    std::vector<std::string> texts;
    for (const QFileInfo& folder :
         QDir(ui::recoveryFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (QFile file(folder.filePath() + "/scene.gridtune"); file.open(QIODevice::ReadOnly))
            texts.push_back(file.readAll().toStdString());
    }
    return texts;
}

bool isCopied(const Scene& scene)
{
    return QTest::qWaitFor([text = sceneText(scene)] { return std::ranges::count(copies(), text) == 1; },
                           patience);
}

bool nothingIsLeft()
{
    return QTest::qWaitFor([] { return QDir(ui::recoveryFolder()).isEmpty(); }, patience);
}

/// As at a start. Gives the text of the question.
std::string recover(Editor& editor)
{
    editor.willClick("Recover");
    editor.chooseFromMenu("Recover Unsaved Work...");
    std::ignore = QTest::qWaitFor([&] { return editor.window.isWindowModified(); }, patience);
    return editor.answered();
}

fs::path placeSample()
{
    const fs::path copy = ui::toPath(ui::recoveryFolder()) / "6f1c1b3e-7f0a-4a55-9d53-0c4d2e9b8a17";
    fs::create_directories(copy);
    fs::copy(sourcePath("tests/samples/recovery_v1"), copy);
    return copy;
}

/// Starts this program as `paintAndBeKilled`.
int signalThatEndsVictim(std::string path)
{
    std::string program = QCoreApplication::applicationFilePath().toStdString();
    std::string test = "ui/recovery";
    std::string flag = "--victim";
    const std::array<char*, 5> arguments{program.data(), test.data(), flag.data(), path.data(), nullptr};
    pid_t victim = 0;
    int status = 0;
    if (posix_spawn(&victim, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0)
        waitpid(victim, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

/// The whole life of a second process. It keeps its data beside `path`, and there writes the scene that it
/// loses.
int paintAndBeKilled(const std::string& path)
{
    Editor editor;
    fs::current_path(fs::path(path).parent_path());
    qputenv("XDG_DATA_HOME", QDir::currentPath().toUtf8());
    // As `gridtune a.gridtune` does.
    editor.window.files().resume({QString::fromStdString(path)}, attemptLoad(fs::path(path).filename()));
    editor.drag({10, 10}, {90, 90});
    std::ofstream("lost") << sceneText(editor.scene());
    return isCopied(editor.scene()) ? std::raise(SIGKILL) : 1;
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void workComesBackAfterAKill()
    {
        const Folder home;
        const std::string path = home.write("a.gridtune", sceneJson());
        QCOMPARE(signalThatEndsVictim(path), SIGKILL);
        const std::string lost = home.read("lost");
        QCOMPARE(home.read("a.gridtune"), sceneJson());

        Editor editor;
        keepCopiesIn(home);
        VERIFY_CONTAINS(recover(editor), path);
        QCOMPARE(sceneText(editor.scene()), lost);
        QCOMPARE(copies(), std::vector{lost});
        QCOMPARE(home.read("a.gridtune"), sceneJson());

        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(home.read("a.gridtune"), lost);
        QVERIFY(nothingIsLeft());
    }

    void aCopyHoldsTheComparisonAndUnknownKeys()
    {
        const Folder home;
        Editor editor;
        keepCopiesIn(home);
        editor.open(
            home.write("a.gridtune", sceneJson(R"("grid": {"target": "gridtune"}, "author": "Ada")")));
        editor.key(Qt::Key_K);
        QVERIFY(isCopied(editor.scene()));
        VERIFY_CONTAINS(copies().at(0), R"("compare": {"target": "gridtune"})");
        VERIFY_CONTAINS(copies().at(0), R"("author": "Ada")");
    }

    void aRecordingThatCannotBeLinkedIsNeitherCopiedNorSaved()
    {
        const Folder home;
        Editor editor;
        keepCopiesIn(home);
        const std::string odd = home.path() + "/caf\xE9.csv";
        std::ofstream(odd) << "x,y,radius\n1,2,3\n";
        // Qt cannot name it, and so would leave it behind.
        const auto removal = qScopeGuard([&] { fs::remove(odd); });
        fs::create_symlink(odd, home.path("wave.csv"));
        editor.open(home.path("wave.csv"));
        editor.key(Qt::Key_BracketLeft);
        const auto* notices = editor.window.findChild<ui::NoticeBar*>("notices");
        QTRY_VERIFY_WITH_TIMEOUT(notices->text().contains("not UTF-8"), patience);
        QVERIFY(copies().empty());

        editor.willChooseFile(home.path("a.gridtune"));
        editor.willClick("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "its path is not UTF-8");
        QVERIFY(editor.window.isWindowModified() && !fs::exists(home.path("a.gridtune")));
    }

    void aFileThatChangedMeanwhileIsNotReplacedUnasked()
    {
        const Folder home;
        {
            Editor editor;
            keepCopiesIn(home);
            editor.open(home.write("a.gridtune", sceneJson()));
            editor.click({50, 50});
            QVERIFY(isCopied(editor.scene()));
        }
        home.write("a.gridtune", sceneJson("\"seed\": 5"));
        Editor editor;
        keepCopiesIn(home);
        recover(editor);
        editor.willClick("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "Another program has changed this file");
    }

    void aCopyLastsOnlyWhileThereIsSomethingToLose()
    {
        Editor editor;
        editor.click({50, 50});
        QVERIFY(isCopied(editor.scene()));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(nothingIsLeft());

        editor.click({50, 50});
        QVERIFY(isCopied(editor.scene()));
        editor.willClick("Cancel");
        editor.window.close();
        QCOMPARE(copies().size(), 1U);
        editor.willClick("Discard");
        editor.window.close();
        QVERIFY(nothingIsLeft());
    }

    void theCopyOfARunningEditorIsNotOffered()
    {
        Editor editor;
        editor.click({50, 50});
        QVERIFY(isCopied(editor.scene()));
        QVERIFY(!editor.window.files().offerRecovery());
        QCOMPARE(copies().size(), 1U);
    }

    void aLessonHidesNeitherSceneFromIt()
    {
        Editor editor;
        editor.click({50, 50});
        const SceneSnapshot own = editor.workspace.document.snapshot();
        auto& course = *editor.window.findChild<ui::Course*>();
        course.open(course.files().front());
        editor.key(Qt::Key_D);
        editor.click(centerOf(editor.scene().world));
        QVERIFY(isCopied(editor.scene()));
        QVERIFY(isCopied(*own));
    }

    void aLinkedRecordingIsFoundAgain()
    {
        const Folder home;
        {
            Editor editor;
            keepCopiesIn(home);
            editor.open(home.write("a.csv", "frame,x,y,r\n1,1,1,1\n2,5,5,1\n"));
            editor.key(Qt::Key_BracketLeft);
            QVERIFY(isCopied(editor.scene()));
        }
        Editor editor;
        keepCopiesIn(home);
        recover(editor);
        QCOMPARE(editor.scene().frameCount(), 2);
        // So that saving cannot write over the recording.
        QCOMPARE(editor.window.files().file().savePath, QString());
    }

    void laterKeepsACopyAndDiscardDeletesIt()
    {
        Editor editor;
        placeSample();
        editor.willClick("Later");
        QVERIFY(!editor.window.files().offerRecovery());
        QCOMPARE(copies().size(), 1U);
        editor.willClick("Discard");
        QVERIFY(!editor.window.files().offerRecovery());
        QVERIFY(nothingIsLeft());
    }

    void version1Opens()
    {
        Editor editor;
        placeSample();
        recover(editor);
        QCOMPARE(sceneText(editor.scene()),
                 sceneText(loadScene(sourcePath("tests/samples/scene_v1.gridtune"))->scene));
        QCOMPARE(editor.window.files().file().savePath, "/levels/boss.gridtune");
    }

    void aDamagedNoteLosesOnlyTheName()
    {
        Editor editor;
        fs::resize_file(placeSample() / "origin.json", 70);
        recover(editor);
        QVERIFY(!editor.scene().objects.empty());
        QCOMPARE(editor.window.files().file(), ui::DocumentFile{"Recovered scene"});
    }

    void aDamagedSceneIsReportedAndKept()
    {
        Editor editor;
        fs::resize_file(placeSample() / "scene.gridtune", 70);
        editor.willClick("Recover");
        editor.willClick("OK");
        editor.window.files().offerRecovery();
        VERIFY_CONTAINS(editor.answered(), "scene.gridtune:");
        QCOMPARE(copies().size(), 1U);
    }

    void theUserHearsIfNoCopyCanBeKept()
    {
        Editor editor;
        qputenv("XDG_DATA_HOME", QByteArray::fromStdString(editor.folder.write("file", "")));
        editor.click({50, 50});
        const auto& notices = *editor.window.findChild<ui::NoticeBar*>("notices");
        QTRY_VERIFY_WITH_TIMEOUT(notices.text().startsWith("No recovery copy can be kept"), patience);
    }
};

int runTestOrVictim(const QStringList& arguments)
{
    return arguments.value(1) == "--victim" ? paintAndBeKilled(arguments.value(2).toStdString())
                                            : runTest<RecoveryTest>(arguments);
}

const bool isRegistered = registerTest(__FILE__, runTestOrVictim);

} // namespace gridtune::test::ui_recovery

#include "recovery_test.moc"
