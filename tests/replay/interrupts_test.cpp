#include "tests/replay/leftovers.hpp"
#include "tests/support/process.hpp"

#include <csignal>

namespace gridtune::test::replay_interrupts {

class InterruptsTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    /// Runs the program with an adapter that sends it a signal and hangs.
    Outcome signalled(const std::string& before, int number, const Folder& temporary) const
    {
        m_folder.write("game.csv", "x,y,r\n1,1,1\n2,2,1\n");
        m_folder.write("ids", "");
        m_folder.write("mine.mjs", adapterThatRuns(before + "process.kill(process.ppid, " +
                                                   std::to_string(number) + "); for (;;);"));
        return runProgram(
            GRIDTUNE_PROGRAM, {"pairs", "game.csv", "--adapter", "mine.mjs"}, m_folder.path(),
            {"PATH=" + qEnvironmentVariable("PATH"), "TMPDIR=" + QString::fromStdString(temporary.path())});
    }

private slots:
    void anInterruptLeavesNothingBehind()
    {
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
            // Tests that run in the background or under nohup would hand down a signal that is ignored.
            std::signal(number, SIG_DFL);
            const Folder temporary;
            const Outcome outcome = signalled(startsAGrandchild, number, temporary);
            QCOMPARE(outcome.err, "");
            QCOMPARE(outcome.status, -1);
            QCOMPARE(temporary.names(), QStringList());
            QTRY_COMPARE_WITH_TIMEOUT(countAlive(m_folder.read("ids")), 0, patience);
        }
    }

    void theHarnessDiesWithAProgramThatIsKilled()
    {
        QCOMPARE(signalled("fs.writeFileSync('ids', `${process.pid}`);", SIGKILL, Folder()).status, -1);
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(m_folder.read("ids")), 0, patience);
    }
};

GRIDTUNE_TEST(InterruptsTest)

} // namespace gridtune::test::replay_interrupts

#include "interrupts_test.moc"
