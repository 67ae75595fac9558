#include "core/formats/load.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/scene_writer.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/support.hpp"

#include <sys/stat.h>

namespace gridtune::test::core_tiled_map {
namespace {

/// JSON is written with single quotes here, since moc misreads some raw strings.
std::string json(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string mapJson(const std::string& layers, const std::string& tileset = "'source': 't.tsx'")
{
    return json("{'height': 2, 'layers': [\n" + layers +
                "],\n'orientation': 'orthogonal', 'tileheight': 16, 'tilesets': [{'firstgid': 1, " + tileset +
                "}], 'tilewidth': 16, 'type': 'map', 'width': 4}");
}

std::string packedLayer(const std::string& compression, const std::string& data)
{
    return "<layer name='L' width='4' height='2'><data encoding='base64' compression='" + compression +
           "'>\n " + data + "\n</data></layer>";
}

std::string textOf(const Bounds& box)
{
    const auto rounded = [](double value) { return QString::number(std::round(value * 1000) / 1000 + 0.0); };
    return QStringList{rounded(box.min.x), rounded(box.min.y), rounded(box.max.x), rounded(box.max.y)}
        .join(' ')
        .toStdString();
}

/// A folder with a tileset in it.
class Maps : public Folder {
public:
    Maps() { write("t.tsx", tilesetXml()); }

    Result<LoadedScene> load(const std::string& text, const std::vector<std::string>& solid = {}) const
    {
        return loadScene(write(text.starts_with('{') ? "m.tmj" : "m.tmx", text), {.solidLayers = solid});
    }

    /// The kind and the bounds of each, or else the error.
    std::string shapes(const std::string& text, const std::vector<std::string>& solid = {}) const
    {
        const auto loaded = load(text, solid);
        if (!loaded)
            return errorOf(loaded);
        std::string list;
        for (const auto& object : loaded->scene.objects)
            list += (list.empty() ? "" : "; ") + std::string(shapeNames.of(object->shape.kind)) + ' ' +
                    textOf(boundsOf(geometryOf(object->shape, object->at)));
        return list;
    }

    std::string shapeOf(const std::string& object,
                        const std::string& tileset = tilesetXml("firstgid='1'")) const
    {
        return shapes(mapXml(objectLayer(object), {}, tileset), {"things"});
    }
};

} // namespace

class TiledMapTest : public QObject {
    Q_OBJECT

private slots:
    void aMapIsAStillPassiveLevelThatSavesAsAScene()
    {
        const Maps maps;
        const auto loaded = maps.load(
            mapXml(csvLayer("L", "1,1,0,0,0,0,0,0") + objectLayer("<object id='7'/><object id='7' x='1'/>")));
        QCOMPARE(errorOf(loaded), "no error");
        const Scene& scene = loaded->scene;
        QCOMPARE(loaded->kind, FileKind::Map);
        QCOMPARE(textOf(scene.world), "0 0 64 32");
        QVERIFY(scene.layers.count() == 1 && scene.layers.name(0) == "level" && scene.layers.isPassive(0));
        QCOMPARE(scene.frameCount(), 1);
        std::string ids;
        for (const auto& object : scene.objects)
            ids += object->id.text + ' ';
        QCOMPARE(ids, "8 9 7 10 ");
        QCOMPARE(sceneText(readScene(sceneText(scene))->scene), sceneText(scene));
    }

    void eachKindOfObjectKeepsItsShape()
    {
        const Maps maps;
        const auto sized = [&](const std::string& more) {
            return maps.shapeOf("<object x='10' y='20' width='8' " + more + "</object>");
        };
        QCOMPARE(sized("height='4'>"), "box 10 20 18 24");
        QCOMPARE(sized("height='4' rotation='90' visible='0'>"), "box 6 20 10 28");
        QCOMPARE(sized("height='8' rotation='45'>"), "box 4.343 20 15.657 31.314");
        QCOMPARE(sized("height='8' rotation='180'><ellipse/>"), "circle 2 12 10 20");
        QCOMPARE(sized("height='4'><ellipse/>"), "polygon 10 20 18 24");
        QCOMPARE(sized("><ellipse/>"), "box 10 20 18 20");
        QCOMPARE(sized("height='20'><capsule/>"), "capsule 10 20 18 40");
        QCOMPARE(sized("height='8'><capsule/>"), "circle 10 20 18 28");
        QCOMPARE(sized("height='4'><point/>"), "point 10 20 10 20");
        QCOMPARE(sized("rotation='90'><polygon points='0,0 10,0 0,-5'/>"), "polygon 10 20 15 30");
        QCOMPARE(sized("><polygon points='0,0 10,1'/>"), "polyline 10 20 20 21");
        QCOMPARE(sized("><polyline points='0,0 10,0 0,-5'/>"), "polyline 10 15 20 20");
        QCOMPARE(maps.shapeOf("<object x='1' y='2'/><object width='9' height='9'><text>a</text></object>"),
                 "point 1 2 1 2");
    }

