// recordQuadtree finds the frames of the loops in games/loops.mjs, which never tell it where one ends.

#include "tests/recorders/stage.hpp"

#include <map>

namespace gridtune::test::recorder_frames {
namespace {

/// What each frame of a loop has.
struct Loop {
    const char* name;
    int selfQueries;
    int otherQueries;
    int changes; ///< Objects that have appeared or moved since the frame before.
    const char* options = " --set upkeep=update";
    int objects = 30;
};

constexpr const char* plainUpdates = " --set upkeep=update --set update_form=plain";

constexpr auto loops = std::to_array<Loop>({
    {"rebuild", 30, 0, 30, ""},
    {"rebuild, cursor", 0, 1, 30, ""},
    {"rebuild, two passes", 30, 30, 30, ""},
    {"rebuild, then some updates", 4, 4, 30, ""},
    {"rebuild, retrieve before insert", 30, 0, 30, ""},
    {"rebuild, clear last", 30, 0, 30, ""},
    {"rebuild, ticks", 0, 2, 30, ""},
    {"least depth", 0, 1, 30, " --set min_depth=2"},
    {"update", 0, 5, 30},
    {"update, plain", 0, 1, 30, plainUpdates},
    {"update, one axis at a time", 0, 1, 30},
    {"update, two passes", 30, 30, 30},
    {"update, interleaved", 30, 0, 30},
    {"update, interleaved with reused queries", 0, 60, 30},
    {"update, retrieve first", 30, 5, 30},
    {"update, each retrieves first", 30, 0, 30},
    {"update, out while it retrieves", 30, 0, 30, plainUpdates},
    {"update, all out and then in", 0, 1, 30},
    {"update, a hit teleports", 0, 5, 30},
    {"update, a hit kills", 0, 5, 31, " --set upkeep=update", 31},
    {"update, a new level", 0, 1, 30},
    {"update, new objects", 0, 5, 30},
    {"static, one mover", 0, 5, 1},
    {"static, one mover and a reused query", 0, 5, 1},
    {"static, another mover each time", 0, 5, 1},
    {"static, all retrieve", 30, 0, 0},
    {"static, all retrieve twice", 30, 30, 0},
    {"static, lasting queries", 0, 5, 0},
    {"static, ticks", 0, 5, 0},
    {"static, no sign of a frame", 0, 256, 0},
    {"quadtree-js, rebuild", 30, 1, 30, ""},
});

/// For each frame: its objects, its two kinds of queries, and its changes.
using Counts = std::vector<std::array<int, 4>>;

Counts countsOf(const Scene& scene)
{
    const Playback playback(std::make_shared<const Scene>(scene));
    Counts counts;
    std::map<Id, Bounds> before;
    for (int index = 0; index < playback.frameCount(); ++index) {
        const Frame frame = playback.frame(index).value();
        std::map<Id, Bounds> boxes;
        int selfQueries = 0;
        int changes = 0;
        for (const Body& body : frame.bodies) {
            boxes[body.slot] = boundsOf(body.geometry);
            selfQueries += body.queries() ? 1 : 0;
            changes += before.contains(body.slot) && before[body.slot] == boxes[body.slot] ? 0 : 1;
        }
        counts.push_back(
            {static_cast<int>(boxes.size()), selfQueries, static_cast<int>(frame.queries.size()), changes});
        before = std::move(boxes);
    }
    return counts;
}

Counts expectedOf(const Loop& loop, std::size_t frames)
{
    Counts counts(frames, {loop.objects, loop.selfQueries, loop.otherQueries, loop.changes});
    counts[0][3] = loop.objects;
    return counts;
}

} // namespace

class FramesTest : public QObject {
    Q_OBJECT

    Counts play(const std::string& loop, std::size_t frames = 12) const
    {
        m_stage.node({"loops.mjs", loop, std::to_string(frames)});
        return countsOf(m_stage.load().value());
    }

    /// What follows the tree's world and setting.
    std::string options() const
    {
        const QString line = QString::fromStdString(m_stage.read("recording.csv")).section('\n', 0, 0);
        return line.section(" --world 0,0,400,300 --depth 4 --limit 10", 1).toStdString();
    }

    Stage m_stage;

private slots:
    void findsTheFramesAndTheUpkeep_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < loops.size(); ++index)
            QTest::newRow(loops.at(index).name) << index;
    }

    void findsTheFramesAndTheUpkeep()
    {
        QFETCH(const std::size_t, index);
        const Loop& loop = loops.at(index);
        QCOMPARE(play(loop.name), expectedOf(loop, 12));
        QCOMPARE(options(), loop.options);
    }

    /// The recorder holds about 100,000 calls at a time.
    void aLongGameLosesNoFrameAtASeam()
    {
        for (const Loop& loop :
             {Loop{"update, interleaved", 30, 0, 30}, {"update, retrieve first", 30, 5, 30}})
            QCOMPARE(play(loop.name, 2500), expectedOf(loop, 1800));
    }

    void framesInWhichNothingMovesAreKeptApart()
    {
        Counts expected = expectedOf({"", 30, 0, 0}, 12);
        for (const std::size_t frame : {1U, 5U, 9U})
            expected[frame][3] = 1;
        QCOMPARE(play("static, a rare mover"), expected);
    }

    void theFirstLineIsCorrectedAtTheEnd()
    {
        QCOMPARE(play("update, plain only later", 80).size(), 80U);
        QCOMPARE(options(), plainUpdates);
    }

    /// Each of its frames is priced as a rebuild.
    void aQuadtreeJsThatIsBuiltOnceHasOneFrame()
    {
        QCOMPARE(play("quadtree-js, static"), (Counts{{30, 0, 60, 30}}));
        QCOMPARE(options(), "");
    }

    void warnsOfUpdatesThatItCannotShow()
    {
        VERIFY_CONTAINS(m_stage.node({"loops.mjs", "update, unmoved"}).err,
                        "360 updates were of objects that had not moved");
        QCOMPARE(m_stage.node({"loops.mjs", "update"}).err, "gridtune: recording.csv ends after frame 12\n");
    }

    void statsCountsTheQueries()
    {
        play("update, retrieve first");
        const QStringList lines = QString::fromStdString(m_stage.gridtune("stats")).trimmed().split('\n');
        QCOMPARE(lines.size(), 13);
        const QStringList names = lines.first().split(',');
        const QStringList values = lines.last().split(',');
        QCOMPARE(values.value(names.indexOf("objects")), "30");
        QCOMPARE(values.value(names.indexOf("queries")), "5");
    }
};

GRIDTUNE_TEST(FramesTest)

} // namespace gridtune::test::recorder_frames

#include "recorder_frames_test.moc"
