#include "core/formats/output_file.hpp"
#include "tests/support/support.hpp"

#include <csignal>
#include <sys/resource.h>

using namespace gridtune;
using namespace gridtune::test;
namespace fs = std::filesystem;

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

    void aWriteThatFailsHalfWayKeepsTheOldFile()
    {
        const Folder folder;
        const std::string path = folder.write("a", "old");
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{1000, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        // One text fits the stream's buffer, and fails only when that is flushed.
        const std::array results{writeText(path, std::string(2000, 'x')),
                                 writeText(path, std::string(100'000, 'x'))};
        setrlimit(RLIMIT_FSIZE, &before);
        for (const Result<>& result : results)
            VERIFY_CONTAINS(errorOf(result), path + ": cannot be written");
        QCOMPARE(folder.read("a"), "old");
        QCOMPARE(folder.names(), QStringList{"a"});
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
    }
};

QTEST_APPLESS_MAIN(OutputFileTest)
#include "output_file_test.moc"
