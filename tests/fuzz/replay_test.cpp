#include "core/base/random.hpp"
#include "tests/fuzz/harness.hpp"

#include <QDir>
#include <QTest>

using namespace gridtune;

/// Runs a harness on the seeds in the current folder, with no fuzzer. The harness makes the checks, and
/// aborts if one fails.
class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void seedsPassWholeAndDamaged()
    {
        const QFileInfoList seeds = QDir::current().entryInfoList(QDir::Files);
        QVERIFY(!seeds.isEmpty());
        for (const QFileInfo& seed : seeds) {
            QFile file(seed.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const std::string whole = file.readAll().toStdString();
            test::fuzz(whole);
            Random random(1);
            const auto anywhere = [&] { return random.below(static_cast<std::uint32_t>(whole.size())); };
            for (int round = 0; round < 100; ++round) {
                const std::string piece = whole.substr(anywhere(), random.below(8));
                const std::size_t place = anywhere();
                test::fuzz(std::string(whole).replace(place, random.below(8), piece));
            }
        }
    }
};

QTEST_APPLESS_MAIN(ReplayTest)
#include "replay_test.moc"
