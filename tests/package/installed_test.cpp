#include "tests/package/projects.hpp"

#include <QDir>
#include <QRegularExpression>

namespace gridtune::test::package_installed {
namespace {

/// Runs the program under `prefix` from an empty folder, with an empty environment.
Outcome runInstalled(const std::string& prefix, const QStringList& arguments, const Folder& folder = {})
{
    return runProgram(QString::fromStdString(prefix + "/bin/gridtune"), arguments, folder.path(),
                      {"HOME=" + QString::fromStdString(folder.path())});
}

std::string desktopValue(const std::string& prefix, const std::string& key)
{
    const QString entry = QString::fromStdString(readFile(prefix + "/share/applications/gridtune.desktop"));
    const QRegularExpression line("\n" + QString::fromStdString(key) + "=(.*)");
    return line.match(entry).captured(1).toStdString();
}

} // namespace

/// Each test runs on what `cmake --install` leaves, and again on the unpacked Debian package.
class InstalledTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::string m_package;

    std::string prefix() const
    {
        QFETCH_GLOBAL(QString, place);
        return m_folder.path(place.toStdString());
    }

    void makePackage()
    {
        const std::string folder = emptyFolder("deb");
        VERIFY_SUCCEEDS(run("sh", {"-c", R"(umask 077 && "$0" -B "$1")", this_build::cpack, folder}));
        const QStringList packages = QDir(QString::fromStdString(folder)).entryList({"*.deb"});
        QCOMPARE(packages.size(), 1);
        m_package = folder + "/" + packages.front().toStdString();
        VERIFY_SUCCEEDS(run("dpkg-deb", {"--extract", m_package, m_folder.path("unpacked")}));
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("place");
        QTest::newRow("installed") << "a prefix";
        if (this_build::makesPackage)
            QTest::newRow("packaged") << "unpacked/usr";
    }

    void initTestCase()
    {
        VERIFY_SUCCEEDS(
            run(this_build::cmake, {"--install", this_build::folder, "--prefix", m_folder.path("a prefix")}));
        if (this_build::makesPackage)
            makePackage();
    }

    void hasTheResourcesAndTheLicence()
    {
        for (const std::string name : {"dropins", "examples", "lessons", "manual", "recorders"}) {
            const QStringList files = filesUnder(prefix() + "/share/gridtune/" + name);
            QVERIFY(!files.isEmpty());
            QCOMPARE(files, filesUnder(sourcePath("resources/" + name)));
        }
        QCOMPARE(readFile(prefix() + "/share/doc/gridtune/copyright"), readFile(sourcePath("LICENSE")));
    }

    void readsEveryExample()
    {
        const std::string examples = prefix() + "/share/gridtune/examples/";
        for (const QString& name : filesUnder(examples)) {
            const Outcome outcome =
                runInstalled(prefix(), {"validate", QString::fromStdString(examples) + name, "--frames", "3",
                                        "--target", "gridtune"});
            VERIFY_SUCCEEDS(outcome);
            VERIFY_CONTAINS(outcome.out, "Boost.Geometry agrees");
        }
    }

    void hasTheExampleAdaptersAndNoHarness()
    {
        const QStringList examples = filesUnder(sourcePath("resources/adapters"))
                                         .filter(QRegularExpression("^(example|libraries/|types)"));
        QVERIFY(examples.contains("example.lua"));
        QCOMPARE(filesUnder(prefix() + "/share/gridtune/adapters"), examples);
    }

    void runsAnAdapterThatWasCopiedFromIt()
    {
        const Folder game;
        const std::string shared = prefix() + "/share/gridtune/";
        game.write("mine.mjs", readFile(shared + "adapters/example.mjs"));
        game.write("faulty.mjs", readFile(shared + "adapters/example_with_bug.mjs"));
        const auto validate = [&](const std::string& adapter) {
            return runTool(
                QString::fromStdString(prefix() + "/bin/gridtune"),
                {"validate", shared + "examples/walls.gridtune", "--frames", "30", "--adapter", adapter},
                game.path());
        };
        VERIFY_SUCCEEDS(validate("mine.mjs"));
        QCOMPARE(validate("faulty.mjs").status, 1);
        // The source tree is still here, so this is what shows that the program does without it.
        QVERIFY(readFile(prefix() + "/bin/gridtune").find(sourcePath("resources")) == std::string::npos);
    }

    void drawsWhatTheBuiltProgramDraws()
    {
        const Folder folder;
        const QString scene =
            QString::fromStdString(prefix() + "/share/gridtune/examples/boss_fight.gridtune");
        VERIFY_SUCCEEDS(
            runInstalled(prefix(), {"render", scene, "--frame", "99", "-o", "installed.png"}, folder));
        VERIFY_SUCCEEDS(runProgram(QString(this_build::folder) + "/gridtune",
                                   {"render", scene, "--frame", "99", "-o", "built.png"}, folder.path(),
                                   {"HOME=" + QString::fromStdString(folder.path())}));
        QVERIFY(folder.read("installed.png").starts_with("\x89PNG"));
        QVERIFY(folder.read("installed.png") == folder.read("built.png"));
    }