    void offsetsOfGroupsAddUp()
    {
        QCOMPARE(Maps().shapes(mapXml(
                     "<group offsetx='100'><imagelayer offsetx='9'/><group offsety='50' visible='0'>" +
                     csvLayer("L", "0,0,0,0,0,1,0,0") +
                     "<objectgroup offsetx='1' parallaxx='2'><object/></objectgroup></group></group>")),
                 "box 118 70 126 72; point 101 50 101 50");
    }

    void tilesSwapTheirAxesAndThenMirror()
    {
        const Maps maps;
        for (const auto& [flags, box] :
             std::vector<std::pair<std::uint32_t, std::string>>{{0x0, "2 4 10 6"},
                                                                {0x1, "2 4 10 6"},
                                                                {0x8, "6 4 14 6"},
                                                                {0x4, "2 10 10 12"},
                                                                {0xC, "6 10 14 12"},
                                                                {0x2, "4 2 6 10"},
                                                                {0xA, "10 2 12 10"},
                                                                {0x6, "4 6 6 14"},
                                                                {0xE, "10 6 12 14"}}) {
            const std::string gid = std::to_string(flags << 28 | 1);
            QCOMPARE(maps.shapes(mapXml(csvLayer("L", gid + ",0,0,0,0,0,0,0"))), "box " + box);
            QCOMPARE(maps.shapeOf("<object y='16' gid='" + gid + "'/>"), "box " + box);
        }
    }

    void aLargeTileStandsOnTheBottomLeftOfItsCell()
    {
        const Maps maps;
        const auto shapes = [&](const std::string& attributes, const std::string& tile,
                                const std::string& gid) {
            return maps.shapes(
                mapXml(csvLayer("L", "0,0,0,0,0," + gid + ",0,0"), {},
                       tilesetXml("firstgid='1' " + attributes,
                                  "<tile id='5' " + tile + "><image width='32' height='64'/></tile>")),
                {"L"});
        };
        QCOMPARE(shapes("", "", "6"), "box 16 -32 48 32");
        QCOMPARE(shapes("", "", "536870918"), "box 16 0 80 32");
        QCOMPARE(shapes("", "width='8' height='4'", "6"), "box 16 28 24 32");
        QCOMPARE(shapes("tilerendersize='grid'", "", "6"), "box 16 16 32 32");
        QCOMPARE(shapes("tilerendersize='grid' fillmode='preserve-aspect-fit'", "", "6"), "box 20 16 28 32");
    }

    void aTileObjectIsAlignedScaledAndTurned()
    {
        const Maps maps;
        const std::string object = "<object x='100' y='100' gid='1' width='32' height='64' ";
        const auto aligned = [](const std::string& name) {
            return tilesetXml("firstgid='1' objectalignment='" + name + "'");
        };
        QCOMPARE(maps.shapeOf(object + "/>"), "box 104 52 120 60");
        QCOMPARE(maps.shapeOf(object + "rotation='90'/>"), "box 140 104 148 120");
        QCOMPARE(maps.shapeOf(object + "/>", aligned("topleft")), "box 104 116 120 124");
        QCOMPARE(maps.shapeOf(object + "/>", aligned("right")), "box 72 84 88 92");
        QCOMPARE(maps.shapeOf(object + "/>", tilesetXml("firstgid='1'", "<tileoffset x='1' y='-2'/>")),
                 "box 106 44 122 52");

        const auto stretched = [&](const std::string& shape) {
            return maps.shapeOf(
                "<object y='32' gid='2' width='16' height='32'/>",
                tilesetXml("firstgid='1'", "<tile id='1'><objectgroup>" + shape + "</objectgroup></tile>"));
        };
        QCOMPARE(stretched("<object width='8' height='8'><ellipse/></object>"), "polygon 0 0 8 16");
        QCOMPARE(stretched("<object width='8' height='4'><ellipse/></object>"), "circle 0 0 8 8");
        QCOMPARE(stretched("<object width='8' height='4'><capsule/></object>"), "polygon 0 0 8 8");
        QCOMPARE(stretched("<object width='8' height='8' rotation='45'/>"), "polygon -5.657 0 5.657 22.627");
    }

