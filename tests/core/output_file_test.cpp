#include "core/formats/output_file.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/support.hpp"

#include <sys/wait.h>
#include <thread>

namespace gridtune::test::core_output_file {

namespace fs = std::filesystem;

namespace {

/// Runs `work` in a child process, calls `meanwhile` with its id, and gives the signal that ended it, or 0.
int signalThatEnds(const std::function<void()>& work, const std::function<void(pid_t)>& meanwhile = {})
{
    const pid_t child = fork();
    if (child < 0)
        qFatal("cannot start a process");
    if (child == 0) {
        work();
        _exit(0);
    }
    if (meanwhile)
        meanwhile(child);
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

} // namespace

class OutputFileTest : public QObject {
    Q_OBJECT

private slots:
    void nothingChangesWithoutACommit()
    {
        const Folder folder;
        OutputFile(folder.write("a", "old")).write("new");
        QCOMPARE(folder.read("a"), "old");
        QCOMPARE(folder.names(), QStringList{"a"});
    }

    void linksAndPermissionsAreKept()
    {
        const Folder folder;
        const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(folder.write("a", "old"), mine);
        fs::create_symlink("a", folder.path("link"));
        QVERIFY(writeText(folder.path("link"), "new"));
        QCOMPARE(folder.read("a"), "new");
        QVERIFY(fs::is_symlink(folder.path("link")));
        QCOMPARE(fs::status(folder.path("a")).permissions(), mine);
    }

    void aDiscardedFileCannotBeCommitted()
    {
        const Folder folder;
        OutputFile file(folder.write("a", "old"));
        file.write("new");
        std::jthread([&] { file.discard(); }).join();
        file.write("er");
        VERIFY_CONTAINS(errorOf(file.commit()), "a: cannot be written: the work was cancelled");
        QCOMPARE(folder.read("a"), "old");
        QCOMPARE(folder.names(), QStringList{"a"});
    }

    void danglingLinksAreFollowedAsTheSystemWould()
    {
        const Folder folder;
        fs::create_directories(folder.path("deep/inner"));
        fs::create_directory_symlink("deep/inner", folder.path("short"));
        fs::create_symlink("../real", folder.path("deep/inner/second"));
        fs::create_symlink("short/second", folder.path("first"));
        QVERIFY(writeText(folder.path("first"), "new"));
        QCOMPARE(folder.read("deep/real"), "new");
        QVERIFY(fs::is_symlink(folder.path("first")) && fs::is_symlink(folder.path("deep/inner/second")));

        fs::create_symlink("loop", folder.path("loop"));
        VERIFY_CONTAINS(errorOf(writeText(folder.path("loop"), "new")), "Too many levels of symbolic links");
        QVERIFY(fs::is_symlink(folder.path("loop")));
    }

    void aNameThatIsNotUtf8IsRefused()
    {
        const Folder folder;
        fs::create_symlink("caf\xe9", folder.path("link"));
        for (const char* name : {"caf\xe9", "link"})
            VERIFY_CONTAINS(errorOf(writeText(folder.path(name), "new")), "its full path is not valid UTF-8");
        QCOMPARE(std::distance(fs::directory_iterator(folder.path()), {}), 1);
        QVERIFY(writeText(folder.path("caf\xc3\xa9"), "new"));
        QCOMPARE(folder.read("caf\xc3\xa9"), "new");
    }

    void aWriteThatFailsHalfWayKeepsTheOldFile()
    {
        const Folder folder;
        const std::string path = folder.write("a", "old");
        // A small text waits in a buffer, and fails only when a commit or a later write flushes that.
        const auto results = [&] {
            const FullDisk full(1000);
            OutputFile rows(path);
            for (int row = 0; row < 1000; ++row)
                rows.write(std::string(100, 'x'));
            return std::array{writeText(path, std::string(2000, 'x')),
                              writeText(path, std::string(100'000, 'x')), rows.commit()};
        }();
        for (const Result<>& result : results)
            QCOMPARE(errorOf(result), path + ": cannot be written: File too large");
        QCOMPARE(folder.read("a"), "old");
        QCOMPARE(folder.names(), QStringList{"a"});
    }

    void aKillAtAnyByteKeepsTheOldFile()
    {
        const Folder folder;
        const std::string path = folder.write("a", "old");
        const std::string text(100'000, 'x');
        for (const rlim_t written : {0, 1, 4096, 50'000, 99'999}) {
            const auto saveUntilKilled = [&] {
                const FullDisk full(written);
                std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
                std::ignore = writeText(path, text);
            };
            QCOMPARE(signalThatEnds(saveUntilKilled), SIGKILL);
            QCOMPARE(folder.read("a"), "old");
        }
    }

    void aKillAtAnyMomentLeavesOneWholeFile()
    {
        const Folder folder;
        const std::array texts{std::string(300'000, 'a'), std::string(200'000, 'b')};
        const std::string path = folder.write("a", texts[0]);
        const auto saveAgainAndAgain = [&] {
            for (int turn = 0; turn < 100'000; ++turn)
                std::ignore = writeText(path, texts[turn % 2]);
        };
        Random random(1);
        const auto killSoon = [&](pid_t child) {
            std::this_thread::sleep_for(std::chrono::microseconds(random.below(20'000)));
            kill(child, SIGKILL);
        };
        for (int round = 0; round < 40; ++round) {
            QCOMPARE(signalThatEnds(saveAgainAndAgain, killSoon), SIGKILL);
            QCOMPARE(std::ranges::count(texts, folder.read("a")), 1);
        }
    }

    void badPlacesAreNamed()
    {
        const Folder folder;
        fs::permissions(folder.write("locked", "old"), fs::perms::owner_read);
        VERIFY_CONTAINS(errorOf(writeText(folder.path("locked"), "new")),
                        "locked: cannot be written: Permission denied");
        VERIFY_CONTAINS(errorOf(writeText(folder.path("no/a"), "new")),
                        "no/a: cannot be written: No such file");
        VERIFY_CONTAINS(errorOf(writeText(folder.path(), "new")), "Is a directory");
        QVERIFY(writeText(folder.write(std::string(248, 'a'), "old"), "new"));
        VERIFY_CONTAINS(errorOf(writeText(folder.write(std::string(249, 'a'), "old"), "new")),
                        "name too long");
    }
};

GRIDTUNE_TEST(OutputFileTest)

} // namespace gridtune::test::core_output_file

#include "output_file_test.moc"
