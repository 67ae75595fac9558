#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::cli_commands {

class CommandsTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& arguments) const
    {
        return runProgram(GRIDTUNE_PROGRAM, QProcess::splitCommand(arguments), m_folder.path(),
                          {"LC_ALL=de_DE.UTF-8"});
    }

    Folder m_folder;

private slots:
    void initTestCase()
    {
        m_folder.write("wave.csv", "frame,id,x,y,radius,layer\n"
                                   "5,=a,1,1,1,ships\n5,\"b,c\",2.5,2.5,1,ships\n5,d,1,2,1,rocks\n"
                                   "6,=a,7,7,1,ships\n");
        m_folder.write("asks.csv",
                       "id,query,x,y,radius,to_x,to_y,k\n=a,self,0,0,1,,,\nb,,10,0,2,,,\nc,,11,0,1,,,\n"
                       "=a,first,0,0,,20,0,\n,overlap,50,50,1,,,\n,nearest,-3.5,0,,,,2\n");
    }

    void queries()
    {
        const std::string found = "frame,query,id,distance\n0,0,b,8\n0,2,'=a,2.5\n0,2,b,11.5\n";
        QCOMPARE(run("queries asks.csv").out, found);
        QCOMPARE(run("queries asks.csv").err, "");
        QCOMPARE(run("pairs asks.csv").out, "frame,a,b\n");
        VERIFY_CONTAINS(run("queries wave.csv").err, "wave.csv: no frame has a query row");
        QVERIFY(run("stats asks.csv --target scan").out.ends_with(",3,9,3\n"));
        QCOMPARE(run("convert asks.csv -o asks.gridtune").status, 0);
        QCOMPARE(run("queries asks.gridtune").out, found);
        QCOMPARE(run("convert asks.csv -o asked.csv").status, 0);
        QCOMPARE(run("queries asked.csv").out, found);
    }

    void cellsOfOtherStructures()
    {
        QCOMPARE(run("cells asks.csv --target hash --set cell_size=16").out,
                 "frame,depth,ix,iy,leaf,objects\n0,0,-1,-1,1,1\n0,0,0,-1,1,3\n0,0,-1,0,1,1\n0,0,0,0,1,3\n");
        QCOMPARE(run("cells asks.csv --target scan").out, "frame,depth,ix,iy,leaf,objects\n0,0,0,0,1,3\n");
    }

    void validateCountsTunnelledPairs()
    {
        m_folder.write("shot.csv",
                       "frame,id,layer,x,y,w,h\n7,shot,my shots,10,50,2,2\n7,wall,walls,30,50,1,40\n"
                       "8,wall,walls,30,50,1,40\n8,shot,my shots,50,50,2,2\n");
        const Outcome text = run("validate shot.csv");
        QCOMPARE(text.status, 0);
        VERIFY_CONTAINS(text.out, "1 pair tunnelled");
        VERIFY_CONTAINS(text.out, "add --swept-layer \"my shots\"\n");
        VERIFY_CONTAINS(run("validate shot.csv --swept-layer walls").out,
                        R"(add --swept-layer "my shots" --swept-layer "walls")");
        const std::string json = run("validate shot.csv --json").out;
        VERIFY_CONTAINS(json, R"("tunnelled": 1,)");
        VERIFY_CONTAINS(json, R"("layers_to_sweep": ["my shots"])");
        VERIFY_CONTAINS(json, R"({"frame": 8, "a": "wall", "b": "shot"})");
        VERIFY_CONTAINS(run(R"(validate shot.csv --json --swept-layer "my shots")").out,
                        R"("tunnelled": 0,)");

        const Outcome boxes = run(R"(convert shot.csv --swept-layer "my shots" -o -)");
        VERIFY_CONTAINS(boxes.out, "8,shot,my shots,9,49,51,51\n");
        VERIFY_CONTAINS(boxes.err, "the box around its path");
    }

    void validateListsAMissedResult()
    {
        m_folder.write("lossy.csv", "id,query,x,y,radius\na,,45,10,1\nb,,55,10,1\n,overlap,49,10,8\n");
        const QString command = "validate lossy.csv --world 0,0,100,100 --depth 1 --limit 1 --target classic";
        QCOMPARE(run(command).status, 1);
        VERIFY_CONTAINS(run(command).out, "query_hits  2\nmissed      1\n");
        VERIFY_CONTAINS(run(command).out, "frame 0: missed \"b\" in query 0\n");
        VERIFY_CONTAINS(run(command + " --json").out,
                        R"({"frame": 0, "kind": "missed", "query": 0, "id": "b"})");
    }

    void pairs()
    {
        QCOMPARE(run("pairs wave.csv").out, "frame,a,b\n5,'=a,d\n5,\"b,c\",d\n");
        QCOMPARE(run("pairs wave.csv --boxes --collide ships:ships").out, "frame,a,b\n5,'=a,\"b,c\"\n");
        QCOMPARE(run("pairs --collide rocks:rocks --collide ships:ships wave.csv").out, "frame,a,b\n");
    }

    void cells()
    {
        QCOMPARE(run("cells wave.csv --depth 1 --limit 2 --frames 1").out,
                 "frame,depth,ix,iy,leaf,objects\n5,0,0,0,0,0\n5,1,0,0,1,3\n5,1,1,0,1,0\n5,1,0,1,1,0\n5,1,1,"
                 "1,1,0\n");
    }

    void stats()
    {
        QCOMPARE(run("stats wave.csv --depth 1 --limit 2").out,
                 "frame,objects,nodes,leaves,depth,entries,tests,box_pairs,volume_pairs,hits,splits,merges,"
                 "queries,query_tests,query_hits\n"
                 "5,3,5,4,1,3,3,3,3,2,1,0,0,0,0\n6,1,1,1,0,1,0,0,0,0,0,1,0,0,0\n");
    }

    void inThreeDimensions()
    {
        m_folder.write("air.csv", "x,y,z\n1,1,1\n1,1,7\n");
        QCOMPARE(run("pairs air.csv --plane xy").out, "frame,a,b\n0,0,1\n");
        QCOMPARE(run("pairs air.csv").out, "frame,a,b\n");
        QCOMPARE(run("pairs air.csv --3d --numbers fixed").out, "frame,a,b\n");
        const std::string cells = run("cells air.csv --3d --world 0,0,0,8,8,8 --depth 1 --limit 1").out;
        VERIFY_CONTAINS(cells, "frame,depth,ix,iy,iz,leaf,objects\n0,0,0,0,0,0,0\n0,1,0,0,0,1,1\n");
        VERIFY_CONTAINS(cells, "\n0,1,0,0,1,1,1\n");
        VERIFY_CONTAINS(run("tune air.csv --3d --target quadtree-js").err, "quadtree-js is 2D only");
    }

    void aVolumeCullsBoxPairs()
    {
        VERIFY_CONTAINS(run("stats wave.csv --depth 1 --limit 2 --volume sphere").out,
                        "\n5,3,5,4,1,3,3,3,2,2,1,0,0,0,0\n");
        VERIFY_CONTAINS(run("stats wave.csv --volume ball").err,
                        "--volume: \"ball\" is not one of: aabb, sphere");
    }

    void convert()
    {
        QCOMPARE(run("convert wave.csv -o boxes.CSV").status, 0);
        QCOMPARE(m_folder.read("boxes.CSV"),
                 "frame,id,layer,xmin,ymin,xmax,ymax\n5,'=a,ships,0,0,2,2\n"
                 "5,\"b,c\",ships,1.5,1.5,3.5,3.5\n5,d,rocks,0,1,2,3\n6,'=a,ships,6,6,8,8\n");
        QCOMPARE(run("pairs boxes.CSV").out, run("pairs wave.csv --boxes").out);
        m_folder.write("solid.csv", "x,y,z,r\n1,2,3,1\n");
        run("convert solid.csv --3d -o boxes.csv");
        QCOMPARE(m_folder.read("boxes.csv"),
                 "frame,id,layer,xmin,ymin,zmin,xmax,ymax,zmax\n0,0,default,0,1,2,2,3,4\n");

        m_folder.write("scenes/a.gridtune", "old");
        QCOMPARE(run("convert wave.csv --depth 1 --limit 2 --origin corner -o scenes/a.gridtune").status, 0);
        VERIFY_CONTAINS(m_folder.read("scenes/a.gridtune"), R"({"path": "../wave.csv", "origin": "corner"})");
        QCOMPARE(run("stats scenes/a.gridtune").out,
                 run("stats wave.csv --depth 1 --limit 2 --origin corner").out);

        VERIFY_CONTAINS(run("convert wave.csv -o wave.xlsx").err, "-o: name a file that ends in .gridtune");
        VERIFY_CONTAINS(run("convert wave.csv -o wave.csv").err, "which writing would destroy");
        QVERIFY(!m_folder.names().contains("wave.xlsx"));
    }

    void aPatternPlaysAtItsRank()
    {
        m_folder.write("volley.xml", "<bulletml><action label='top'><repeat><times>8*$rank</times><action>"
                                     "<fire><bullet/></fire></action></repeat></action></bulletml>");
        VERIFY_CONTAINS(run("stats volley.xml --frames 1").out, "\n0,5,");
        VERIFY_CONTAINS(run("stats volley.xml --frames 1 --rank 1").out, "\n0,9,");
        VERIFY_CONTAINS(run("stats volley.xml --rank 2").err, "--rank: 2 is not between 0 and 1");
        VERIFY_CONTAINS(run("stats wave.csv --rank 1").err, "--rank applies only to BulletML");

        m_folder.write(
            "late.xml",
            "<bulletml><action label='top'><wait>500</wait>\n<wait>1/(1-2*$rank)</wait></action></bulletml>");
        const Outcome late = run("stats late.xml");
        VERIFY_CONTAINS(late.err, "late.xml");
        QCOMPARE(late.status, 2);
        QCOMPARE(late.out, "");
    }

    void fit()
    {
        m_folder.write("points.csv", "0,0\n4,0\n0,3\n");
        VERIFY_CONTAINS(run("fit points.csv --json").out,
                        R"("aabb": {"min": [0, 0], "max": [4, 3], "measure": 12})");
        VERIFY_CONTAINS(run("fit points.csv").out, "3 points");
        QCOMPARE(run("fit points.csv -o points.csv").status, 2);
        QCOMPARE(run("--depth 3 fit points.csv").status, 2);
        m_folder.write("bad.obj", "v 0 0 0\nv 1 nan 0\n");
        const Outcome outcome = run("fit bad.obj");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "bad.obj:2: ");
    }

    void validate()
    {
        const Outcome outcome = run("validate wave.csv --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, "{\n  \"frames\": 2,\n  \"pairs\": 2,\n  \"query_hits\": 0,\n  \"missed\": 0,\n"
                              "  \"extra\": 0,\n  \"ties\": 0,\n  \"tunnelled\": 0,\n"
                              "  \"tunnelled_is_complete\": true,\n  \"layers_to_sweep\": [],\n"
                              "  \"tunnels\": [],\n  \"disagreements\": []\n}\n");
        VERIFY_CONTAINS(run("validate wave.csv").out, "Boost.Geometry agrees.");
    }

    void anExportedConfigCanBeUsedAgain()
    {
        QCOMPARE(run("export wave.csv --to json --depth 1 --limit 2 --world -8,-8,8.5,8 -o a.json").status,
                 0);
        VERIFY_CONTAINS(m_folder.read("a.json"), R"("world": {"min": [-8, -8], "max": [8.5, 8]})");
        QCOMPARE(run("export a.json --to json").out, m_folder.read("a.json"));
        VERIFY_CONTAINS(run("validate a.json").err, "this is a config");
        QCOMPARE(run("cells wave.csv --config a.json").out,
                 run("cells wave.csv --depth 1 --limit 2 --world=-8,-8,8.5,8").out);
    }

    void theExtensionMayNameTheExportsFormat()
    {
        QCOMPARE(run("export wave.csv -o a.lua").status, 0);
        QCOMPARE(m_folder.read("a.lua"), run("export wave.csv --to lua").out);
    }

    void warningsGoToStandardError()
    {
        m_folder.write("bare.txt", "1 2\n1 2\n");
        const Outcome outcome = run("pairs bare.txt --columns x,y");
        QCOMPARE(outcome.out, "frame,a,b\n0,0,1\n");
        VERIFY_CONTAINS(outcome.err, "gridtune: warning: bare.txt: objects with no size");
    }

    void helpAndVersion()
    {
        QCOMPARE(run("--version").status, 0);
        VERIFY_CONTAINS(run("--version").out, "gridtune 0.");
        VERIFY_CONTAINS(run("--help").out, "validate");
        VERIFY_CONTAINS(run("pairs --help").out, "--boxes");
    }

    void badUse_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("pairs none.csv") << "none.csv: cannot be read";
        QTest::newRow("pairs") << "FILE is required";
        QTest::newRow("pairs wave.csv --depth 17") << "--depth: must be a whole number from 0 to 16";
        QTest::newRow("pairs wave.csv --limit 1,000") << "--limit: \"1,000\" is unclear";
        QTest::newRow("pairs wave.csv --radius nan") << "--radius: \"nan\" is not a number";
        QTest::newRow("pairs wave.csv --radius Infinity") << "--radius: \"Infinity\" is not a number";
        QTest::newRow("pairs wave.csv --radius 1e999") << "--radius: \"1e999\" is out of range";
        QTest::newRow("pairs wave.csv --world 9,0,1,1") << "--world: the minimum x, 9, must be below";
        QTest::newRow("pairs wave.csv --world 1,2,3") << "is not four numbers";
        QTest::newRow("pairs wave.csv --origin middle") << "not one of: center, corner";
        QTest::newRow("pairs wave.csv --target x") << "the targets are: gridtune";
        QTest::newRow("pairs wave.csv --radius 1,000") << "is unclear";
        QTest::newRow("pair wave.csv") << "neither a subcommand nor a file";
        QTest::newRow("pairs wave.csv --nope") << "--nope";
        QTest::newRow("export wave.csv") << "--to: is required, unless the extension";
        QTest::newRow("export wave.csv --to xml") << "--to: there is no format \"xml\"";
    }

    void badUse()
    {
        QFETCH(const QString, message);
        m_folder.write("kept", "precious");
        const Outcome outcome = run(QString(QTest::currentDataTag()) + " -o kept");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, message.toStdString());
        QCOMPARE(m_folder.read("kept"), "precious");
    }

    void theInputIsNeverTheOutput()
    {
        QCOMPARE(run("pairs wave.csv -o ./wave.csv").status, 2);
        m_folder.write("linked.gridtune", sceneJson(R"("recording": {"path": "wave.csv"})"));
        QCOMPARE(run("pairs linked.gridtune -o wave.csv").status, 2);
        QCOMPARE(run("export wave.csv --to json -o b.json").status, 0);
        QCOMPARE(run("pairs wave.csv --config b.json -o b.json").status, 2);
        VERIFY_CONTAINS(m_folder.read("wave.csv"), "radius");
    }

    void theEditorSaysThatItNeedsADisplay()
    {
        const Outcome outcome = run("wave.csv");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "needs a display");
    }
};

GRIDTUNE_TEST(CommandsTest)

} // namespace gridtune::test::cli_commands

#include "commands_test.moc"