    void anInstanceOverridesItsTemplate()
    {
        const Maps maps;
        std::filesystem::create_directory(maps.path("parts"));
        maps.write(
            "parts/oval.tx",
            "<template><object x='50' width='8' height='8' rotation='90'><ellipse/></object></template>");
        maps.write("parts/tile.tj", json("{'object': {'gid': 40}, 'tileset': {'firstgid': 40, 'source': "
                                         "'../t.tsx'}, 'type': 'template'}"));
        QCOMPARE(maps.shapeOf("<object template='parts/oval.tx'/>"), "circle -8 0 0 8");
        QCOMPARE(maps.shapeOf("<object template='parts/oval.tx' rotation='0' width='4' height='6'/>"),
                 "polygon 0 0 4 6");
        QCOMPARE(maps.shapeOf("<object template='parts/oval.tx'><polyline points='0,0 3,0'/></object>"),
                 "polyline 0 0 0 3");
        QCOMPARE(maps.shapeOf("<object template='parts/tile.tj' y='16'/>", ""), "box 2 4 10 6");
        QCOMPARE(maps.shapeOf("<object template='parts/tile.tj' y='16' gid='2'/>"), "box 0 0 16 16");
    }

    void everyEncodingGivesTheSameTiles()
    {
        const Maps maps;
        const std::string wanted = "box 2 4 10 6; box 54 4 62 6; box 16 16 32 32";
        const std::string layer = "{'type': 'tilelayer', 'name': 'L', 'width': 4, 'height': 2, ";
        QCOMPARE(maps.shapes(mapXml(csvLayer("L", "\n1,0,0,2147483649,\n0, 2 ,0,0\n")), {"L"}), wanted);
        QCOMPARE(maps.shapes(mapJson(layer + "'data': [1, 0, 0, 2147483649, 0, 2.0, 0, 0]}"), {"L"}), wanted);
        QCOMPARE(
            maps.shapes(
                mapXml("<layer name='L'><data><tile gid='1'/><tile/><tile gid='0'/><tile gid='2147483649'/>"
                       "<tile/><tile gid='2'/><tile/><tile/></data></layer>"),
                {"L"}),
            wanted);
        for (const auto& [compression, data] : std::vector<std::pair<std::string, std::string>>{
                 {"", "AQAAAAAAAAAAAAAAAQAAgAAAAAACAAAAAAAAAAAAAAA="},
                 {"zlib", "eJxjZEAARgaGBhDNhCQGAAjsAIU="},
                 {"gzip", "H4sIAAAAAAACA2NkQABGBoYGEM2EJAYANj4A2yAAAAA="},
                 {"zstd", "KLUv/SAgxQAAcAEAAQAAgAIAAAAAAAAAAwAgBMxANoAF"}}) {
            QCOMPARE(maps.shapes(mapXml(packedLayer(compression, data)), {"L"}), wanted);
            const std::string members = QString("'encoding': 'base64', 'compression': '%1', 'data': '%2'}")
                                            .arg(compression.c_str(), data.c_str())
                                            .toStdString();
            QCOMPARE(maps.shapes(mapJson(layer + members), {"L"}), wanted);
            VERIFY_CONTAINS(maps.shapes(mapXml(packedLayer(compression, data.substr(0, 16)))),
                            "m.tmx:3: <data>: in the layer \"L\", the ");
        }
    }

    void jsonHasTheSameObjectsAndTilesets()
    {
        const Maps maps;
        const std::string layers =
            "{'type': 'group', 'offsetx': 5, 'layers': [{'type': 'objectgroup', 'objects': ["
            "{'width': 4, 'height': 4, 'ellipse': true}, {'width': 4, 'height': 4, 'ellipse': false}, "
            "{'text': {}},"
            "{'polyline': [{'x': 0, 'y': 0}, {'x': 1, 'y': 2}]}, {'gid': 4, 'y': 8}]}]}";
        const std::string tile =
            "'imagewidth': 8, 'imageheight': 8, 'objectgroup': {'objects': [{'x': 3, 'point': true}]}}";
        const std::string tileset =
            "'tilewidth': 16, 'tileheight': 16, 'tileoffset': {'x': 0, 'y': 1}, 'tiles': ";
        const std::string wanted = "circle 5 0 9 4; box 5 0 9 4; polyline 5 0 6 2; point 8 1 8 1";
        QCOMPARE(maps.shapes(mapJson(layers, tileset + "[{'id': 3, " + tile + "]")), wanted);
        maps.write("old.json", json("{" + tileset + "{'3': {" + tile + "}}"));
        QCOMPARE(maps.shapes(mapJson(layers, "'source': 'old.json'")), wanted);
    }

