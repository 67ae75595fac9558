// Recordings as games and engines print them, with no recorder of ours.

#include "core/formats/recording/recorded_scene.hpp"
#include "tests/support/recordings.hpp"

namespace gridtune::test::core_engine_logs {

class EngineLogsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormReadsTheSame_data()
    {
        QTest::addColumn<std::string>("text");
        const auto row = [](const char* name, const std::string& text) { QTest::newRow(name) << text; };
        const auto both = [&](const char* name, const std::string& a, const std::string& b) {
            row(name, "frame,id,position,r\n0,a," + a + ",1\n0,b," + b + ",1\n");
            row((std::string(name) + ", quoted").c_str(),
                "frame,id,pos,r\n0,a,\"" + a + "\",1\n0,b,\"" + b + "\",1\n");
            row((std::string(name) + ", with tabs").c_str(),
                "frame\tid\tLocation\tr\n0\ta\t" + a + "\t1\n0\tb\t" + b + "\t1\n");
            row((std::string(name) + ", with spaces").c_str(),
                "frame id pos r\n0 a " + a + " 1\n0 b " + b + " 1\n");
        };
        both("Unity", "(1.50, 2.00, 0.00)", "(-5.00, 6.00, 0.00)");
        both("Unity in German", "(1,50, 2,00, 0,00)", "(-5,00, 6,00, 0,00)");
        both("Unity.Mathematics", "float2(1.5f, 2f)", "float2(-5f, 6f)");
        both("Godot", "Vector2(1.5, 2)", "Vector2(-5, 6)");
        both("Unreal", "X=1.500 Y=2.000 Z=3.000", "X=-5.000 Y=6.000 Z=3.000");
        both("Unreal's text export", "(X=1.5,Y=2,Z=3)", "(X=-5,Y=6,Z=3)");
        both("MonoGame", "{X:1.5 Y:2}", "{X:-5 Y:6}");
        both("System.Numerics", "<1.5, 2>", "<-5, 6>");
        both("NumPy", "[1.5 2. ]", "[-5.  6.]");
        row("a name for each number", "frame,id,x,y,z,r\n0,a,(1.5, 2, 0),1\n0,b,( -5, 6, 0 ),1\n");
        row("a vector that is ignored", "id,velocity,x,y,r\na,(9, 9),1.5,2,1\nb,(9, 9),-5,6,1\n");
        row("a title that names the position", "Position\nid,x,y,r\na,1.5,2,1\nb,-5,6,1\n");
        row("x and y win", "id,pos,x,y,r\na,1st,1.5,2,1\nb,2nd,-5,6,1\n");
        row("two decimal marks", "id;pos;r\na;(1.50, 2.00);1,0\nb;(-5.00, 6.00);1,0\n");
        row("y is up", "id,x,y,z,r\na,1.5,0.5,2,1\nb,-5,0.50,6,1\n");
        row("y is up in a vector", "id,pos,r\na,(1.5, 0, 2),1\nb,(-5, 0, 6),1\n");
        row("y is up, with depths", "id,x,y,z,w,h,d\na,1.5,0,2,2,9,2\nb,-5,0,6,2,9,2\n");
        row("y is up, with corners",
            "id,xmin,ymin,zmin,xmax,ymax,zmax\na,0.5,0,1,2.5,4,3\nb,-6,0,5,-4,9,7\n");
        row("a pool", "id,x,y,r,Active\nc,NaN,,1,False\na,1.5,2,1,TRUE\na,1,1,1,0\nb,-5,6,1,\nd,1,1,1,no\n");
        row("a pool in German", "id;x;y;r;enabled\na;1,5;2;1;WAHR\nb;-5;6;1;WAHR\nc;1;1;1;FALSCH\n");

        const std::string a = R"({"id": "a", "x": 1.5, "y": 2, "r": 1})";
        const std::string list = "[" + a + ", " + R"({"id": "b", "x": -5, "y": 6, "r": 1, "frame": 7}])";
        row("a JSON list for each frame", R"({"frame": 0, "id": 4, "width": 800, "entities": )" + list + "}");
        row("the frame after its list", R"([{"all": )" + list + R"(, "tick": 0}])");
        row("an empty frame first", R"({"frame": -1, "entities": [], "events": [{"kind": "start"}]})"
                                    "\n"
                                    R"({"frame": 0, "events": [{"kind": "hit"}], "entities": )" +
                                        list + "}\n");
        row("a list for each object", R"({"id": "a", "r": 1, "track": [{"frame": 0, "x": 1.5, "y": 2}]})"
                                      "\n"
                                      R"({"id": "b", "r": 1, "track": [{"frame": 0, "x": -5, "y": 6}]})");
        row("waypoints", R"({"id": "a", "path": [{"x": 9, "y": 9}], "x": 1.5, "y": 2, "r": 1})"
                         "\n"
                         R"({"id": "b", "x": -5, "y": 6, "r": 1, "active": true})"
                         "\n"
                         R"({"id": "c", "x": -5, "y": 6, "r": 1, "active": false})");
    }

