#include "tests/recorders/stage.hpp"

namespace gridtune::test::recorder_ids {

class RecorderIdsTest : public QObject {
    Q_OBJECT

private slots:
    void anObjectIsItsOwnId_data()
    {
        QTest::addColumn<std::string>("command");
        for (const std::string command :
             {"lua5.1 identities.lua", "lua5.4 identities.lua", "luajit identities.lua",
              "node identities.mjs", "godot3-server -s identities.gd",
              "mcs -langversion:6 -warnaserror Identities.cs GridtuneRecorder.cs && mono Identities.exe"})
            QTest::newRow(command.substr(0, command.find(' ')).c_str()) << command;
    }

    /// Five objects last for three frames, and each frame has one more of its own. The second owns a query.
    void anObjectIsItsOwnId()
    {
        QFETCH(const std::string, command);
        const Stage stage;
        const Outcome outcome = stage.run(command);
        QVERIFY2(outcome.status == 0, (outcome.out + outcome.err).c_str());
        const auto scene = stage.load();
        QCOMPARE(errorOf(scene), "no error");

        const FrameSource& source = *scene->recording->source;
        std::vector<std::vector<double>> xsById(source.slotCount());
        for (int frame = 0; frame < source.frameCount(); ++frame) {
            for (const Body& body : source.bodiesIn(frame))
                xsById[body.slot].push_back(centerOf(boundsOf(body.geometry)).x);
        }
        std::ranges::sort(xsById);
        QCOMPARE(xsById, (std::vector<std::vector<double>>{
                             {1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}, {5, 5, 5}, {6}, {7}, {8}}));

        const Frame last = Playback(std::make_shared<const Scene>(*scene)).frame(2).value();
        QCOMPARE(last.queries.size(), 1U);
        QCOMPARE(centerOf(boundsOf(last.bodies.at(last.queries[0].owner.value()).geometry)).x, 2.0);
    }

    void luaKeepsNoObjectAlive()
    {
        const Stage stage;
        for (const std::string lua : {"lua5.1", "lua5.4", "luajit"})
            QCOMPARE(stage.run(lua + " identities.lua").out, "collected\n");
    }

    void luaJitsLongIntegersGoByTheirValue()
    {
        const Stage stage;
        stage.write("long.lua", R"(local recorder = require("gridtune_recorder").new("recording.csv")
                                   recorder:circle(6ULL + 1, 1, 2, 3)
                                   recorder:close())");
        stage.run("luajit long.lua");
        QCOMPARE(stage.listing(), "0 <7ULL> <default> (1 2 0) radius 3\n");
    }

    void cppRefusesAnIdThatWouldBeCutToOneCharacter()
    {
        const Stage stage;
        stage.write("handle.cpp", R"(#include "gridtune_recorder.hpp"
                                     struct Handle { operator int() const { return 257; } };
                                     const gridtune::Recorder::Label label = Handle();)");
        VERIFY_CONTAINS(stage.run("g++ -std=c++17 -fsyntax-only handle.cpp").err,
                        "an id or a layer is text, an integer or an enum");
    }
};

GRIDTUNE_TEST(RecorderIdsTest)

} // namespace gridtune::test::recorder_ids

#include "recorder_ids_test.moc"
