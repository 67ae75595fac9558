#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <QStandardPaths>

namespace gridtune::test::cli_setup {
namespace {

/// A machine whose only programs are the stand-ins that a test gives it.
class Machine {
public:
    Machine()
    {
        program("dpkg-query", "[ \"$3\" = present ] && echo installed");
        program("env", "shift; \"$@\"");
    }

    void program(const std::string& name, const std::string& script) const
    {
        std::filesystem::permissions(m_folder.write(name, "#!/bin/sh\n" + script + "\n"),
                                     std::filesystem::perms::owner_all);
    }

    Outcome install(const QString& packages) const
    {
        const QString script = QString::fromStdString(sourcePath("app/setup.sh"));
        return runProgram(QStandardPaths::findExecutable("bash"),
                          {"-euc", "source \"$0\"; install_packages " + packages, script}, m_folder.path(),
                          {"PATH=" + QString::fromStdString(m_folder.path())});
    }

private:
    Folder m_folder;
};

} // namespace

class SetupTest : public QObject {
    Q_OBJECT

private slots:
    void installsOnlyWhatIsMissingAndSaysSoFirst()
    {
        const Machine machine;
        machine.program("id", "echo 0");
        machine.program("apt-get", "echo \"apt $*\"");
        QCOMPARE(machine.install("present").err, "");

        const Outcome outcome = machine.install("present absent");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, "");
        QVERIFY(outcome.err.starts_with("About to install: absent\napt update"));
        QVERIFY(outcome.err.ends_with(" absent\n"));
    }

    void namesWhatIsMissingWithoutTheRightToInstall()
    {
        const Machine machine;
        machine.program("id", "echo 1000");
        machine.program("apt-get", "echo ran");
        const Outcome outcome = machine.install("present absent");
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.err.ends_with("apt-get install absent\n"));
    }

    void namesWhatIsNeededWithoutApt()
    {
        const Outcome outcome = Machine().install("absent");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "versions of: absent");
    }
};

GRIDTUNE_TEST(SetupTest)

} // namespace gridtune::test::cli_setup

#include "setup_test.moc"
