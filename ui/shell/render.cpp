#include "ui/shell/render.hpp"

#include "ui/panels/tune/heat_map_file.hpp"

#include <QGuiApplication>
#include <QLoggingCategory>

namespace gridtune::ui {
namespace {

constexpr double usualHeight = 900;

/// Text needs an application, for its fonts.
template <class Draw>
Result<std::string> withoutDisplay(const Draw& draw)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme would look for a display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt would warn of all that a desktop session has and a server lacks.
    QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
    std::string name = "gridtune";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QGuiApplication application(count, arguments.data());
    return draw();
}

QSizeF sizeFor(const Scene& scene)
{
    constexpr double margins = 56;
    const Point world = sizeOf(scene.world);
    const double shape = scene.dimensions() == 3 ? 1.3 : std::clamp(world.x / world.y, 0.8, 1.85);
    return {std::round((usualHeight - margins) * shape) + 32, usualHeight};
}

CanvasSnapshot snapshotOf(const std::shared_ptr<const ShownFrame>& shown, const RenderOptions& options,
                          QSizeF size)
{
    // The view is the one that the editor would open with.
    Document document;
    Viewpoint viewpoint(document);
    document.exchange({shown->scene});
    viewpoint.setYUp(options.isYUp);
    ViewTransform view;
    view.resize(size);
    view.look(viewpoint);
    view.fit(shown->scene->world);
    return {.subject = {shown, shown->scene->world, view, options.isDark ? &darkColors() : &lightColors(), 0,
                        viewpoint.upAxis()},
            .scene = shown->scene,
            .verdict = shown->verdict.value_or(Verdict()),
            .showsVolumes = options.showsVolumes};
}

} // namespace

Result<std::string> renderFrame(const SceneSnapshot& scene, const RenderOptions& options, ImageFormat format,
                                Warnings& warnings)
{
    auto result = Pipeline().run(Playback(scene), options.frame, scene->grid, {.isTimed = false});
    if (!result)
        return fail(result.error());
    warnings = result->warnings;
    const auto shown = std::make_shared<ShownFrame>(ShownFrame{scene, scene->grid, std::move(*result)});
    if (kindOf(scene->grid).canMiss)
        shown->verdict = verdictOn(shown->result);

    return withoutDisplay([&] {
        const QSizeF size = options.size ? QSizeF((*options.size)[0], (*options.size)[1]) : sizeFor(*scene);
        const double scale = (options.isBold ? 2 : 1) * std::max(1.0, size.height() / usualHeight);
        const CanvasSnapshot snapshot = snapshotOf(shown, options, size / scale);
        const auto unseen = std::ranges::count_if(shown->result.frame.bodies, [&](const Body& body) {
            return !snapshot.subject.view.shows(boundsOf(body.geometry));
        });
        if (unseen > 0)
            warnings.push_back("objects outside the world and the picture: " + withCommas(unseen));
        return encodeStills({snapshot}, format, scale);
    });
}

Result<std::string> renderHeatMap(const Tuning& tuning, const std::filesystem::path& path)
{
    return withoutDisplay([&] { return encodeHeatMap(tuning, path, lightColors()); });
}

} // namespace gridtune::ui