    void everyFormReadsTheSame()
    {
        QFETCH(const std::string, text);
        QCOMPARE(summaryOf(text), "0 a 0.5 1 2.5 3;0 b -6 5 -4 7;");
    }

    void aPositionThatIsUnclearIsABadRow()
    {
        for (const std::string cell :
             {"(1,5, 2,5, 3, 4)", "(1)", "(1, NaN)", "Y=1 X=2", "(1, 2", "(1e13, 2)"})
            VERIFY_CONTAINS(summaryOf("id;pos\na;(1, 2)\nb;" + cell + "\n"), "line 3: position:");
        VERIFY_CONTAINS(summaryOf("id,pos\na,(1, 2)\n", {.is3d = true}), "is not three numbers");
        QCOMPARE(summaryOf("0 (1, 2)\n", {"frame,position"}), "0 0 1 2 1 2;");
    }

    void thePlaneIsXzOnlyIfChosenOrIfYIsConstant()
    {
        const std::string flat = "x,y,z,r\n1,0,3,0\n2,0,4,0\n";
        VERIFY_CONTAINS(notesOf(flat), "so x and z are read");
        QCOMPARE(summaryOf(flat, {.plane = Plane::Xy}), "0 0 1 0 1 0;0 1 2 0 2 0;");
        QCOMPARE(notesOf(flat, {.plane = Plane::Xy}), "");

        const std::string hills = flat + "3,1,5,0\n";
        QCOMPARE(summaryOf(hills), "0 0 1 0 1 0;0 1 2 0 2 0;0 2 3 1 3 1;");
        VERIFY_CONTAINS(notesOf(hills), "or --plane xz if y is up");
        QCOMPARE(summaryOf(hills, {.plane = Plane::Xz}), "0 0 1 3 1 3;0 1 2 4 2 4;0 2 3 5 3 5;");

        VERIFY_CONTAINS(summaryOf(flat + "3,0,?,0\n"), "line 4: z:");
        VERIFY_CONTAINS(summaryOf("x,y\n1,2\n", {.plane = Plane::Xz}),
                        "none for z, which the plane xz needs");
    }

    void anglesTurnBoxesFromXTowardY()
    {
        const auto degreesOf = [](const std::string& name, const std::string& value,
                                  const ImportOptions& options = {}) {
            Warnings ignored;
            const auto source =
                recordingOf("x,y,w,h," + name + "\n5,7,8,2," + value + "\n", options, ignored).value();
            const Scene scene = withObjectsOf({.source = source});
            const Object& box = *scene.objects.at(0);
            const bool isWhole = box.at == Point{5, 7} && box.shape.size == Point{8, 2} &&
                                 source->bounds() == boundsOf(geometryOf(box.shape, box.at));
            return isWhole ? std::round(box.shape.angle) : -1;
        };
        QCOMPARE(degreesOf("angle", "30"), 30);
        QCOMPARE(degreesOf("Rotation", "-0.5236"), -30);
        QCOMPARE(degreesOf("angle", "6.2832"), 360);
        QCOMPARE(degreesOf("angle (°)", "3"), 3);
        QCOMPARE(degreesOf("rotation_degrees", "3"), 3);
        QCOMPARE(degreesOf("angle [rad]", "7"), 401);
        QCOMPARE(degreesOf("angle", "3", {.angles = AngleUnit::Degrees}), 3);
        QCOMPARE(degreesOf("turn (deg)", "3", {"x,y,w,h,angle"}), 3);

        VERIFY_CONTAINS(notesOf("x,y,w,h,angle\n0,0,8,2,3\n"), "read as radians");
        VERIFY_CONTAINS(notesOf("x,y,w,h,r,angle\n0,0,8,2,,3\n0,0,,,1,90\n"), "read as degrees");
        VERIFY_CONTAINS(notesOf("x,y,w,h,rotation\n0,0,8,2,(0, 0, 0.7, 0.7)\n"), "such boxes are not turned");
        VERIFY_CONTAINS(notesOf("x,y,z,w,h,d,angle\n0,0,0,8,2,2,3\n", {.is3d = true}),
                        R"(ignored columns: "angle")");
        QCOMPARE(notesOf("x,y,w,h,angle\n0,0,8,2,0\n"), "");
    }