    void servesAGameWithItsLibraryAndItsProgram()
    {
        const std::string build = emptyFolder("served");
        const Outcome game = playGame(build, {"-DCMAKE_PREFIX_PATH=" + prefix()});
        VERIFY_SUCCEEDS(game);
        QCOMPARE(game.out, rightScore);
        const std::string cache = readFile(build + "/CMakeCache.txt");
        VERIFY_CONTAINS(cache, "gridtune_DIR:PATH=" + prefix());
        VERIFY_CONTAINS(cache, "GRIDTUNE_PROGRAM:FILEPATH=" + prefix());
    }

    void hasADesktopEntryWithAnIcon()
    {
        const Outcome checked =
            run("desktop-file-validate", {prefix() + "/share/applications/gridtune.desktop"});
        VERIFY_SUCCEEDS(checked);
        QCOMPARE(checked.out, "");
        const std::string icon = desktopValue(prefix(), "Icon");
        VERIFY_CONTAINS(readFile(prefix() + "/share/icons/hicolor/scalable/apps/" + icon + ".svg"), "<svg");
    }

    void theDesktopEntryStartsTheEditor()
    {
        QStringList words = QString::fromStdString(desktopValue(prefix(), "Exec")).split(' ');
        QCOMPARE(words.takeFirst(), "gridtune");
        words.replaceInStrings("%f",
                               QString::fromStdString(prefix() + "/share/gridtune/examples/horde.gridtune"));
        VERIFY_CONTAINS(runInstalled(prefix(), words).err, "the editor needs a display");
    }

    void theDesktopEntryOpensScenesAndLessons()
    {
        const Folder data;
        std::filesystem::copy(prefix() + "/share/mime", data.path("mime"),
                              std::filesystem::copy_options::recursive);
        VERIFY_SUCCEEDS(run("update-mime-database", {data.path("mime")}));
        const QString globs = QString::fromStdString(data.read("mime/globs"));
        for (const QString extension : {"gridtune", "lesson"}) {
            const auto row = QRegularExpression("\n(.+):\\*\\." + extension + "\n").match(globs);
            QVERIFY(row.hasMatch());
            VERIFY_CONTAINS(desktopValue(prefix(), "MimeType"), row.captured(1).toStdString() + ";");
        }
    }

    void hasAManPageWithEachSubcommand()
    {
        // With --force, gzip passes on a page that is not compressed.
        const std::string pages = prefix() + "/share/man/man1/";
        QCOMPARE(filesUnder(pages).size(), 1);
        const std::string path = pages + filesUnder(pages).front().toStdString();
        const std::string page = run("gzip", {"--decompress", "--stdout", "--force", path}).out;
        for (const char* part : {".SS pairs\n", ".SS render\n", R"(\-\-max\-missed)", R"(\-\-query\-layer)",
                                 R"(\-\-adapter FILE|NAME)", R"(\-\-runtime PROGRAM)"})
            VERIFY_CONTAINS(page, part);
    }

    void thePackageDependsOnWhatIsLinkedAndWhatIsLoaded()
    {
        if (!this_build::makesPackage)
            QSKIP("Only a release build with Debian's own Qt is packaged");
        const std::string depends = run("dpkg-deb", {"--field", m_package, "Depends"}).out;
        for (const char* name : {"libqt6widgets6", "libpugixml", "libqt6svg6", "qt6-qpa-plugins"})
            VERIFY_CONTAINS(depends, name);
        QVERIFY(depends.find("-dev") == std::string::npos);
        const std::string suggests = run("dpkg-deb", {"--field", m_package, "Suggests"}).out;
        for (const char* runtime : {"nodejs", "luajit", "mono-mcs", "godot3-server", "g++"}) {
            VERIFY_CONTAINS(suggests, runtime);
            QVERIFY(depends.find(runtime) == std::string::npos);
        }
    }

    void thePackageIsForEveryoneToRead()
    {
        if (!this_build::makesPackage)
            QSKIP("Only a release build with Debian's own Qt is packaged");
        const QString listing = QString::fromStdString(run("dpkg-deb", {"--contents", m_package}).out);
        const QStringList rows = listing.split('\n', Qt::SkipEmptyParts);
        QVERIFY(!rows.isEmpty());
        QCOMPARE(rows.filter(QRegularExpression("^([d-]rwxr-xr-x|-rw-r--r--) root/root ")), rows);
    }
};

GRIDTUNE_TEST(InstalledTest)

} // namespace gridtune::test::package_installed

#include "installed_test.moc"