    void anInfiniteMapIsAsLargeAsItsChunksAndShapes()
    {
        const Maps maps;
        const std::string map =
            mapXml("<layer width='90' height='90'><data encoding='csv'/></layer><layer offsetx='1'><data "
                   "encoding='csv'>"
                   "<chunk x='-4' y='-2' width='2' height='2'>0,0,0,1</chunk></data></layer>" +
                       objectLayer("<object x='7' y='9'/>"),
                   "infinite='1'");
        QCOMPARE(maps.shapes(map), "box -45 -12 -37 -10; point 7 9 7 9");
        QCOMPARE(textOf(maps.load(map)->scene.world), "-63 -32 7 9");
        QCOMPARE(textOf(maps.load(mapXml(objectLayer("<object/>"), "infinite='1'"))->scene.world),
                 "-8 -8 8 8");
        const std::string circle = objectLayer("<object width='4' height='4'><ellipse/></object>");
        QCOMPARE(maps.load(mapXml(circle, "infinite='1'"))->scene.dimensions(), 2);
    }

    void solidNamesLayersOrGroups()
    {
        const Maps maps;
        const std::string map = mapXml("<group name='Floors'>" + csvLayer("Ground", "2,0,0,0,0,0,0,0") +
                                       "</group>" + csvLayer("Trees", "0,2,0,0,0,0,0,0"));
        QCOMPARE(maps.shapes(map, {" ground"}), "box 0 0 16 16");
        QCOMPARE(maps.shapes(map, {"Floors", "Trees"}), "box 0 0 16 16; box 16 0 32 16");
        VERIFY_CONTAINS(
            maps.shapes(map, {"Roof"}),
            json("--solid: the map has no layer 'Roof'; its layers are 'Floors', 'Ground', 'Trees'"));
        VERIFY_CONTAINS(maps.shapes(map), json("left out of 'Ground', 'Trees'; --solid NAME"));
        const std::string mixed = mapXml(csvLayer("L", "1,2,0,0,0,0,0,0"));
        VERIFY_CONTAINS(maps.load(mixed)->warnings.at(0), "left out of \"L\"");
        QVERIFY(maps.load(mixed, {"L"})->warnings.empty());
        VERIFY_CONTAINS(
            maps.load(mapXml(csvLayer("L", "9,0,0,0,0,0,0,0"), {}, tilesetXml("firstgid='1' tilecount='2'")),
                      {"L"})
                ->warnings.at(0),
            "uses tile 8 of the tileset \"t\", which has only 2 tiles");
    }

    void faultsNameTheirFileAndPlace()
    {
        const Maps maps;
        const auto withTileset = [&](const std::string& name) {
            return maps.shapes(mapXml("", {}, "<tileset firstgid='1' source='" + name + "'/>"));
        };
        VERIFY_CONTAINS(withTileset("gone.tsx"),
                        "m.tmx:2: source of <tileset>: " + maps.path("gone.tsx") + ": cannot be read");
        maps.write("bad.tsx", tilesetXml({}, "\n<tileoffset x='left'/>"));
        VERIFY_CONTAINS(withTileset("bad.tsx"), "bad.tsx:2: x of <tileoffset>: \"left\" is not a number");
        VERIFY_CONTAINS(withTileset("m.tmx"), "this is a Tiled map, not a tileset");
        QCOMPARE(mkfifo(maps.path("pipe").c_str(), 0600), 0);
        VERIFY_CONTAINS(withTileset("pipe"), "this is a pipe or a device");
        maps.write("loop.tx", "<template><object template='./loop.tx'/></template>");
        VERIFY_CONTAINS(maps.shapeOf("<object id='3' template='loop.tx'/>"),
                        "loop.tx: this template refers to itself");
        VERIFY_CONTAINS(maps.shapeOf("<object id='3' template='gone.tx'/>"),
                        "m.tmx:3: template of <object id=\"3\">");
        VERIFY_CONTAINS(maps.shapeOf("<object><polygon points='0,0 1'/></object>"), "\"1\" is not a point");
        VERIFY_CONTAINS(maps.shapeOf("<object gid='1'/>", ""), "tile 1 is in no tileset");
        VERIFY_CONTAINS(maps.shapeOf("<object x='1e12' width='1e12'/>"), "beyond the limit of 1e12");
        VERIFY_CONTAINS(maps.shapes(mapXml(csvLayer("L", "1,2"))),
                        "holds 2 tiles, but its width and height make 8");
        VERIFY_CONTAINS(maps.shapes(mapXml(csvLayer("L", "1,-2"))),
                        "value 2 of the data, \"-2\", is not a tile id");
        VERIFY_CONTAINS(maps.shapes(mapXml(csvLayer("L", "0,0,0,0,0,0,3,0"), {}, "")),
                        "tile 3 in column 2, row 1 is in no tileset");
        VERIFY_CONTAINS(maps.shapes(mapXml(packedLayer("", "A?AA"))), "not valid base64");
        VERIFY_CONTAINS(maps.shapes(mapXml(packedLayer("lzma", "AAAA"))), "\"lzma\" is not one of");
        VERIFY_CONTAINS(maps.shapes(mapJson("{'type': 'tilelayer', 'data': [1,\n1.5]}")),
                        "m.tmj:3: layers[0].data[1]: must be a whole number");
    }