    void framesOfJsonAreNeverMergedOrThinnedInSilence()
    {
        const std::string one = R"([{"x": 1, "y": 1}])";
        const std::string unnumbered = R"({"all": )" + one + "}\n" + R"({"all": )" + one + "}\n";
        QCOMPARE(summaryOf(unnumbered), "0 0 1 1 1 1;1 0 1 1 1 1;");
        VERIFY_CONTAINS(notesOf(unnumbered), "is read as a frame");
        VERIFY_CONTAINS(summaryOf(R"({"frame": 0, "ships": )" + one + R"(, "shots": )" + one + "}"),
                        R"(line 1: both "ships" and "shots" list objects)");

        VERIFY_CONTAINS(notesOf(R"({"frame": 0, "id": 1, "hero": {"x": 1, "y": 1}, "all": )" + one + "}"),
                        R"(ignored columns: "outer.id", "hero.x", "hero.y")");

        const std::string lists = R"({"frame": 4, "all": [["a", 1, 2], ["b", 3, 4]]})";
        VERIFY_CONTAINS(summaryOf(lists), "--columns");
        QCOMPARE(summaryOf(lists, {"frame,id,x,y"}), "4 a 1 2 1 2;4 b 3 4 3 4;");
    }

    void idsThatAlwaysRepeatAreNotBlamedOnTheRows()
    {
        const std::string head = "frame,id,x,y,conf\n";
        const std::string frames = head + "0,-1,1,1,9\n0,-1,2,2,9\n1,-1,1,1,9\n1,-1,2,2,9\n2,-1,1,1,9\n";
        QCOMPARE(
            summaryOf(frames),
            R"(line 3: id: "-1" is already in this frame, on line 2; ids repeat in most frames, so leave them out with --columns frame,_,x,y)");
        VERIFY_CONTAINS(notesOf(frames, {.skipBadRows = true}), "may be no id");
        VERIFY_CONTAINS(summaryOf(head + "0,-1,1,1,9\n0,-1,2,2,9\n0,-1,3,3,9\n"), "--columns");
        VERIFY_CONTAINS(summaryOf(head + "0,a,1,1,9\n0,a,2,2,9\n1,a,1,1,9\n2,b,1,1,9\n"), "--skip-bad-rows");
    }

    void namesThatDoNotDecodeNeedTheirEncoding()
    {
        VERIFY_CONTAINS(
            summaryOf("id,x,y\n\xE9p,1,1\n"),
            "line 2: id: \"\uFFFDp\" is not in the encoding UTF-8; name the file's own with --encoding");
        VERIFY_CONTAINS(summaryOf("{\"layer\": \"\xE9p\", \"x\": 1, \"y\": 1}"), "--encoding");
        QCOMPARE(summaryOf("id,x,y\n\xD7\xD3\xB5\xAF,1,1\n", {.encoding = "GBK"}), "0 子弹 1 1 1 1;");
        QCOMPARE(summaryOf("id,x,y\n\uFFFD,1,1\n"), "0 \uFFFD 1 1 1 1;");
    }

    void whatIsNotReadIsNoted()
    {
        QCOMPARE(notesOf("frame,x,y,r,enemy_x,hp\n0,1,2,1,5,5\n"), "ignored columns: \"enemy_x\", \"hp\"\n");
        VERIFY_CONTAINS(notesOf("x,y,r,active\n1,1,1,0\n1,1,1,1\n"), "not active: 1");
        VERIFY_CONTAINS(notesOf("x,y,r,active\n1,1,1,dead\n"),
                        R"(line 2, "dead", is neither true nor false)");
        QCOMPARE(summaryOf("x,y,active\n1,1,0\n"), "no row is active");
    }

    void aLongLogWithNoLastLineEndingMayBeCutOff()
    {
        std::string log = "frame,x,y,r\n";
        QCOMPARE(notesOf(log + "0,1,1,12"), "");
        for (int frame = 0; frame < 200; ++frame)
            log += fmt::format("{},1,1,12\n", frame);
        QCOMPARE(notesOf(log), "");
        VERIFY_CONTAINS(notesOf(log + "200,1,1,1"), "may have been cut off");
        VERIFY_CONTAINS(summaryOf(log + "200,1"), "may have been cut off");
    }
};

GRIDTUNE_TEST(EngineLogsTest)

} // namespace gridtune::test::core_engine_logs

#include "engine_logs_test.moc"
