#pragma once

// A seeded scene, and the check that an adapter answers it as the library's own grid does.

#include "core/formats/recording/recorded_scene.hpp"
#include "core/replay/replay.hpp"
#include "core/targets/library/grid_target.hpp"
#include "tests/support/recordings.hpp"

#include <array>

namespace gridtune::test {

struct BusyScene {
    std::uint64_t seed = 1;
    int dimensions = 2;
    /// The world is 0 to 1,000 on each axis. Centres keep this far inside it, or may be as far outside if it
    /// is negative.
    double margin = -60;
};

/// Writes the rows of a `BusyScene`.
class BusyRecording {
public:
    explicit BusyRecording(const BusyScene& options) : m_options(options), m_random(options.seed)
    {
        for (int id = 0; id < objectCount; ++id)
            m_places.push_back(anyPlace());
        for (int frame = 0; frame < 5; ++frame) {
            for (int id = 0; id < objectCount; ++id)
                addObject(frame, id);
            for (int query = 0; query < 32; ++query)
                addQuery(frame, query);
        }
    }

    const std::string& text() const { return m_text; }

private:
    static constexpr int objectCount = 160;

    Point anyPlace()
    {
        const auto any = [&] { return m_random.between(m_options.margin, 1000 - m_options.margin); };
        return {any(), any(), any()};
    }

    /// The cells radius, w, h and d of a ball, a box or a point.
    std::string shapeCells(Random random, double scale) const
    {
        const double most = scale * (m_options.dimensions == 2 ? 40 : 110);
        const std::array sizes{random.between(1, most), random.between(1, most), random.between(1, most)};
        const std::uint32_t kind = random.below(5);
        if (kind < 2)
            return fmt::format("{},,,", sizes[0]);
        return kind < 4 ? fmt::format(",{},{},{}", 2 * sizes[0], 2 * sizes[1], 2 * sizes[2]) : ",,,";
    }

    /// A third stay still, a few change their shape in each frame, and a tenth are absent.
    void addObject(int frame, int id)
    {
        constexpr std::array layers{"enemies", "enemies", "walls", "shots"};
        Point& at = m_places[id];
        if (id % 3 != 0)
            at = at + (anyPlace() - at) * 0.03;
        if (m_random.below(10) == 0)
            return;
        const Random ofShape = Random(m_options.seed).branch(id).branch(id % 11 == 0 ? frame : 0);
        m_text += fmt::format("{},o{},{},{},{},{},{},{},,,,\n", frame, id, layers[id % 4],
                              id % 5 == 0 ? "" : "self", at.x, at.y, at.z, shapeCells(ofShape, 1));
    }

    void addQuery(int frame, int index)
    {
        constexpr std::array kinds{"overlap", "ray", "first", "nearest"};
        const Point at = anyPlace();
        const Point to = anyPlace();
        const std::string owner = index % 3 == 0 ? fmt::format("o{}", m_random.below(objectCount)) : "";
        std::string cells = fmt::format(",,,,{},{},{},", to.x, to.y, to.z);
        if (index % 4 == 0)
            cells = shapeCells(Random(m_random.next()), 3) + ",,,,";
        else if (index % 4 == 3)
            cells = fmt::format("{},,,,,,,{}", index % 8 == 3 ? "150" : "", 1 + m_random.below(8));
        m_text += fmt::format("{},{},{},{},{},{},{},{}\n", frame, owner, index < 16 ? "shots" : "enemies",
                              kinds[index % 4], at.x, at.y, at.z, cells);
    }

    BusyScene m_options;
    Random m_random;
    std::vector<Point> m_places;
    std::string m_text = "# --query-layer shots --collide shots:walls --collide enemies:enemies "
                         "--collide enemies:walls\n"
                         "frame,id,layer,query,x,y,z,radius,w,h,d,to_x,to_y,to_z,k\n";
};

/// The scene of a recording, in a world from 0 to 1,000 on each axis.
inline SceneSnapshot recordedScene(const std::string& rows, int dimensions = 2)
{
    const ImportOptions options{.is3d = dimensions == 3};
    Warnings ignored;
    const auto source = recordingOf(rows, options, ignored);
    if (!source)
        qFatal("%s", source.error().message().c_str());
    Scene scene = sceneOfRecording({.options = options, .source = *source});
    scene.world = {{0, 0, 0}, {1000, 1000, dimensions == 3 ? 1000.0 : 0.0}};
    scene.grid = faithfulChoice();
    return std::make_shared<const Scene>(std::move(scene));
}

/// Five frames of balls, boxes and points that move, come and go, in three layers, with every kind of query.
/// No two shapes only touch.
inline SceneSnapshot busyScene(const BusyScene& options = {})
{
    return recordedScene(BusyRecording(options).text(), options.dimensions);
}

/// Empty if the adapter finds the pairs and the query results of each frame that the scene's own target does.
/// Otherwise the first difference, or the error.
inline std::string differenceFromPipeline(const Adapter& adapter, const SceneSnapshot& scene,
                                          const Setting& changes = {})
{
    const Playback playback(scene);
    Pipeline pipeline;
    std::string difference;
    int frame = 0;
    const auto compare = [&](const FrameResult& got) {
        const FrameResult wanted = pipeline.run(playback, frame).value();
        if (got.hits != wanted.hits || got.queryResults != wanted.queryResults)
            difference =
                fmt::format("frame {} has {} of {} pairs and {} of {} query results", frame, got.hits.size(),
                            wanted.hits.size(), got.queryResults.hitCount(), wanted.queryResults.hitCount());
        ++frame;
        return difference.empty();
    };
    if (const auto played = replayEachFrame(adapter, adapter.current().with(changes), scene, compare);
        !played)
        return played.error().message();
    if (difference.empty() && frame != playback.frameCount())
        return fmt::format("only {} frames were replayed", frame);
    return difference;
}

/// The same, for an adapter that is loaded with the `given` values.
inline std::string differenceFromPipeline(const AdapterSource& source, const SceneSnapshot& scene,
                                          const Setting& given = {})
{
    const auto adapter = Adapter::load(source, *scene, given);
    return adapter ? differenceFromPipeline(*adapter, scene) : adapter.error().message();
}

} // namespace gridtune::test