    void largeMapsAreRefusedBeforeTheyAreUnpacked()
    {
        const Maps maps;
        const std::string half =
            "<layer width='3000' height='3000'><data encoding='base64' compression='zlib'>?</data></layer>";
        VERIFY_CONTAINS(maps.shapes(mapXml(half + half)), "over the limit of 16,000,000 tiles");
        const std::string zeros = qCompress(QByteArray(1'000'000, '\0')).mid(4).toBase64().toStdString();
        VERIFY_CONTAINS(maps.shapes(mapXml(packedLayer("zlib", zeros))), "more than the 8 tiles");
        VERIFY_CONTAINS(maps.shapes(mapXml(packedLayer(
                            "zstd", "KLUv/aBAQg8AVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA="))),
                        "more than the 8 tiles");
        const auto repeated = [](const char* text, int count) {
            return QByteArray(text).repeated(count).toStdString();
        };
        VERIFY_CONTAINS(maps.shapes(mapXml(repeated("<group>", 10'000) + repeated("</group>", 10'000))),
                        "nested deeper than the limit");
        const std::string crowded =
            "<tile id='1'><objectgroup>" + repeated("<object/>", 2000) + "</objectgroup></tile>";
        VERIFY_CONTAINS(
            maps.shapeOf(repeated("<object gid='2'/>", 1001), tilesetXml("firstgid='1'", crowded)),
            "over the limit of 2,000,000 objects");
    }

    void otherLevelsAreRefusedByName()
    {
        const Maps maps;
        const auto refusal = [&](const std::string& name, const std::string& text) {
            return errorOf(loadScene(maps.write(name, text)));
        };
        VERIFY_CONTAINS(refusal("a.tmx", "<map orientation='hexagonal'/>"), "this map is \"hexagonal\"");
        VERIFY_CONTAINS(refusal("a.ldtk", "{}"), "LDtk");
        VERIFY_CONTAINS(refusal("a.json", json("{'__header__': {}}")), "LDtk");
        VERIFY_CONTAINS(refusal("a.tscn", "[gd_scene format=3]"), "Godot");
        VERIFY_CONTAINS(refusal("a.tsx", tilesetXml()), "this is a Tiled tileset, not a map");
    }

    void aMapIsKnownUnderAnyNameAndIsNeverOverwritten()
    {
        const Maps maps;
        QCOMPARE(loadScene(maps.write("a.xml", mapXml(objectLayer("<object/>"))))->kind, FileKind::Map);
        QCOMPARE(loadScene(maps.write("a.json", mapJson("{'type': 'objectgroup', 'objects': [{}]}")))->kind,
                 FileKind::Map);
        QCOMPARE(kindOfFile("a.json", json("{'compressionlevel': -1, 'layers': [{'data': [0, 0,")),
                 FileKind::Map);
        QCOMPARE(kindOfFile("a.json", json("{'object': 'a', 'type': 'map', 'x': 1, 'y': 2}")),
                 FileKind::Recording);
        QCOMPARE(kindOfFile("a.json", "// by hand\n" + mapJson("")), FileKind::Map);
        maps.write("broken.tmx", "<ma");
        for (const char* name : {"a.xml", "a.json", "t.tsx", "broken.tmx"}) {
            const std::string before = maps.read(name);
            VERIFY_CONTAINS(errorOf(writeText(maps.path(name), "new")), "it holds a Tiled map");
            QCOMPARE(maps.read(name), before);
        }
    }
};

GRIDTUNE_TEST(TiledMapTest)

} // namespace gridtune::test::core_tiled_map

#include "tiled_map_test.moc"
